#include "render/paint/paint.h"

void expose(Channels *marbles, Channels *rest, const Shot *shot, const Film *film,
            const Batch *batch) {
    const int bleeding = marbles != rest && bleeds(film) ? batch->marble : -1;
    memset(rest, 0, sizeof *rest);
    if (marbles != rest) memset(marbles, 0, sizeof *marbles);
    for (int i = 0; i < film->samples && !shot->context->is_cancelled; i++) {
        const Integrator *integrator = &shot->integrators[i % film->views];
        const Samples samples = {&batch->pixels, film->offsets[i], shot->aov};
        if (batch->region == REGION_STAGE) {
            integrate_stage(rest, integrator, &samples);
        } else if (batch->region == REGION_MARBLE) {
            integrate_marble(rest, integrator, batch->marble, &samples);
        } else {
            integrate_layers(marbles, rest, integrator, bleeding, &samples);
        }
    }
}

/* Adds what does not go by the sample. */
static void finish(Channels *sums, const Shot *shot, const Film *film, const Pixels *pixels,
                   bool may_be_open) {
    const Stage *stage = &shot->middle->world->stage;
    if (may_be_open && !stage->scenery.words &&
        (shows(shot->aov, PASS_BACKGROUND) || shot->aov.has_alpha))
        fill_open(sums, &stage->backdrop, &shot->middle->view, pixels, shot->context->isa);
    if (shot->bloom.amount > 0 && shows(shot->aov, PASS_GLOW))
        RUN_KERNEL(shot->context->isa, add_bloom, &sums->light, &shot->bloom, (float)film->samples,
                   pixels);
}

void shade_batch(Codes *codes, const Shot *shot, const Film *film, const Batch *batch) {
    const Pixels *pixels = &batch->pixels;
    const Isa isa = shot->context->isa;
    const bool is_split = batch->region < REGION_MARBLE && !shot->blends_light,
               is_part = shot->aov.pass != PASS_BEAUTY;
    Channels marbles, rest;
    if (shot->defocus.texels) {
        defocus_read(&rest, &shot->defocus, (float)film->samples, pixels);
    } else {
        expose(is_split ? &marbles : &rest, &rest, shot, film, batch);
    }

    if (is_data(shot->aov.pass)) {
        RUN_KERNEL(isa, develop_data, codes, film, &rest, pixels->count);
    } else if (is_split) {
        RUN_KERNEL(isa, fill_out, &marbles, film, pixels->count);
        RUN_KERNEL(isa, fill_out, &rest, film, pixels->count);
        finish(&marbles, shot, film, pixels, is_part);
        finish(&rest, shot, film, pixels, true);
        RUN_KERNEL(isa, develop_light, codes, film, &marbles, &rest, pixels->count);
    } else {
        const bool is_marble = batch->region == REGION_MARBLE;
        finish(&rest, shot, film, pixels, is_part || !is_marble);
        RUN_KERNEL(isa, develop_light, codes, film, is_marble ? &rest : NULL,
                   is_marble ? NULL : &rest, pixels->count);
    }
    timer_lap(shot->context, TIMER_FILM);
}

/* Inlined with a constant size, a pixel's copy is a move or two and not a call. */
static inline void scatter(uint8_t *to, const uint8_t *from, PixelRun run, size_t size) {
    for (int i = 0; i < run.count; i++, to += (size_t)run.stride * size, from += size)
        memcpy(to, from, size);
}

void paint_batch(const Batch *batch, void *user) {
    const Rectangle *rectangle = user;
    const Shot *shot = rectangle->shot;
    Codes codes;
    Packed packed;
    shade_batch(&codes, shot, &shot->film, batch);
    RUN_KERNEL(shot->context->isa, pack_pixels, &packed, &shot->film, &codes, &batch->pixels);

    const size_t size = pixel_bytes(shot->film.format);
    const uint8_t *from = packed.bytes;
    for (const PixelRun *run = batch->runs; run < batch->runs + batch->run_count;
         from += (size_t)run++->count * size) {
        uint8_t *to = rectangle->pixels +
                      (size_t)(run->y - rectangle->rows.begin) * rectangle->stride +
                      (size_t)run->x * size;
        if (run->stride == 1) {
            memcpy(to, from, (size_t)run->count * size);
        } else if (size == 3) {
            scatter(to, from, *run, 3);
        } else {
            scatter(to, from, *run, size);
        }
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through the rectangle
void paint_rectangle(uint8_t *pixels, size_t stride, const Shot *shot, Extent rows,
                     Extent columns) {
    Rectangle rectangle = {shot, pixels, stride, rows, columns};
    if (shot->smoothness > 0) {
        paint_by_lattice(&rectangle);
    } else {
        batch_box(shot->defocus.texels ? &(Outlines){0} : shot->outlines, (Box){columns, rows},
                  paint_batch, &rectangle);
    }
    timer_lap(shot->context, TIMER_FILM);
}
