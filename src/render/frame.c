#include "render/frame.h"

#include "base/error.h"
#include "base/tasks.h"
#include "render/paint.h"

#include <stdlib.h>

marbler_status frame_create(Frame *frame, const marbler_renderer *renderer, marbler_error *error) {
    *frame = (Frame){.renderer = renderer};
    if (!uses_spokes(renderer)) return MARBLER_OK;
    frame->sheet = calloc(sheet_words(&renderer->plan), sizeof *frame->sheet);
    return frame->sheet ? MARBLER_OK : NO_MEMORY(error);
}

void frame_free(Frame *frame) { free(frame->sheet); }

static void march_spokes(Frame *frame, int first) {
    const marbler_renderer *renderer = frame->renderer;
    const SpokePlan *plan = &renderer->plan;
    const Isa isa = renderer->options.isa;
    stopwatch_start(renderer->stopwatches);
    const Fan fan = fan_from(first, plan->grid.spokes);
    float *table = renderer->tables + (size_t)omp_get_thread_num() * table_floats(plan);
    KERNEL_FOR(isa, tabulate_fan)(table, plan, &renderer->cloud, &frame->moment, &fan);
    stopwatch_lap(renderer->stopwatches, STAGE_TABLES);
    KERNEL_FOR(isa, march_fan)(frame->sheet + first, plan, &renderer->cloud, table);
    stopwatch_lap(renderer->stopwatches, STAGE_MARCH);
}

void frame_march(Frame *frame, int number) {
    const SpokePlan *plan = &frame->renderer->plan;
    frame->moment = moment_at_frame(&frame->renderer->motion, number);
    if (!frame->sheet) return;
    PARALLEL
    for (int first = 0; first < plan->grid.spokes; first += MAX_LANES) march_spokes(frame, first);
    sheet_fill_margins(frame->sheet, plan);
}

marbler_status marbler_render(marbler_renderer *renderer, int frame, void *pixels, size_t stride,
                              marbler_error *error) {
    const marbler_format format = renderer->film.format;
    const size_t row_bytes = (size_t)format.width * pixel_bytes(format);
    if (frame < 0) return BAD_INPUT(error, "frames count from 0, so there is no frame %d", frame);
    if (stride < row_bytes) {
        return BAD_INPUT(error, "a row takes %zu bytes, but the stride is %zu", row_bytes, stride);
    }
    Frame state;
    TRY(frame_create(&state, renderer, error));
#pragma omp parallel num_threads(renderer->options.threads)
#pragma omp single
    {
        frame_march(&state, frame);
        PARALLEL
        for (int y = 0; y < format.height; y++) {
            stopwatch_start(renderer->stopwatches);
            paint_row((uint8_t *)pixels + (size_t)y * stride, &state, y, (Extent){0, format.width});
        }
    }
    frame_free(&state);
    return MARBLER_OK;
}
