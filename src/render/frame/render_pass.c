/* Shades batches of pixels: traces their samples, develops the sums, and writes the file's pixels.
 */
#include "render/frame/render_pass.h"

#include "render/frame/steady.h"

void trace_samples(Channels *marbles, Channels *rest, const RenderPass *pass,
                   const Integrator *integrators, const Film *film, const Batch *batch) {
    const int bleeding = marbles != rest && bleeds(film) ? batch->marble : -1;
    memset(rest, 0, sizeof *rest);
    if (marbles != rest) memset(marbles, 0, sizeof *marbles);
    for (int i = 0; i < film->samples && !pass->context->is_cancelled; i++) {
        const Integrator *integrator = &integrators[i % film->views];
        const Samples samples = {&batch->pixels, film->offsets[i], pass->aov, NULL};
        if (batch->region == REGION_BACKGROUND) {
            integrate_background(rest, integrator, &samples);
        } else if (batch->region == REGION_MARBLE) {
            integrate_marble(rest, integrator, batch->marble, &samples);
        } else {
            /* A colour that only bleeds is never seen as it is, so one sample will do. */
            integrate_edge(marbles, rest, integrator, i == 0 ? bleeding : -1, &samples);
        }
    }
}

void trace_split(Channels *direct, const LightSplit *split, const RenderPass *pass,
                 const Integrator *integrators, const Film *film, const Batch *batch) {
    memset(direct, 0, sizeof *direct);
    if (split->reflected) split->reflected->light = (Span3){0};
    for (int i = 0; i < film->samples && !pass->context->is_cancelled; i++)
        integrate_marble(direct, &integrators[i % film->views], batch->marble,
                         &(Samples){&batch->pixels, film->offsets[i], pass->aov, split});
}

/* Sets the sums to each pixel's mean over the lens, in the way that the lens's grid has chosen. */
static void trace_lens(Channels *sums, const RenderPass *pass, const Batch *batch) {
    const int count = batch->pixels.count;
    float shares[MAX_LENS_LEVELS][SPAN];
    if (pass->lens_grid.nodes) {
        RUN_KERNEL(pass->context->isa, read_lens_grid, sums, shares, &pass->lens_grid,
                   &batch->pixels);
    } else {
        memset(sums, 0, sizeof *sums);
        for (int i = 0; i < SPAN; i++) shares[0][i] = 1;
    }
    Batch some;
    some.region = batch->region;
    some.marble = batch->marble;
    for (int level = 0; level < pass->level_count; level++) {
        const SampleSet *set = &pass->levels[level];
        Picked picked;
        pick(&picked, &batch->pixels, shares[level]);
        if (picked.pixels.count == 0) continue;
        some.pixels = picked.pixels;
        trace_samples(&picked.sums, &picked.sums, pass, set->integrators, &set->film, &some);
        for (int i = 0; i < count; i++) shares[level][i] /= (float)set->film.samples;
        RUN_KERNEL(pass->context->isa, add_picked, sums, &picked, shares[level], count);
    }
}

/* Adds the backdrop and the bloom, which are read once for each pixel and not for each sample. */
static void finish(Channels *sums, const RenderPass *pass, const Film *film, const Pixels *pixels,
                   bool may_be_open) {
    const World *world = pass->middle->trace.world;
    if (may_be_open && !world->scenery.words &&
        (shows(pass->aov, PASS_BACKGROUND) || pass->aov.has_alpha))
        add_visible_backdrop(sums, &world->backdrop, &pass->middle->view, pixels,
                             pass->context->isa);
    if (pass->bloom.amount > 0 && shows(pass->aov, PASS_GLOW))
        RUN_KERNEL(pass->context->isa, add_bloom, &sums->light, &pass->bloom, (float)film->samples,
                   pixels);
}

void develop_batch(Codes *codes, Channels *sums, const RenderPass *pass, const Film *film,
                   const Batch *batch) {
    const bool is_marble = batch->region == REGION_MARBLE;
    finish(sums, pass, film, &batch->pixels, pass->aov.pass != PASS_BEAUTY || !is_marble);
    RUN_KERNEL(pass->context->isa, develop_light, codes, film, is_marble ? sums : NULL,
               is_marble ? NULL : sums, batch->pixels.count);
}

void shade_batch(Codes *codes, const RenderPass *pass, const Film *film, const Batch *batch) {
    const Pixels *pixels = &batch->pixels;
    const Isa isa = pass->context->isa;
    const bool is_split = batch->region < REGION_MARBLE && !pass->blends_light,
               is_part = pass->aov.pass != PASS_BEAUTY;
    Channels marbles, rest;
    if (pass->level_count > 0) {
        trace_lens(&rest, pass, batch);
    } else {
        trace_samples(is_split ? &marbles : &rest, &rest, pass, pass->integrators, film, batch);
    }

    if (is_data(pass->aov.pass)) {
        RUN_KERNEL(isa, develop_data, codes, film, &rest, pixels->count);
    } else if (is_split) {
        RUN_KERNEL(isa, fill_out, &marbles, film, pixels->count);
        RUN_KERNEL(isa, fill_out, &rest, film, pixels->count);
        finish(&marbles, pass, film, pixels, is_part);
        finish(&rest, pass, film, pixels, true);
        RUN_KERNEL(isa, develop_light, codes, film, &marbles, &rest, pixels->count);
    } else {
        develop_batch(codes, &rest, pass, film, batch);
    }
    timer_lap(pass->context, TIMER_FILM);
}

/* Inlined with a constant size, a pixel's copy is a move or two and not a call. */
static inline void copy_strided(uint8_t *to, const uint8_t *from, PixelRun run, size_t size) {
    for (int i = 0; i < run.count; i++, to += (size_t)run.stride * size, from += size)
        memcpy(to, from, size);
}

void store_batch(const Rectangle *rectangle, const Codes *codes, const Batch *batch) {
    const RenderPass *pass = rectangle->pass;
    Packed packed;
    RUN_KERNEL(pass->context->isa, pack_pixels, &packed, &pass->film, codes, &batch->pixels);

    const size_t size = pixel_bytes(pass->film.format);
    const uint8_t *from = packed.bytes;
    for (const PixelRun *run = batch->runs; run < batch->runs + batch->run_count;
         from += (size_t)run++->count * size) {
        uint8_t *to = rectangle->pixels +
                      (size_t)(run->y - rectangle->rows.begin) * rectangle->stride +
                      (size_t)run->x * size;
        if (run->stride == 1) {
            memcpy(to, from, (size_t)run->count * size);
        } else if (size == 3) {
            copy_strided(to, from, *run, 3);
        } else {
            copy_strided(to, from, *run, size);
        }
    }
}

void render_batch(const Batch *batch, void *user) {
    const Rectangle *rectangle = user;
    Codes codes;
    shade_batch(&codes, rectangle->pass, &rectangle->pass->film, batch);
    store_batch(rectangle, &codes, batch);
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through the rectangle
void render_rectangle(uint8_t *pixels, size_t stride, const RenderPass *pass, Extent rows,
                      Extent columns) {
    Rectangle rectangle = {pass, pixels, stride, rows, columns};
    if (may_be_steady(pass)) {
        render_by_steadiness(&rectangle);
    } else if (pass->smoothness > 0) {
        render_adaptively(&rectangle);
    } else {
        batch_box(pass->outlines, (Box){columns, rows}, render_batch, &rectangle);
    }
    timer_lap(pass->context, TIMER_FILM);
}
