/* The order of the bake's steps, and its place in the cache. */
#include "render/transport/bake/bake.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "render/transport/bake/floor_patch.h"
#include "render/transport/bake/in_scattering.h"
#include "render/transport/bake/paint_solver.h"
#include "render/transport/bake/photons.h"
#include "render/transport/bake/proxy.h"
#include "render/transport/bake/surface_light.h"

TraceContext bake_trace(const Bake *bake, int marble) {
    TraceContext trace =
        trace_context_of(bake->world, bake->light, bake->accelerators, NULL, &BAKE_QUALITY);
    trace.marble = marble;
    trace.depth = 1;
    trace.shows_backdrop = false;
    trace.ignores_glow = true;
    return trace;
}

MarbleSpan bake_span(const Bake *bake, int marble, const MarbleHits *hits) {
    Accelerator accelerator = bake->accelerators ? bake->accelerators[marble] : (Accelerator){0};
    accelerator.budget = BAKE_QUALITY.neighbours.weak_budget;
    return (MarbleSpan){.marble = &bake->world->marbles[marble],
                        .light = &bake->light->marbles[marble],
                        .hits = hits,
                        .accelerator = accelerator,
                        .quality = &BAKE_QUALITY,
                        .context = bake->context,
                        .ignores_glow = true};
}

/* What the bake keeps of one marble from round to round. */
typedef struct {
    Image caustics;  /* on the floor, laid out as its patch is */
    Image occlusion; /* L - S without the caustics, laid out likewise */
    Image surface_lamps;
    PaintSolver *paint;
    Proxy proxy; /* of this round, which others see only in the next */
} MarbleBake;

/* Runs a step for every marble, in parallel, until one fails. */
typedef marbler_status BakeStep(Bake *bake, MarbleBake *own, int marble, bool is_last_round);

static void for_each_marble(Bake *bake, MarbleBake *marbles, BakeStep *step, bool is_last_round) {
    PARALLEL_IF(bake->world->count > 1)
    for (int i = 0; i < bake->world->count; i++) {
        timer_start(bake->context);
        if (bake_goes_on(bake, MARBLER_OK))
            bake_goes_on(bake, step(bake, &marbles[i], i, is_last_round));
        timer_lap(bake->context, TIMER_LIGHT);
    }
}

static bool has_surface_light(const Marble *marble) {
    return !marble->surface.optics.refracts || marble->interior.has_fine_paint;
}

static marbler_status add_lamps(Bake *bake, MarbleBake *own, int index, bool is_last_round) {
    (void)is_last_round;
    const Marble *marble = &bake->world->marbles[index];
    if (has_surface_light(marble)) TRY(light_surface_by_lamps(&own->surface_lamps, bake, index));
    if (has_coarse_paint(&marble->interior) || marble->interior.has_fine_paint)
        TRY(paint_solver_create(&own->paint, &bake->light->marbles[index].paint, bake, index));
    return MARBLER_OK;
}

/* Smoke is slow to light, so it is lit in the first round only. That round sees no other marbles,
 * so if there are any, it is lit once more in the last. */
static marbler_status gather(Bake *bake, MarbleBake *own, int index, bool is_last_round) {
    const Marble *marble = &bake->world->marbles[index];
    MarbleLight *light = &bake->light->marbles[index];
    if (has_surface_light(marble))
        TRY(gather_surface_light(&light->irradiance, &own->surface_lamps, bake, index));
    if (has_coarse_paint(&marble->interior))
        TRY(paint_solver_run(own->paint, &light->paint, bake, index));
    if (marble->interior.scatterer.medium.kind &&
        (!light->in_scattering.words || (is_last_round && bake->world->count > 1)))
        TRY(bake_in_scattering(&light->in_scattering, bake, index));
    if (bake->world->count > 1 || bake->world->floor.is_on) own->proxy = gather_proxy(bake, index);
    return MARBLER_OK;
}

static marbler_status estimate_floor(Bake *bake, MarbleBake *own, int index, bool is_last_round) {
    return is_last_round ? gather_occlusion(&own->occlusion, bake, index)
                         : estimate_occlusion(&own->occlusion, bake, index);
}

static marbler_status pack_floor(Bake *bake, MarbleBake *own, int index, bool is_last_round) {
    return floor_patch_update(&bake->light->floor.patches[index], &own->caustics, &own->occlusion,
                              is_last_round, bake);
}

static marbler_status measure_own_light(Bake *bake, MarbleBake *own, int index,
                                        bool is_last_round) {
    (void)own, (void)is_last_round;
    measure_emission(&bake->light->proxies[index], bake, index);
    return MARBLER_OK;
}

static void cast_caustics(Bake *bake, MarbleBake *marbles) {
    const World *world = bake->world;
    Photons photons = {0};
    if (bake_goes_on(bake, photons_trace(&photons, bake)) && world->floor.is_on) {
        PARALLEL_IF(world->count > 1)
        for (int i = 0; i < world->count; i++) {
            if (bake_goes_on(bake, MARBLER_OK))
                bake_goes_on(bake, photons_land_on_floor(&marbles[i].caustics, &photons, bake, i));
        }
    }
    photons_free(&photons);
}

/* In the first round marbles hide only the lamps, and none of the rest. That is exact where all
 * light is the same, and so is each round after it: a white world under a white sky vanishes. */
static void run_rounds(Bake *bake, MarbleBake *marbles, Proxy *proxies) {
    const World *world = bake->world;
    const bool has_floor = world->floor.is_on, is_alone = world->count == 1 && !has_floor;
    const int rounds = is_alone            ? 1
                       : world->count == 1 ? BOUNCES_WITH_FLOOR
                                           : BOUNCES_AMONG_MARBLES;
    if (!is_alone) cast_caustics(bake, marbles);
    for_each_marble(bake, marbles, add_lamps, false);
    if (has_floor) for_each_marble(bake, marbles, pack_floor, false);
    for (int round = 1; round <= rounds; round++) {
        for_each_marble(bake, marbles, gather, round == rounds);
        for (int i = 0; i < world->count; i++) proxies[i] = marbles[i].proxy;
        bake->light->proxies = proxies;
        if (!has_floor) continue;
        for_each_marble(bake, marbles, estimate_floor, round == rounds);
        for_each_marble(bake, marbles, pack_floor, round == rounds);
    }
    if (!is_alone) for_each_marble(bake, marbles, measure_own_light, true);
}

typedef struct {
    BakedLight light;
    Proxy *proxies;
    int count;
} BakeAsset;

static void free_scratch(Bake *bake, MarbleBake *marbles) {
    for (int i = 0; marbles && i < bake->world->count; i++) {
        image_free(&marbles[i].caustics);
        image_free(&marbles[i].occlusion);
        image_free(&marbles[i].surface_lamps);
        paint_solver_free(marbles[i].paint);
    }
    for (int i = 0; bake->arrivals && i < bake->world->count * bake->lighting.count; i++)
        image_free(&bake->arrivals[i]);
    free(bake->arrivals);
    free(marbles);
    if (!has_few_marbles(bake)) release_freed_memory();
}

static marbler_status make_bake(void *bytes, const void *inputs, const Context *context,
                                marbler_error *error) {
    const Bake *given = inputs;
    const size_t count = (size_t)given->world->count;
    BakeAsset *asset = bytes;
    *asset =
        (BakeAsset){{.marbles = calloc(count, sizeof(MarbleLight)), .glow.maps = given->glow->maps},
                    calloc(count, sizeof(Proxy)),
                    (int)count};
    Bake bake = {given->world,
                 given->accelerators,
                 context,
                 given->lighting,
                 given->far_lights,
                 given->glow,
                 &asset->light,
                 .arrivals = calloc(count * (size_t)given->lighting.count + 1, sizeof(Image))};
    MarbleBake *marbles = calloc(count, sizeof *marbles);
    if (!asset->light.marbles || !asset->proxies || !bake.arrivals || !marbles) {
        bake.is_out_of_memory = true;
    } else if (!bake.world->floor.is_on ||
               bake_goes_on(&bake, floor_light_start(&asset->light.floor, &bake))) {
        const Map rest = bake.lighting.rest;
        for (size_t i = 0; i < count; i++)
            asset->light.marbles[i] =
                (MarbleLight){.reflected = rest, .refracted = rest, .glint_widening = 1};
        run_rounds(&bake, marbles, asset->proxies);
    }
    free_scratch(&bake, marbles);
    if (bake.world->floor.is_on && bake_goes_on(&bake, MARBLER_OK))
        bake_goes_on(&bake, floor_levels_create(&asset->light.floor, &bake));
    return bake.is_out_of_memory ? NO_MEMORY(error) : MARBLER_OK;
}

static void free_bake(void *bytes) {
    BakeAsset *asset = bytes;
    for (int i = 0; asset->light.marbles && i < asset->count; i++) {
        MarbleLight *light = &asset->light.marbles[i];
        map_free(&light->irradiance);
        paint_light_free(&light->paint);
        voxels_free(&light->in_scattering);
    }
    floor_light_free(&asset->light.floor, asset->count);
    free(asset->light.marbles);
    free(asset->proxies);
}

const BakedLight *acquire_bake(const World *world, const Accelerator *accelerators,
                               const FloorGlow *glow) {
    static const AssetKind KIND = {sizeof(BakeAsset), 0, make_bake, .free = free_bake,
                                   .is_bulky = true};
    Lease *lease = world_lease(world);
    Bake inputs = {world, accelerators, .lighting = acquire_lighting(lease, &world->sources),
                   .glow = glow};
    for (int i = 0; i < world->count && !inputs.far_lights; i++) {
        if (world->marbles[i].interior.scatterer.medium.kind)
            inputs.far_lights = acquire_far_lights(lease, world->environment.panorama);
    }
    size_t size = 0;
    char *key = bake_key_create(&size, &inputs);
    const BakeAsset *asset =
        lease_acquire_by_key(lease, &KIND, (CacheKey){key, size}, &inputs, "lights");
    free(key);
    return &asset->light;
}
