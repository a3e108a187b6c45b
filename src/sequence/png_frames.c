#include "sequence/png_frames.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/png_writer.h"
#include "render/paint.h"
#include "sequence/whole_file.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BAND_ROWS = 32 };

static int rows_in(const PngFrames *frames, int band) {
    return min_int(BAND_ROWS, frames->renderer->lens.height - band * BAND_ROWS);
}

static bool band_moves(const PngFrames *frames, int band) {
    for (int row = 0; row < rows_in(frames, band); row++) {
        if (!extent_is_empty(moving_extent(frames->renderer, band * BAND_ROWS + row))) return true;
    }
    return false;
}

static marbler_status encode_bands(Strip *strips, const PngFrames *frames, const Frame *frame,
                                   bool moving, marbler_error *error) {
    const Extent whole_row = {0, frames->renderer->lens.width};
    atomic_bool failed = false;
    PARALLEL
    for (int band = 0; band < frames->band_count; band++) {
        if (band_moves(frames, band) != moving) continue;
        StripEncoder *encoder = &frames->encoders[omp_get_thread_num()];
        for (int row = 0; row < rows_in(frames, band); row++) {
            paint_row(encoder->pixels + (size_t)row * encoder->row_bytes, frame,
                      band * BAND_ROWS + row, whole_row);
        }
        if (!strip_encode(&strips[band], encoder, rows_in(frames, band))) failed = true;
    }
    return failed ? NO_MEMORY(error) : MARBLER_OK;
}

marbler_status png_frames_create(PngFrames *frames, const marbler_renderer *renderer,
                                 marbler_error *error) {
    const marbler_options *options = &renderer->options;
    *frames = (PngFrames){.renderer = renderer,
                          .band_count = divide_up(renderer->lens.height, BAND_ROWS)};
    frames->encoders = calloc((size_t)options->threads, sizeof *frames->encoders);
    frames->still = calloc((size_t)frames->band_count, sizeof *frames->still);
    if (!frames->encoders || !frames->still) return NO_MEMORY(error);
    for (int i = 0; i < options->threads; i++) {
        TRY(strip_encoder_create(&frames->encoders[i], renderer->film.format, BAND_ROWS,
                                 options->isa, error));
    }
    const Frame any = {.renderer = renderer, .moment = moment_at_frame(&renderer->motion, 0)};
    return encode_bands(frames->still, frames, &any, false, error);
}

static void free_strips(Strip *strips, int count) {
    for (int i = 0; strips && i < count; i++) strip_free(&strips[i]);
    free(strips);
}

void png_frames_free(PngFrames *frames) {
    for (int i = 0; frames->encoders && i < frames->renderer->options.threads; i++) {
        strip_encoder_free(&frames->encoders[i]);
    }
    free(frames->encoders);
    free_strips(frames->still, frames->band_count);
}

marbler_status png_frame_create(PngFrame *frame, const PngFrames *frames, marbler_error *error) {
    *frame = (PngFrame){.moving = calloc((size_t)frames->band_count, sizeof(Strip)),
                        .strips = calloc((size_t)frames->band_count, sizeof(Strip *))};
    if (!frame->moving || !frame->strips) return NO_MEMORY(error);
    for (int band = 0; band < frames->band_count; band++) {
        frame->strips[band] =
            band_moves(frames, band) ? &frame->moving[band] : &frames->still[band];
    }
    return frame_create(&frame->frame, frames->renderer, error);
}

void png_frame_free(PngFrame *frame, const PngFrames *frames) {
    frame_free(&frame->frame);
    free_strips(frame->moving, frames->band_count);
    free(frame->strips);
}

marbler_status png_frame_save(PngFrame *frame, const PngFrames *frames, int number,
                              const char *path, marbler_error *error) {
    frame_march(&frame->frame, number);
    TRY(encode_bands(frame->moving, frames, &frame->frame, true, error));
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    write_png(file.stream, frames->renderer->film.format, frame->strips, frames->band_count);
    return whole_file_close(&file, error);
}
