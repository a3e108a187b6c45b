/* Bloom and defocus need the whole picture before any of it can be painted. */
#include "render/paint/paint.h"

#include "base/tasks.h"
#include "light/radiance_map.h"

/* A light this many times as bright as the mean is small enough to slip between samples. */
#define SUN_CONTRAST 500

/* Threads take so many rows each. */
static void batch_picture(const Shot *shot, int rows, BatchSink *sink, void *user) {
    const Size size = shot->middle->view.size;
    PARALLEL
    for (int top = 0; top < size.height; top += rows) {
        timer_start(shot->context);
        batch_box(shot->outlines, (Box){{0, size.width}, {top, min_int(top + rows, size.height)}},
                  sink, user);
    }
}

/* The same shot with one sample, in the middle of each pixel and of the shutter's time. */
static Shot snapshot_of(const Shot *shot, const Integrator *middle, Pass pass) {
    return (Shot){{pass, -1, false},     film_with_views(&shot->film, 1, 1),
                  .integrators = middle, middle,
                  shot->outlines,        .context = shot->context};
}

typedef struct {
    Bloom *bloom;
    Shot coarse;
} BloomPass;

static void gather_bloom(const Batch *batch, void *user) {
    const BloomPass *pass = user;
    const Shot *shot = &pass->coarse;
    if (batch->region == REGION_STAGE && !stage_has_light(&shot->middle->world->stage)) return;
    Channels sums;
    expose(&sums, &sums, shot, &shot->film, batch);
    bloom_gather(pass->bloom, &sums, &batch->pixels, shot->context->isa);
    timer_lap(shot->context, TIMER_BLOOM);
}

/* What is filtered to suit any spacing can be sampled as sparsely as the cloud's bright folds
 * allow. A sharp reflection of a sun would flicker, which is only worth it to spare a floor. */
static int most_bloom_stride(const World *world) {
    for (int i = 0; i < world->count; i++) {
        const Map *reflection = &world->marbles[i].surface.reflection;
        if (reflection->mips == 1)
            return world->stage.floor.is_on || radiance_contrast(reflection) < SUN_CONTRAST ? 2 : 1;
    }
    return 4;
}

static marbler_status spread_bloom(Shot *shot, marbler_error *error) {
    const View *view = &shot->middle->view;
    const Outlines *outlines = shot->outlines;
    FilmCircle circles[MAX_MARBLES];
    for (int i = 0; i < outlines->count; i++) {
        const Sight *sight = &shot->middle->sights[outlines->items[i].marble];
        const Vec3 axis = sight->disc.axis;
        const double scale = view->focal_length / greater(-axis.z, 1e-3);
        circles[i] = (FilmCircle){view->centre_x + scale * axis.x, view->centre_y - scale * axis.y,
                                  scale * tan(sight->disc.angle)};
    }
    return bloom_spread(&shot->bloom, circles, outlines->count, shot->context->isa, error);
}

static marbler_status take_bloom(Shot *shot, Integrator *coarse, Outlines *outlines,
                                 marbler_error *error) {
    const Integrator *full = shot->middle;
    Bloom *bloom = &shot->bloom;
    TRY(integrator_create(coarse, full->world, view_coarser(&full->view, bloom->stride),
                          shot->context, error));
    coarse->mirror = full->mirror;
    coarse->paces = full->paces;
    for (int i = 0; i < full->world->count; i++)
        coarse->sights[i].shortcut = full->sights[i].shortcut;
    TRY(outlines_create(outlines, coarse, 1, false, error));

    BloomPass pass = {bloom, snapshot_of(shot, coarse, PASS_BEAUTY)};
    pass.coarse.outlines = outlines;
    const int rows = MAX_LANES / 2 * bloom->cell / bloom->stride; /* whose rims fill vectors */
    batch_picture(&pass.coarse, rows, gather_bloom, &pass);
    timer_start(shot->context);
    TRY(spread_bloom(shot, error));
    timer_lap(shot->context, TIMER_BLOOM);
    return MARBLER_OK;
}

marbler_status shoot_bloom(Shot *shot, const WorldParams *params, marbler_error *error) {
    TRY(bloom_start(&shot->bloom, params, most_bloom_stride(shot->middle->world), error));
    Integrator coarse = {0};
    Outlines outlines = {0};
    const marbler_status status = take_bloom(shot, &coarse, &outlines, error);
    outlines_free(&outlines);
    integrator_free(&coarse);
    return status;
}

typedef struct {
    Defocus *defocus;
    const Shot *shot;
    Shot depths;
} DefocusPass;

static void gather_defocus(const Batch *batch, void *user) {
    const DefocusPass *pass = user;
    Channels sums, depths;
    expose(&sums, &sums, pass->shot, &pass->shot->film, batch);
    expose(&depths, &depths, &pass->depths, &pass->depths.film, batch);
    RUN_KERNEL(pass->shot->context->isa, store_sharp, pass->defocus, &sums,
               1 / (float)pass->shot->film.samples, depths.light.x, &batch->pixels);
    timer_lap(pass->shot->context, TIMER_FILM);
}

marbler_status shoot_defocused(Shot *shot, Lens lens, marbler_error *error) {
    const View *view = &shot->middle->view;
    TRY(defocus_start(&shot->defocus, view->size, view->focal_length * lens.aperture, lens.focus,
                      error));
    DefocusPass pass = {&shot->defocus, shot, snapshot_of(shot, shot->middle, PASS_FOCUS)};
    batch_picture(shot, STRIP_ROWS, gather_defocus, &pass);
    return defocus_blur(&shot->defocus, shot->context, error);
}
