/* Reads Greg Ward's Radiance picture format: a text header, a resolution line, then scanlines of
 * RGBE texels that are flat or run-length coded in one of two ways. */
#include "image/readers.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 256, MAX_HEADER = 1 << 20 };

typedef struct {
    uint8_t bytes[4]; /* red, green, blue, and their shared exponent */
} Rgbe;

/* One half of a resolution line such as "-Y 512 +X 1024". */
typedef struct {
    char sign, name;
    long length;
} Axis;

/* Keeps as much of a line as fits. False once the file or the header's allowance runs out. */
static bool read_line(FILE *file, char line[MAX_LINE], int *allowance) {
    int length = 0;
    for (int c = getc(file); c != '\n'; c = getc(file)) {
        if (c == EOF || --*allowance < 0) return false;
        if (c != '\r' && length < MAX_LINE - 1) line[length++] = (char)c;
    }
    line[length] = '\0';
    return true;
}

static bool parse_axis(char **text, Axis *axis) {
    const char *at = *text + strspn(*text, " ");
    if ((at[0] != '+' && at[0] != '-') || (at[1] != 'X' && at[1] != 'Y')) return false;
    *axis = (Axis){at[0], at[1], strtol(at + 2, text, 10)};
    return true;
}

static void parse_primaries(Primaries *primaries, const char *text) {
    double n[8] = {0};
    for (size_t i = 0; text && i < LENGTH_OF(n); i++)
        text = text_read_number(text_skip_spaces(text), &n[i]);
    *primaries = (Primaries){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
}

/* `across` is the axis that counts scanlines, and `along` the one within a scanline. EXPOSURE lines
 * are passed over, as in three.js and Blender. */
static marbler_status read_header(FILE *file, Axis *across, Axis *along, Primaries *primaries,
                                  marbler_error *error) {
    char line[MAX_LINE] = "";
    int allowance = MAX_HEADER;
    if (!read_line(file, line, &allowance) || strncmp(line, "#?", 2) != 0) {
        return BAD_INPUT(error, "damaged HDR: it has no first line such as '#?RADIANCE'");
    }
    while (*line) {
        if (!read_line(file, line, &allowance)) {
            return BAD_INPUT(error, "damaged HDR: its header does not end");
        }
        const char *rest = text_after(line, "PRIMARIES=");
        if (rest) parse_primaries(primaries, rest);
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe")) {
            return BAD_INPUT(error, "only RGBE is supported, and this says %s", line);
        }
    }
    char *rest = line;
    if (!read_line(file, line, &allowance) || !parse_axis(&rest, across) ||
        !parse_axis(&rest, along) || across->name == along->name) {
        return BAD_INPUT(error, "damaged HDR: no resolution line such as '-Y 512 +X 1024'");
    }
    return MARBLER_OK;
}

/* The newer coding: each channel on its own, as runs and literal stretches. */
static bool read_channel_runs(FILE *file, Rgbe *texels, int length) {
    for (int channel = 0; channel < 4; channel++) {
        for (int x = 0; x < length;) {
            const int code = getc_unlocked(file);
            const bool is_run = code > 128;
            const int end = x + (is_run ? code - 128 : code);
            if (code <= 0 || end > length) return false;
            const int repeated = is_run ? getc_unlocked(file) : 0;
            for (; x < end; x++) {
                texels[x].bytes[channel] = (uint8_t)(is_run ? repeated : getc_unlocked(file));
            }
        }
    }
    return !feof(file);
}

/* Flat texels, among which the older coding marks a repeat as (1, 1, 1, count). Marks in a row
 * hold ever higher bytes of the count. The first texel is already read. */
static bool read_texel_runs(FILE *file, Rgbe *texels, int length) {
    int shift = 0;
    for (int x = 1; x < length;) {
        Rgbe next;
        if (fread(&next, sizeof next, 1, file) != 1) return false;
        if (memcmp(next.bytes, "\1\1\1", 3) != 0) {
            texels[x++] = next;
            shift = 0;
            continue;
        }
        const int end = x + (next.bytes[3] << shift);
        if (shift > 8 || end > length) return false;
        for (; x < end; x++) texels[x] = texels[x - 1];
        shift += 8;
    }
    return true;
}

static bool read_scanline(FILE *file, Rgbe *texels, int length) {
    if (fread(texels, sizeof *texels, 1, file) != 1) return false;
    const uint8_t *first = texels->bytes;
    if (length < 8 || first[0] != 2 || first[1] != 2 || first[2] >= 128) {
        return read_texel_runs(file, texels, length);
    }
    return (first[2] << 8 | first[3]) == length && read_channel_runs(file, texels, length);
}

/* Radiance's Y points up and ours down, so -Y and +X are the axes that need no flip. */
static int place_on(Axis axis, int index) {
    return (axis.sign == '+') == (axis.name == 'X') ? index : (int)axis.length - 1 - index;
}

static void store_scanline(Image *image, const Rgbe *texels, Axis along, int place) {
    for (int i = 0; i < along.length; i++) {
        const int x = along.name == 'X' ? place_on(along, i) : place;
        const int y = along.name == 'X' ? place : place_on(along, i);
        const uint8_t *bytes = texels[i].bytes;
        const float unit = bytes[3] ? ldexpf(1, bytes[3] - (128 + 8)) : 0;
        for (int channel = 0; channel < 3; channel++) {
            image->floats[image_index(image, x, y, channel)] = (float)bytes[channel] * unit;
        }
    }
}

marbler_status raster_read_hdr(Raster *raster, FILE *file, marbler_error *error) {
    Image *image = &raster->samples;
    Axis across, along;
    TRY(read_header(file, &across, &along, &raster->space.primaries, error));
    const bool in_rows = along.name == 'X';
    TRY(image_set_size(image, (in_rows ? along : across).length, (in_rows ? across : along).length,
                       error));
    raster->model = MODEL_RGB;
    TRY(raster_make_floats(raster, error));
    Rgbe *texels = calloc((size_t)along.length, sizeof *texels);

    marbler_status status = texels ? MARBLER_OK : NO_MEMORY(error);
    for (int line = 0; status == MARBLER_OK && line < across.length; line++) {
        if (read_scanline(file, texels, (int)along.length)) {
            store_scanline(image, texels, along, place_on(across, line));
        } else {
            status = BAD_INPUT(error, "damaged HDR: scanline %d of %ld %s", line + 1, across.length,
                               feof(file) ? "ends early" : "has a bad run");
        }
    }
    free(texels);
    return status;
}
