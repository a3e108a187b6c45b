#include "render/frame/views.h"

#include "base/tasks.h"
#include "render/accel/accelerator.h"
#include "render/film/film.h"
#include "render/transport/lighting.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"

#include <stdlib.h>

/* With no lattice, the march may have its share of the error too. */
#define WITHOUT_LATTICE 1.25

/* Marbles that show in one another take part of it. */
#define AMONG_OTHERS 0.5

/* Data has rare hard edges, which estimates miss. */
#define DATA_MARGIN 0.9

/* `covered` is the area of all marbles. The volume pass is data, and is judged on a marble alone.
 */
static Accuracy accuracy_of(const FrameViewsSpec *spec, const WorldParams *params, double gain,
                            double rays, double covered) {
    const double whole = pow(10, -quality_of(params->film_quality)->frame_psnr / 10);
    if (params->film_pass == PASS_VOLUME) return (Accuracy){whole * DATA_MARGIN, .rays = rays};
    const double share = fmin(covered / params->film_size.width / params->film_size.height, 1);
    const double own = (spec->is_adaptive ? 1 : WITHOUT_LATTICE) *
                       (spec->loaded->resolved.count > 1 ? AMONG_OTHERS : 1);
    return (Accuracy){
        fmin(own * whole / share, pow(10, -quality_of(params->film_quality)->marble_psnr / 10)),
        fmax(params->film_exposure * gain, 1e-3), rays, params->film_tonemap};
}

static TraceContext trace_context_at(const Instant *instant, const Quality *quality) {
    return trace_context_of(&instant->world, &instant->light, instant->accelerators, &instant->view,
                            quality);
}

static marbler_status acquire_view(Integrator *integrator, const Instant *instant, View view,
                                   const FrameViewsSpec *spec, const WorldParams *params, int count,
                                   marbler_error *error) {
    const World *world = &instant->world;
    TRY(integrator_create(integrator, trace_context_at(instant, quality_of(params->film_quality)),
                          view, error));
    if (spec->is_unaccelerated) return MARBLER_OK;
    double covered = 0;
    for (int i = 0; i < world->count; i++)
        covered += marble_view_area(&integrator->marbles[i].view, &view);
    PARALLEL_IF(world->count > 1)
    for (int i = 0; i < world->count; i++) {
        ViewedMarble *viewed = &integrator->marbles[i];
        const Marble *marble = &world->marbles[i];
        const double rays =
            marble_view_area(&viewed->view, &view) * divide_up(params->film_samples, count);
        if (rays > 0)
            viewed->accelerator = acquire_view_accelerator(
                &world->leases[i], marble, &viewed->view.eye,
                accuracy_of(spec, params, cloud_gain(marble, &world->sources), rays, covered));
    }
    return world_check(world, error);
}

static marbler_status choose_accelerators(Instant *instant, marbler_error *error) {
    const World *world = &instant->world;
    instant->accelerators = calloc((size_t)world->count, sizeof(Accelerator));
    if (!instant->accelerators) return NO_MEMORY(error);
    for (int i = 0; i < world->count; i++)
        instant->accelerators[i] = accelerator_for(&world->marbles[i]);
    return MARBLER_OK;
}

static marbler_status acquire_instant(FrameViews *views, int index, const FrameViewsSpec *spec,
                                      double seconds, marbler_error *error) {
    Instant *instant = &views->instants[index];
    WorldParams now;
    world_params_at(&now, spec->loaded->scene, seconds);
    instant->view = view_of(&now, camera_at(spec->loaded->scene, seconds));
    instant->lens = lens_of(&now);
    const WorldSpec world = {spec->loaded,           seconds,
                             instant->view.position, instant->view.footprint,
                             spec->least_reflection, index == 0 ? spec->warnings : NULL};
    TRY(world_create(&instant->world, &world, error));
    if (!spec->is_unaccelerated) TRY(choose_accelerators(instant, error));
    TRY(baked_light_create(&instant->light, &instant->world, instant->accelerators, error));

    const bool has_lens = views->lens_points > 1;
    for (int i = index; i < views->count; i += views->instant_count)
        TRY(acquire_view(&views->integrators[i], instant,
                         has_lens ? view_through(&instant->view, instant->lens, i, views->count)
                                  : instant->view,
                         spec, &now, views->count, error));
    if (!has_lens || index != views->instant_count / 2) return MARBLER_OK;
    return acquire_view(views->middle, instant, instant->view, spec, &now, views->count, error);
}

/* They are even in number, and the same for each instant. */
static int count_lens_points(const marbler_scene *scene, int instants) {
    const WorldParams *world = &scene->world;
    const int samples = world->film_samples, group = instants % 2 ? 2 * instants : instants;
    if (!scene_has_lens(scene) || samples < quality_of(world->film_quality)->least_lens_samples)
        return 1;
    return group * divide_up(clamp_int(samples, quality_of(world->film_quality)->least_lens_points,
                                       MAX_LENS_POINTS),
                             group);
}

/* The shutter opens and closes equally far from the frame's own time. */
marbler_status frame_views_create(FrameViews *views, const FrameViewsSpec *spec,
                                  marbler_error *error) {
    const marbler_scene *scene = spec->loaded->scene;
    const double shutter = scene->world.animation_shutter;
    const int instants = shutter > 0 ? scene->world.animation_shutter_samples : 1,
              points = count_lens_points(scene, instants), count = max_int(instants, points);
    *views =
        (FrameViews){calloc((size_t)instants, sizeof(Instant)), instants,
                     calloc((size_t)count + 1, sizeof(Integrator)), count, .lens_points = points};
    if (!views->instants || !views->integrators) return NO_MEMORY(error);
    views->middle = &views->integrators[points > 1 ? count : instants / 2];
    for (int i = 0; i < instants; i++) {
        TRY(context_check(&spec->loaded->lease.cache->context, error));
        const double offset = shutter * ((i + 0.5) / instants - 0.5);
        TRY(acquire_instant(views, i, spec, seconds_at(scene, spec->frame + offset), error));
    }
    return MARBLER_OK;
}

marbler_status frame_views_finish(FrameViews *views, bool bleeds, marbler_error *error) {
    const int count = views->count + (views->lens_points > 1);
    return outlines_create(&views->outlines, views->integrators, count, bleeds, error);
}

void frame_views_free(FrameViews *views) {
    for (int i = 0; views->instants && i < views->instant_count; i++) {
        world_free(&views->instants[i].world);
        baked_light_free(&views->instants[i].light);
        free(views->instants[i].accelerators);
    }
    for (int i = 0; views->integrators && i <= views->count; i++)
        integrator_free(&views->integrators[i]);
    free(views->instants);
    free(views->integrators);
    outlines_free(&views->outlines);
}
