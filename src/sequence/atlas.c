#include "sequence/atlas.h"

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

enum { MAX_SIDE = 16384 };

marbler_status atlas_lay_out(Atlas *atlas, const Run *run, Size frame, marbler_error *error) {
    const int count = run->frames.count, padding = run->options->padding;
    const int width = frame.width + 2 * padding, height = frame.height + 2 * padding;
    const int square =
        clamp_int((int)ceil(sqrt((double)count * height / width)), 1, max_int(MAX_SIDE / width, 1));
    const int columns = min_int(run->options->columns ? run->options->columns : square, count),
              rows = divide_up(count, columns);
    if (columns > MAX_SIDE / width || rows > MAX_SIDE / height) {
        return BAD_INPUT(error,
                         "%d frames of %dx%d make a sheet of %ldx%ld, past the limit of %d pixels "
                         "a side; use a smaller size or fewer frames",
                         count, frame.width, frame.height, (long)columns * width,
                         (long)rows * height, MAX_SIDE);
    }
    *atlas = (Atlas){frame, {columns * width, rows * height}, columns, padding};
    return MARBLER_OK;
}

int atlas_x(const Atlas *atlas, int index) {
    return index % atlas->columns * (atlas->frame.width + 2 * atlas->padding) + atlas->padding;
}

int atlas_y(const Atlas *atlas, int index) {
    return index / atlas->columns * (atlas->frame.height + 2 * atlas->padding) + atlas->padding;
}

static void put_name(FILE *file, const char *before, const char *stem, int frame) {
    char name[NAME_MAX + 16];
    snprintf(name, sizeof name, "%s-%04d.png", stem, frame);
    fputs(before, file);
    put_quoted(file, name);
}

void atlas_write(FILE *file, const Atlas *atlas, const FrameList *frames, double fps,
                 const char *image) {
    const Size size = atlas->frame;
    char stem[NAME_MAX + 1], rate[MAX_NAME];
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(image) - strlen(".png")), image);
    text_write_number(rate, fps, false);
    fputs("{\n\"frames\": {", file);
    for (int i = 0; i < frames->count; i++) {
        put_name(file, i ? ",\n  " : "\n  ", stem, frames->numbers[i]);
        fprintf(file,
                ": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": false, "
                "\"trimmed\": false, ",
                atlas_x(atlas, i), atlas_y(atlas, i), size.width, size.height);
        fprintf(file,
                "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d}, \"sourceSize\": "
                "{\"w\": %d, \"h\": %d}}",
                size.width, size.height, size.width, size.height);
    }
    fputs("\n},\n\"animations\": {", file);
    put_quoted(file, stem);
    for (int i = 0; i < frames->count; i++)
        put_name(file, i ? ", " : ": [", stem, frames->numbers[i]);
    fprintf(file, "]},\n\"meta\": {\"app\": \"Marbler\", \"version\": \"%s\", \"image\": ",
            marbler_version());
    put_quoted(file, image);
    fprintf(file,
            ", \"format\": \"RGBA8888\", \"size\": {\"w\": %d, \"h\": %d}, \"scale\": \"1\", "
            "\"frameRate\": %s}\n}\n",
            atlas->sheet.width, atlas->sheet.height, rate);
}
