/* Saves a run's frames as sprite sheets, each with its atlas. atlas.h says where the frames go. */
#include "base/error.h"
#include "base/unicode.h"
#include "base/whole_file.h"
#include "sequence/atlas.h"
#include "sequence/fitting.h"
#include "sequence/metadata.h"

#include <stdlib.h>

/* The padding is transparent, in the colours of the frame's edge, so that filtering leaves no dark
 * fringe. */
static void paste(Canvas *sheet, const Canvas *frame, const Atlas *atlas, int index) {
    const int width = frame->format.width, height = frame->format.height, padding = atlas->padding;
    const int left = atlas_x(atlas, index), top = atlas_y(atlas, index);
    const size_t sample = (size_t)frame->format.bit_depth / 8;
    for (int y = -padding; y < height + padding; y++) {
        for (int x = -padding; x < width + padding; x++) {
            const int column = clamp_int(x, 0, width - 1), row = clamp_int(y, 0, height - 1);
            const bool is_inside = column == x && row == y;
            uint8_t *pixel = canvas_at(sheet, left + x, top + y);
            memcpy(pixel, canvas_at(frame, column, row), pixel_bytes(frame->format));
            if (frame->format.channels == 3 || (frame->format.channels == 4 && !is_inside))
                memset(pixel + 3 * sample, is_inside ? 0xff : 0, sample);
        }
    }
}

static marbler_status fill(Canvas *sheet, Run *run, const FrameSource *source, const Atlas *atlas,
                           Extent cells, marbler_error *error) {
    Canvas frame;
    marbler_status status = canvas_create(&frame, source->format, error);
    for (int i = cells.begin; status == MARBLER_OK && i < cells.end; i++) {
        status = source->draw(&frame, source->user, run->frames.numbers[i], error);
        if (status != MARBLER_OK) break;
        paste(sheet, &frame, atlas, i);
        status = run_report(run, MARBLER_PASSED, run->output, run->frames.numbers[i], error);
    }
    free(frame.pixels);
    return status;
}

/* A sheet stores its scene as metadata, unless it shows several scenes. */
static marbler_status write_sheet(FILE *file, const Canvas *sheet, const Run *run,
                                  const FrameSource *source, const Atlas *atlas,
                                  marbler_error *error) {
    const bool has_metadata = run->options->metadata && atlas->clip_count == 1;
    char *body = NULL;
    TRY(metadata_body_create(&body, source->scene, source->inputs, run->options, run->output,
                             error));
    char *metadata = metadata_for_frame(body, WHOLE_SHEET);
    const bool had_room = metadata && canvas_write(file, sheet, has_metadata ? metadata : NULL);
    free(metadata);
    free(body);
    return had_room ? check_bytes((double)ftello(file), run->options->max_bytes, error)
                    : NO_MEMORY(error);
}

/* One sheet and its atlas, while both are being written. */
typedef struct {
    WholeFile image, json;
} SheetFiles;

/* Both files are flushed here, so that neither gets its name unless the other can too. */
static marbler_status write_both(SheetFiles *files, Run *run, const FrameSource *source,
                                 const Atlas *atlas, int number, marbler_error *error) {
    const Size size = atlas_size(atlas, number);
    const marbler_format format = {size.width, size.height, source->format.channels == 1 ? 1 : 4,
                                   source->format.bit_depth};
    Canvas sheet;
    marbler_status status = canvas_create(&sheet, format, error);
    if (status == MARBLER_OK)
        status = fill(&sheet, run, source, atlas, atlas_cells(atlas, number), error);
    if (status == MARBLER_OK)
        status = write_sheet(files->image.stream, &sheet, run, source, atlas, error);
    free(sheet.pixels);
    TRY(status);

    uint64_t checksum = 0;
    if (fflush(files->image.stream) != 0 || !file_checksum(&checksum, files->image.temporary))
        return CANNOT_WRITE(files->image.path, error);
    TRY(atlas_write(files->json.stream, atlas, number, checksum, error));
    return fflush(files->json.stream) == 0 ? MARBLER_OK : CANNOT_WRITE(files->json.path, error);
}

static bool says_it_is_a_sheet(const char *path) {
    Metadata metadata;
    const bool is_sheet =
        metadata_read(&metadata, path, NULL) == MARBLER_OK && metadata.frame == WHOLE_SHEET;
    free(metadata.text);
    return is_sheet;
}

/* Nobody typed these names, so they replace only an earlier sheet and its atlas. */
static marbler_status check_free(const Atlas *atlas, int number, const Guard *guard,
                                 marbler_error *error) {
    const Path image = atlas_path(atlas, number, ".png"), json = atlas_path(atlas, number, NULL);
    const SheetState state = atlas_check_sheet(json.chars, image.chars);
    TRY(guard_check_named(guard, image.chars, error));
    if (state == SHEET_CHANGED)
        return BAD_INPUT(error,
                         "'%s' is in the way: it has changed since its atlas was written; move "
                         "it, or name another output",
                         image.chars);
    TRY(guard_check_chosen(guard, image.chars,
                           state == SHEET_UNCHANGED || says_it_is_a_sheet(image.chars), error));
    return number > 0 ? guard_check_chosen(guard, json.chars, state != NO_ATLAS, error)
                      : MARBLER_OK;
}

/* An atlas gets its name last, so that it never speaks of a sheet that is not there. */
static marbler_status save_sheet(Run *run, const FrameSource *source, const Atlas *atlas,
                                 int number, marbler_error *error) {
    const Path image = atlas_path(atlas, number, ".png"), json = atlas_path(atlas, number, NULL);
    run_remove_temporaries(run, image.chars, false);
    SheetFiles files;
    TRY(whole_file_open(&files.json, json.chars, error));
    marbler_status status = whole_file_open(&files.image, image.chars, error);
    if (status == MARBLER_OK)
        status = whole_file_close(&files.image,
                                  write_both(&files, run, source, atlas, number, error), error);
    TRY(whole_file_close(&files.json, status, error));
    TRY(run_report(run, MARBLER_SAVED, image.chars, -1, error));
    return run_report(run, MARBLER_SAVED, json.chars, -1, error);
}

/* The first sheet leads to the others, and so is saved after them. */
marbler_status save_sprite_sheets(Run *run, const FrameSource *source, const Clip *clips, int count,
                                  marbler_error *error) {
    if (!text_is_utf8(path_name(run->output)))
        return BAD_INPUT(error, "an atlas can name its sheet only in UTF-8; name another output");
    if (run->options->lossy != NO_QUALITY) return refuse_lossy(run->output, error);
    Atlas atlas = {run->output, clips, count, source->scene->world.animation_fps,
                   .frame = {source->format.width, source->format.height}};
    TRY(atlas_lay_out(&atlas, run->frames.count, run->options, error));
    for (int i = 0; i < atlas.sheets; i++) TRY(check_free(&atlas, i, &run->guard, error));
    for (int i = 1; i <= atlas.sheets; i++)
        TRY(save_sheet(run, source, &atlas, i % atlas.sheets, error));
    return MARBLER_OK;
}
