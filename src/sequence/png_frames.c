/* Turns frames into PNG files. One thread paints, filters and codes each band while it is still in
 * that core's cache, so no whole frame of pixels ever exists. */
#include "base/error.h"
#include "base/tasks.h"
#include "image/png_writer.h"
#include "sequence/image_writer.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The encoder calls this for each rectangle, so the time since the last call is booked to PNG
 * coding. */
static void paint_frame(uint8_t *pixels, size_t stride, const void *picture, Extent rows,
                        Extent columns) {
    const Frame *frame = picture;
    timer_lap(frame->pass.context, TIMER_PNG);
    render_rectangle(pixels, stride, &frame->pass, rows, columns);
}

static Band band_at(const Frame *frame, int index) {
    Band band = band_of(frame->pass.film.format, frame->pass.context->isa, index);
    band.moving = moving_extent(frame, (Extent){band.top, band.top + band.rows});
    return band;
}

marbler_status png_frames_create(PngFrames *frames, const Frame *typical, marbler_error *error) {
    frames->is_data = is_data(typical->pass.aov.pass);
    frames->band_count = divide_up(typical->pass.film.format.height, STRIP_ROWS);
    frames->templates = calloc((size_t)frames->band_count, sizeof *frames->templates);
    if (!frames->templates) return NO_MEMORY(error);
    atomic_bool failed = false;
    PARALLEL
    for (int i = 0; i < frames->band_count; i++) {
        timer_start(typical->pass.context);
        if (!strip_template_create(&frames->templates[i], band_at(typical, i),
                                   (Painter){paint_frame, typical}))
            failed = true;
    }
    return failed ? NO_MEMORY(error) : context_check(typical->pass.context, error);
}

void png_frames_free(PngFrames *frames) {
    for (int i = 0; frames->templates && i < frames->band_count; i++)
        strip_template_free(&frames->templates[i]);
    free(frames->templates);
}

marbler_status png_frame_encode(Piece **strips, const PngFrames *frames, const Frame *frame,
                                marbler_error *error) {
    if (!*strips) *strips = calloc((size_t)frames->band_count, sizeof **strips);
    if (!*strips) return NO_MEMORY(error);
    atomic_bool failed = false;
    PARALLEL
    for (int i = 0; i < frames->band_count; i++) {
        timer_start(frame->pass.context);
        if (!strip_encode(*strips + i, &frames->templates[i], (Painter){paint_frame, frame}))
            failed = true;
        timer_lap(frame->pass.context, TIMER_PNG);
    }
    return failed ? NO_MEMORY(error) : context_check(frame->pass.context, error);
}

void png_strips_free(Piece *strips, const PngFrames *frames) {
    for (int i = 0; strips && i < frames->band_count; i++) bits_free(&strips[i].bits);
    free(strips);
}

void png_frame_write(FILE *file, const Piece *strips, const PngFrames *frames,
                     const char *metadata) {
    const marbler_format format = frames->templates->band.format;
    write_png(file, &(PngHead){format, .is_data = frames->is_data, .metadata = metadata}, strips,
              frames->band_count);
}
