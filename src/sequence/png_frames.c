#include "sequence/png_frames.h"

#include "base/error.h"
#include "base/tasks.h"
#include "base/whole_file.h"
#include "image/png_writer.h"
#include "render/paint.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The time between two rows is the encoder's. */
static void paint_frame(uint8_t *row, const void *picture, int y, Extent columns) {
    const Frame *frame = picture;
    stopwatch_lap(frame->renderer->stopwatches, STAGE_PNG);
    paint_row(row, frame, y, columns);
}

static Band band_at(const Frame *frame, int index) {
    Band band = band_of(frame->film.format, frame->renderer->options.isa, index);
    for (int y = band.top; y < band.top + band.rows; y++) {
        band.moving = extent_union(band.moving, moving_extent(frame, y));
    }
    return band;
}

marbler_status png_frames_create(PngFrames *frames, const marbler_renderer *renderer,
                                 marbler_error *error) {
    *frames = (PngFrames){renderer, divide_up(renderer->scene->film_size.height, STRIP_ROWS), NULL};
    frames->templates = calloc((size_t)frames->band_count, sizeof *frames->templates);
    if (!frames->templates) return NO_MEMORY(error);
    /* Always frame 0, so that a file's bytes do not depend on which frames were asked for. */
    Frame typical;
    marbler_status status =
        frame_create(&typical, renderer, marbler_renderer_format(renderer), error);
    if (status == MARBLER_OK) status = frame_set_up(&typical, 0, error);
    const int count = status == MARBLER_OK ? frames->band_count : 0;
    atomic_bool failed = false;
    PARALLEL
    for (int i = 0; i < count; i++) {
        const Painter painter = {paint_frame, &typical};
        stopwatch_start(renderer->stopwatches);
        if (!strip_template_create(&frames->templates[i], band_at(&typical, i), painter))
            failed = true;
    }
    frame_free(&typical);
    return failed ? NO_MEMORY(error) : status;
}

void png_frames_free(PngFrames *frames) {
    for (int i = 0; frames->templates && i < frames->band_count; i++)
        strip_template_free(&frames->templates[i]);
    free(frames->templates);
}

marbler_status png_frame_create(PngFrame *frame, const PngFrames *frames, marbler_error *error) {
    *frame = (PngFrame){.strips = calloc((size_t)frames->band_count, sizeof(Piece))};
    if (!frame->strips) return NO_MEMORY(error);
    return frame_create(&frame->frame, frames->renderer, marbler_renderer_format(frames->renderer),
                        error);
}

void png_frame_free(PngFrame *frame, const PngFrames *frames) {
    frame_free(&frame->frame);
    for (int i = 0; frame->strips && i < frames->band_count; i++) bits_free(&frame->strips[i].bits);
    free(frame->strips);
}

marbler_status png_frame_encode(PngFrame *frame, const PngFrames *frames, int number,
                                marbler_error *error) {
    TRY(frame_set_up(&frame->frame, number, error));
    atomic_bool failed = false;
    PARALLEL
    for (int i = 0; i < frames->band_count; i++) {
        const Painter painter = {paint_frame, &frame->frame};
        stopwatch_start(frames->renderer->stopwatches);
        if (!strip_encode(&frame->strips[i], &frames->templates[i], painter)) failed = true;
        stopwatch_lap(frames->renderer->stopwatches, STAGE_PNG);
    }
    return failed ? NO_MEMORY(error) : MARBLER_OK;
}

marbler_status png_frame_save(const PngFrame *frame, const PngFrames *frames, const char *path,
                              marbler_error *error) {
    stopwatch_start(frames->renderer->stopwatches);
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    const PngHead head = {frame->frame.film.format,
                          .is_data = frame->frame.film.format.channels == 1};
    write_png(file.stream, &head, frame->strips, frames->band_count);
    const marbler_status status = whole_file_close(&file, MARBLER_OK, error);
    stopwatch_lap(frames->renderer->stopwatches, STAGE_WRITE);
    return status;
}
