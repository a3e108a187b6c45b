/* Renders the small copy of the picture from which bloom is made, before any pixel is finished. */
#include "render/frame/render_pass.h"

#include "base/tasks.h"
#include "light/radiance_map.h"

/* A light this many times as bright as the mean is small enough to slip between samples. */
#define SUN_CONTRAST 500

/* Hands over every pixel of the picture. Each task takes that many `rows`. */
static void batch_picture(const RenderPass *pass, int rows, BatchSink *sink, void *user) {
    const Size size = pass->middle->view.size;
    PARALLEL
    for (int top = 0; top < size.height; top += rows) {
        timer_start(pass->context);
        batch_box(pass->outlines, (Box){{0, size.width}, {top, min_int(top + rows, size.height)}},
                  sink, user);
    }
}

typedef struct {
    Bloom *bloom;
    RenderPass coarse;
} BloomPass;

static void gather_bloom(const Batch *batch, void *user) {
    const BloomPass *job = user;
    const RenderPass *pass = &job->coarse;
    if (batch->region == REGION_BACKGROUND && !has_lit_background(pass->middle->trace.world))
        return;
    Channels sums;
    trace_samples(&sums, &sums, pass, pass->middle, &pass->film, batch);
    bloom_gather(job->bloom, &sums, &batch->pixels, pass->context->isa);
    timer_lap(pass->context, TIMER_BLOOM);
}

/* What is filtered to suit any spacing can be sampled sparsely. A sharp reflection of a sun would
 * flicker, which is only worth it to spare a floor. */
static int most_bloom_stride(const TraceContext *trace) {
    const World *world = trace->world;
    int stride = trace->quality->bloom_stride;
    for (int i = 0; i < world->count; i++) {
        if (world->marbles[i].interior.cloud) stride = CLOUD_BLOOM_STRIDE;
        const Map *reflection = &trace->light->marbles[i].reflected;
        if (reflection->mips == 1)
            return world->floor.is_on || radiance_contrast(reflection) < SUN_CONTRAST ? 2 : 1;
    }
    return stride;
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

static marbler_status gather_and_spread_bloom(RenderPass *pass, Integrator *coarse,
                                              Outlines *outlines, marbler_error *error) {
    const Integrator *full = pass->middle;
    Bloom *bloom = &pass->bloom;
    const Quality quality = quality_for_bloom(full->trace.quality);
    TraceContext trace = full->trace;
    trace.quality = &quality;
    TRY(integrator_create(coarse, trace, view_coarser(&full->view, bloom->stride), error));
    coarse->lens = full->lens;
    for (int i = 0; i < full->trace.world->count; i++)
        coarse->marbles[i].accelerator = full->marbles[i].accelerator;
    TRY(outlines_create(outlines, coarse, 1, false, error));

    const RenderPass snapshot = {.aov = {PASS_BEAUTY, -1, false},
                                 .film = film_with_views(&pass->film, 1, 1),
                                 .middle = coarse,
                                 .outlines = outlines,
                                 .context = pass->context};
    BloomPass job = {bloom, snapshot};
    const int rows = MAX_LANES / 2 * bloom->cell / bloom->stride; /* whose rims fill vectors */
    batch_picture(&job.coarse, rows, gather_bloom, &job);
    timer_start(pass->context);
    TRY(spread_bloom(pass, error));
    timer_lap(pass->context, TIMER_BLOOM);
    return MARBLER_OK;
}

marbler_status render_bloom(RenderPass *pass, const WorldParams *params, marbler_error *error) {
    TRY(bloom_start(&pass->bloom, params, most_bloom_stride(&pass->middle->trace), error));
    Integrator coarse = {0};
    Outlines outlines = {0};
    const marbler_status status = gather_and_spread_bloom(pass, &coarse, &outlines, error);
    outlines_free(&outlines);
    integrator_free(&coarse);
    return status;
}
