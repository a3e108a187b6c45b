/* Builds the world at each instant of the shutter, and a view of it from each point of the lens. */
#include "render/frame/views.h"

#include "render/accel/accelerator.h"
#include "render/frame/view_accelerators.h"
#include "render/transport/frame_light.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"

#include <stdlib.h>

static TraceContext trace_context_at(const Instant *instant) {
    return trace_context_of(&instant->world, instant->light, instant->accelerators, &instant->view,
                            &instant->quality);
}

static marbler_status choose_accelerators(Instant *instant, marbler_error *error) {
    const World *world = &instant->world;
    instant->accelerators = calloc((size_t)world->count, sizeof(Accelerator));
    if (!instant->accelerators) return NO_MEMORY(error);
    for (int i = 0; i < world->count; i++)
        instant->accelerators[i] = accelerator_for(&world->marbles[i]);
    return MARBLER_OK;
}

/* Only a few pixels take the views of a lens's later levels, so those get no spokes of their own.
 */
static marbler_status acquire_views(FrameViews *views, int index, const FrameViewsSpec *spec,
                                    const WorldParams *params, marbler_error *error) {
    Instant *instant = &views->instants[index];
    TraceContext trace = trace_context_at(instant);
    const Lens lens = instant->lens;
    Integrator *centre = &views->integrators[index];
    TRY(integrator_create(centre, trace, view_through(&instant->view, lens, 0, 1, false), error));
    centre->lens = lens;
    TRY(accelerate_view(centre, spec, params, views->levels->count, instant->covered, error));

    for (const ViewSet *set = views->levels; set < views->levels + views->level_count; set++) {
        if (set->integrators == views->integrators) continue;
        const bool is_last = set == &views->levels[views->level_count - 1];
        Quality *quality = &instant->level_qualities[set - views->levels];
        *quality = quality_for_views(&instant->quality, set->count / views->instant_count,
                                     instant->view.size.height);
        trace.quality = quality;
        for (int i = index; i < set->count; i += views->instant_count) {
            Integrator *integrator = &set->integrators[i];
            TRY(integrator_create(integrator, trace,
                                  view_through(&instant->view, lens, i, set->count, is_last),
                                  error));
            for (int k = 0; k < instant->world.count; k++)
                integrator->marbles[k].accelerator.budget = centre->marbles[k].accelerator.budget;
            if (set == views->levels)
                TRY(accelerate_view(integrator, spec, params, set->count, instant->covered, error));
        }
    }
    return MARBLER_OK;
}

/* The pixels that a world's marbles cover, as if none hid another. */
static double area_of_marbles(const World *world, const View *view) {
    double area = 0;
    for (int i = 0; i < world->count; i++) {
        const MarbleView marble = marble_view_of(view, world->marbles[i].ball);
        area += marble_view_area(&marble, view);
    }
    return area;
}

static marbler_status acquire_world(Instant *instant, const FrameViewsSpec *spec, double seconds,
                                    Warnings *warnings, marbler_error *error) {
    WorldParams now;
    world_params_at(&now, spec->loaded->scene, seconds);
    instant->view = view_of(&now, camera_at(&spec->loaded->resolved, seconds));
    instant->lens = lens_of(&now);
    if (!scene_has_lens(spec->loaded->scene)) instant->lens.aperture = 0;
    const WorldSpec world = {spec->loaded,           seconds,
                             instant->view.position, instant->view.footprint,
                             spec->least_reflection, warnings};
    TRY(world_create(&instant->world, &world, error));
    instant->covered = area_of_marbles(&instant->world, &instant->view);
    const double share = instant->covered / now.film_size.width / now.film_size.height;
    const Marble *first = instant->world.marbles;
    instant->quality = quality_for_picture(&now, instant->world.count, share);
    if (instant->world.count == 1 &&
        (first->surface.optics.refracts || is_metallic(&first->surface)))
        instant->quality = quality_for_lone_marble(
            &instant->quality, (LoneMarble){has_cloud_in_glass(first), share,
                                            color_peak(instant->world.floor.material.albedo)});
    return spec->is_unaccelerated ? MARBLER_OK : choose_accelerators(instant, error);
}

/* The furthest that a point of any marble's surface, or a lamp's direction, moves between two
 * worlds. It is in the marble's radii, or in radians. */
static double travel_between(const World *a, const World *b) {
    double most = rotation_distance(a->to_scene, b->to_scene);
    for (int i = 0; i < min_int(a->sources.placed_count, b->sources.placed_count); i++)
        most = fmax(most, vec3_length(vec3_subtract(a->sources.placed[i].direction,
                                                    b->sources.placed[i].direction)));
    for (int i = 0; i < a->count; i++) {
        const Marble *from = &a->marbles[i], *to = &b->marbles[i];
        const double shift = vec3_length(vec3_subtract(from->ball.centre, to->ball.centre)) +
                             fabs(from->ball.radius - to->ball.radius);
        most = fmax(most,
                    shift / from->ball.radius + rotation_distance(from->to_marble, to->to_marble));
    }
    return most;
}

/* Cuts the instants into equal groups, each of which has the light of its middle one. */
static marbler_status acquire_lights(FrameViews *views, marbler_error *error) {
    Instant *instants = views->instants;
    const int count = views->instant_count;
    const double allowed = instants->quality.shared_light_travel;
    double travel = 0;
    for (int i = 1; i < count; i++)
        travel += travel_between(&instants[i - 1].world, &instants[i].world);
    const int groups = travel < allowed * count ? 1 + (int)(travel / allowed) : count;
    for (int group = 0; group < groups; group++) {
        const int first = group * count / groups, end = (group + 1) * count / groups;
        Instant *middle = &instants[(first + end) / 2];
        TRY(baked_light_create(&middle->own_light, &middle->world, middle->accelerators, error));
        for (int i = first; i < end; i++) instants[i].light = &middle->own_light;
    }
    return MARBLER_OK;
}

/* A dark floor may still mirror lit marbles, whose albedo is taken to be a half. */
static void suit_quality_to_floor(Instant *instant, double exposure) {
    const FloorLight *light = &instant->light->floor;
    const FloorMaterial *material = &instant->world.floor.material;
    const double albedo = color_peak(material->albedo),
                 lit = fmax(albedo, material->reflection / 2) * color_peak(light->unshadowed),
                 shadowed = albedo * color_peak(light->rest);
    instant->quality = quality_for_floor(&instant->quality, exposure * lit, exposure * shadowed);
}

/* Sets how many views each level has, and returns how many that makes off the middle of the lens.
 * Those come in opposite pairs, and each instant has as many pairs. */
static int count_levels(FrameViews *views, const marbler_scene *scene) {
    const LensQuality *quality = &quality_of(scene->world.film_quality)->lens;
    const int instants = views->instant_count, samples = scene->world.film_samples,
              most = scene_has_lens(scene) ? max_int(quality->views, samples) : 1;
    int wanted = quality->is_adaptive ? 1 : most, total = 0;
    while (4 * wanted <= min_int(samples, most)) wanted *= 4;
    for (;;) {
        const int count = wanted == 1 ? instants : 2 * instants * divide_up(wanted, 2 * instants);
        views->levels[views->level_count++].count = count;
        total += wanted == 1 ? 0 : count;
        if (wanted == most || (wanted > 1 && count >= most)) return total;
        wanted = min_int(wanted == 1 ? 4 : 4 * count, most);
    }
}

/* The shutter opens and closes equally far from the frame's own time. */
static double seconds_of_instant(const FrameViewsSpec *spec, int index, int count) {
    const marbler_scene *scene = spec->loaded->scene;
    return seconds_at(scene,
                      spec->frame + scene->world.animation_shutter * ((index + 0.5) / count - 0.5));
}

marbler_status frame_views_create(FrameViews *views, const FrameViewsSpec *spec,
                                  marbler_error *error) {
    const marbler_scene *scene = spec->loaded->scene;
    const double shutter = scene->world.animation_shutter;
    const int instants = shutter > 0 ? scene->world.animation_shutter_samples : 1;
    *views = (FrameViews){calloc((size_t)instants, sizeof(Instant)), .instant_count = instants};
    views->count = instants + count_levels(views, scene);
    views->integrators = calloc((size_t)views->count, sizeof(Integrator));
    if (!views->instants || !views->integrators) return NO_MEMORY(error);
    views->middle = &views->integrators[instants / 2];
    Integrator *end = views->integrators + views->count;
    for (int level = views->level_count - 1; level >= 0; level--)
        views->levels[level].integrators = end -= views->levels[level].count;
    for (int i = 0; i < instants; i++) {
        TRY(context_check(&spec->loaded->lease.cache->context, error));
        TRY(acquire_world(&views->instants[i], spec, seconds_of_instant(spec, i, instants),
                          i == 0 ? spec->warnings : NULL, error));
    }
    TRY(acquire_lights(views, error));
    for (int i = 0; i < instants; i++) {
        WorldParams now;
        world_params_at(&now, scene, seconds_of_instant(spec, i, instants));
        suit_quality_to_floor(&views->instants[i], now.film_exposure);
        TRY(acquire_views(views, i, spec, &now, error));
    }
    return MARBLER_OK;
}

marbler_status frame_views_finish(FrameViews *views, bool bleeds, marbler_error *error) {
    for (int i = 0; i < views->instant_count; i++)
        TRY(integrator_trace_mirror_maps(&views->integrators[i], error));
    const Integrator *middle = views->middle;
    if (views->count == 1 && middle->trace.world->count == 1) {
        View view = middle->view; /* with beams two pixels wide, for a coarse look */
        view.footprint = 2 / view.focal_length;
        views->widened = calloc(1, sizeof *views->widened);
        if (!views->widened) return NO_MEMORY(error);
        TRY(integrator_create(views->widened, middle->trace, view, error));
    }
    if (views->instant_count > 1)
        TRY(streaks_create(&views->streaks, views->integrators, views->instant_count, error));
    return outlines_create(&views->outlines, views->integrators, views->instant_count, bleeds,
                           error);
}

void frame_views_retire(const FrameViews *views) {
    for (int i = 0; views->instants && i < views->instant_count; i++) {
        const World *world = &views->instants[i].world;
        leases_retire(world->leases, world->count + 1);
    }
}

/* An integrator reads its world as it is freed, so the worlds go last. */
void frame_views_free(FrameViews *views) {
    for (int i = 0; views->integrators && i < views->count; i++)
        integrator_free(&views->integrators[i]);
    for (int i = 0; views->instants && i < views->instant_count; i++) {
        world_free(&views->instants[i].world);
        baked_light_free(&views->instants[i].own_light);
        free(views->instants[i].accelerators);
    }
    if (views->widened) integrator_free(views->widened);
    free(views->widened);
    free(views->instants);
    free(views->integrators);
    outlines_free(&views->outlines);
    free(views->streaks.boxes);
}
