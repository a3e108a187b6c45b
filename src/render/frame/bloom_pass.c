/* Renders the small copy of the picture from which bloom is made, before any pixel is finished. */
#include "render/frame/render_pass.h"

#include "base/tasks.h"
#include "light/radiance_map.h"
#include "render/frame/bloom_scout.h"

/* A light this many times as bright as the mean is small enough to slip between samples. */
#define SUN_CONTRAST 500

/* Each task takes this many rows of bloom's cells, or of the scout's samples. That is enough for
 * their rims to fill vectors. */
enum { TASK_ROWS = MAX_LANES / 2 };

/* The picture with one sample for a square of its pixels. Its members point to one another, so it
 * must not be moved. */
typedef struct {
    Quality quality;
    Integrator integrator;
    Outlines outlines;
    RenderPass pass;
} SmallCopy;

typedef struct {
    Bloom *bloom;
    SmallCopy source;  /* whose samples are gathered */
    SmallCopy scouted; /* this and the scout are empty if every one of those samples is taken */
    BloomScout scout;
    float negligible; /* NEGLIGIBLE_BLOOM, in light before the exposure and film.bloom */
} BloomPass;

/* Free the copy even after a failure. */
static marbler_status small_copy_create(SmallCopy *copy, const RenderPass *whole, int stride,
                                        marbler_error *error) {
    const Integrator *full = whole->middle;
    Integrator *own = &copy->integrator;
    TraceContext trace = full->trace;
    copy->quality = quality_for_bloom(trace.quality);
    trace.quality = &copy->quality;
    TRY(integrator_create(own, trace, view_coarser(&full->view, stride), error));
    own->lens = full->lens;
    for (int i = 0; i < trace.world->count; i++)
        own->marbles[i].accelerator = full->marbles[i].accelerator;
    copy->pass = (RenderPass){.aov = {PASS_BEAUTY, -1, false},
                              .film = film_with_views(&whole->film, 1, 1),
                              .middle = own,
                              .outlines = &copy->outlines,
                              .context = whole->context};
    return outlines_create(&copy->outlines, own, 1, false, error);
}

static void small_copy_free(SmallCopy *copy) {
    outlines_free(&copy->outlines);
    integrator_free(&copy->integrator);
}

/* The band of that many `rows` that starts at `top`. */
static Box band_of_copy(const SmallCopy *copy, int top, int rows) {
    const Size size = copy->integrator.view.size;
    return (Box){{0, size.width}, {top, min_int(top + rows, size.height)}};
}

/* Returns false, and leaves the sums unset, if the batch has no light. */
static bool trace_copy(Channels *sums, const SmallCopy *copy, const Batch *batch) {
    const RenderPass *pass = &copy->pass;
    if (batch->region == REGION_BACKGROUND && !has_lit_background(pass->middle->trace.world))
        return false;
    trace_samples(sums, sums, pass, pass->middle, &pass->film, batch);
    return true;
}

/* Whether a wider beam finds the mean of what narrower ones would. A cloud's bright folds, a sharp
 * reflection, a flake and a scratch's glint can all slip between samples. */
static bool can_be_scouted(const TraceContext *trace, int index) {
    const Marble *marble = &trace->world->marbles[index];
    return !marble->interior.cloud && !has_flakes(&marble->interior) &&
           trace->light->marbles[index].reflected.mips > 1 && !has_scratches(&marble->surface);
}

static void scout_batch(const Batch *batch, void *user) {
    BloomPass *job = user;
    const TraceContext *trace = &job->scouted.integrator.trace;
    Channels sums;
    if (batch->region != REGION_BACKGROUND && !can_be_scouted(trace, batch->marble)) {
        bloom_scout_record(&job->scout, &batch->pixels, NULL);
    } else if (trace_copy(&sums, &job->scouted, batch)) {
        bloom_scout_record(&job->scout, &batch->pixels, &sums.light);
    }
    timer_lap(trace->context, TIMER_BLOOM);
}

static marbler_status send_scout(BloomPass *job, const RenderPass *pass, marbler_error *error) {
    SmallCopy *copy = &job->scouted;
    TRY(small_copy_create(copy, pass, SCOUT_SPACING * job->bloom->stride, error));
    const Size size = copy->integrator.view.size;
    TRY(bloom_scout_create(&job->scout, size, job->bloom->threshold, job->negligible, error));
    PARALLEL
    for (int top = 0; top < size.height; top += TASK_ROWS) {
        timer_start(pass->context);
        batch_box(&copy->outlines, band_of_copy(copy, top, TASK_ROWS), scout_batch, job);
    }
    return MARBLER_OK;
}

static void gather_batch(const Batch *batch, void *user) {
    const BloomPass *job = user;
    const Context *context = job->source.pass.context;
    Channels sums;
    if (trace_copy(&sums, &job->source, batch))
        bloom_gather(job->bloom, &sums, &batch->pixels, context->isa);
    timer_lap(context, TIMER_BLOOM);
}

static void gather_band(BloomPass *job, Box band) {
    const Outlines *outlines = &job->source.outlines;
    timer_start(job->source.pass.context);
    if (!job->scout.peaks.floats) {
        batch_box(outlines, band, gather_batch, job);
        return;
    }
    Batcher batcher;
    batcher_start(&batcher, outlines, band, 1, gather_batch, job);
    bloom_scout_choose(&batcher, &job->scout, band);
    batcher_finish(&batcher);
}

/* What is filtered to suit any spacing can be sampled sparsely. A sharp reflection of a sun would
 * flicker, which is only worth it to spare a floor. */
static int most_bloom_stride(const TraceContext *trace) {
    const World *world = trace->world;
    for (int i = 0; i < world->count; i++) {
        const Map *reflection = &trace->light->marbles[i].reflected;
        if (reflection->mips == 1)
            return world->floor.is_on || radiance_contrast(reflection) < SUN_CONTRAST ? 2 : 1;
    }
    return WIDEST_BLOOM_STRIDE;
}

static marbler_status spread_bloom(RenderPass *pass, marbler_error *error) {
    const View *view = &pass->middle->view;
    const Outlines *outlines = pass->outlines;
    FilmCircle circles[MAX_MARBLES];
    for (int i = 0; i < outlines->count; i++) {
        const MarbleView *marble_view = &pass->middle->marbles[outlines->items[i].marble].view;
        const Vec3 axis = marble_view->disc.axis;
        const double scale = view->focal_length / greater(-axis.z, 1e-3);
        circles[i] = (FilmCircle){view->centre_x + scale * axis.x, view->centre_y - scale * axis.y,
                                  scale * tan(marble_view->disc.angle)};
    }
    return bloom_spread(&pass->bloom, circles, outlines->count, pass->context->isa, error);
}

static marbler_status gather_and_spread_bloom(BloomPass *job, RenderPass *pass,
                                              marbler_error *error) {
    const Bloom *bloom = job->bloom;
    if (!pass->middle->trace.quality->has_careful_bloom) TRY(send_scout(job, pass, error));
    TRY(small_copy_create(&job->source, pass, bloom->stride, error));
    const int rows = TASK_ROWS * bloom->cell / bloom->stride;
    PARALLEL
    for (int top = 0; top < job->source.integrator.view.size.height; top += rows)
        gather_band(job, band_of_copy(&job->source, top, rows));
    timer_start(pass->context);
    TRY(spread_bloom(pass, error));
    timer_lap(pass->context, TIMER_BLOOM);
    return MARBLER_OK;
}

marbler_status render_bloom(RenderPass *pass, const WorldParams *params, marbler_error *error) {
    TRY(bloom_start(&pass->bloom, params, most_bloom_stride(&pass->middle->trace), error));
    BloomPass job = {.bloom = &pass->bloom,
                     .negligible = (float)(NEGLIGIBLE_BLOOM /
                                           fmax(params->film_bloom * params->film_exposure, 1e-9))};
    const marbler_status status = gather_and_spread_bloom(&job, pass, error);
    bloom_scout_free(&job.scout);
    small_copy_free(&job.scouted);
    small_copy_free(&job.source);
    return status;
}
