/* Builds the world at each instant of the shutter, and a view of it from each point of the lens. */
#include "render/frame/views.h"

#include "base/tasks.h"
#include "render/accel/accelerator.h"
#include "render/film/film.h"
#include "render/transport/frame_light.h"
#include "render/world/motion.h"
#include "scene/model/timeline.h"

#include <stdlib.h>

/* Without adaptive shading, the march also gets that part of the allowed error. */
#define WITHOUT_ADAPTIVE_SHADING 1.25

/* Marbles that show in one another take part of the allowed error. */
#define AMONG_OTHERS 0.5

/* A marble's faint image in the floor lies over the floor's own light, which its estimated error
 * does not allow for. So that error may be the first of these times the marble's. An image in a
 * perfect mirror has the second share. */
#define FAINT_IMAGE_ALLOWANCE 2.5
#define FULL_IMAGE_ALLOWANCE 0.3

/* The floor is taken to reflect so many times as much as it does face on. */
#define MIRROR_GAIN 1.5

/* Data has rare hard edges, which estimates miss. */
#define DATA_MARGIN 0.9

/* About how bright the environment is where it has no lamp. Half of its ambient light is taken to
 * come from lesser lamps. */
static double usual_radiance(const World *world, Lease *lease) {
    const Environment environment = world->sources.environment;
    return environment.brightness *
           color_peak(acquire_key_light(lease, environment.panorama)->ambient) / 2;
}

/* A metal's reflection has the cloud's own colour, so it does not count. */
static double veiling_reflectance(const Surface *surface) {
    const double ior = surface->optics.ior;
    return surface->optics.refracts ? square((ior - 1) / (ior + 1))
                                    : surface->classic.f0 * (1 - surface->classic.metalness);
}

/* What shows through glass is taken to be mid grey, unless all the surroundings are darker. */
static double usual_light_behind(const World *world, double surroundings) {
    const Backdrop *backdrop = &world->backdrop;
    const double brightest =
        square(fmaxf(color_peak(backdrop->centre), color_peak(backdrop->edge)));
    return backdrop->plate ? MID_GREY
                           : clamp(fmax(surroundings, brightest), MID_GREY / 4, MID_GREY);
}

static double square_error_at(double psnr) { return pow(10, -psnr / 10); }

/* `covered` is the area of all marbles. The volume pass is data, and is judged on a marble alone.
 */
static Accuracy accuracy_of(const FrameViewsSpec *spec, const Integrator *integrator,
                            const WorldParams *params, int marble, double rays, double covered) {
    const World *world = integrator->trace.world;
    const Quality *quality = integrator->trace.quality;
    if (params->film_pass == PASS_VOLUME)
        return (Accuracy){square_error_at(quality_of(params->film_quality)->frame_psnr) *
                              DATA_MARGIN,
                          .rays = rays};
    const double share = fmin(covered / params->film_size.width / params->film_size.height, 1);
    /* A pixel's samples average away some of the errors, which are partly independent. */
    const double own =
        (spec->is_adaptive ? 1 : WITHOUT_ADAPTIVE_SHADING * sqrt(fmin(params->film_samples, 4))) *
        (spec->loaded->resolved.count > 1 ? AMONG_OTHERS : 1);
    const double surroundings =
        params->film_exposure * usual_radiance(world, &world->leases[marble]);
    return (Accuracy){
        fmin(own * square_error_at(quality->frame_psnr) / share,
             square_error_at(quality->marble_psnr)),
        fmax(params->film_exposure * cloud_gain(&world->marbles[marble], &world->sources), 1e-3),
        surroundings * veiling_reflectance(&world->marbles[marble].surface),
        usual_light_behind(world, surroundings),
        rays,
        params->film_tonemap};
}

static TraceContext trace_context_at(const Instant *instant) {
    return trace_context_of(&instant->world, instant->light, instant->accelerators, &instant->view,
                            &instant->quality);
}

/* A marble's image in the floor is the marble as the camera's own mirror image sees it, so it can
 * have spokes too. The fainter it is, the coarser they may be. */
static Accelerator acquire_mirror_accelerator(const FrameViewsSpec *spec,
                                              const Integrator *integrator,
                                              const WorldParams *params, int index,
                                              double covered) {
    const World *world = integrator->trace.world;
    const View *view = &integrator->view;
    const Marble *marble = &world->marbles[index];
    const Vec3 from =
        vec3_scale(vec3_subtract(mirrored_in_floor(view->position), marble->ball.centre),
                   1 / marble->ball.radius);
    if (vec3_length(from) < MIN_CAMERA_DISTANCE) return accelerator_for(marble);

    const MarbleView image = marble_view_of(view, ball_mirrored_in_floor(marble->ball));
    const MarbleCamera eye = marble_camera_framing(from, image.eye.radius);
    const double area = marble_view_area(&image, view),
                 reflectance = fmin(MIRROR_GAIN * world->floor.material.reflection, 1);
    if (area == 0) return accelerator_for(marble);
    Accuracy accuracy = accuracy_of(spec, integrator, params, index, area, fmax(covered, area));
    accuracy.tolerance *= mix(FAINT_IMAGE_ALLOWANCE, FULL_IMAGE_ALLOWANCE, sqrt(reflectance));
    accuracy.gain *= reflectance;
    accuracy.behind *= reflectance;
    return acquire_view_accelerator(&world->leases[index], marble, &eye, accuracy);
}

/* In pixels, as if none hid another. */
static double area_of_marbles(const World *world, const View *view) {
    double area = 0;
    for (int i = 0; i < world->count; i++) {
        const MarbleView marble = marble_view_of(view, world->marbles[i].ball);
        area += marble_view_area(&marble, view);
    }
    return area;
}

static bool has_sharp_mirror(const Floor *floor) {
    return floor->is_on && floor->material.reflection > 0 &&
           floor->material.spread <= WIDEST_SINGLE_CONE;
}

/* Gives each marble of a view the accelerator that pays for itself among `count` such views. */
static marbler_status accelerate_view(Integrator *integrator, const FrameViewsSpec *spec,
                                      const WorldParams *params, int count, marbler_error *error) {
    const World *world = integrator->trace.world;
    const View view = integrator->view;
    if (spec->is_unaccelerated) return MARBLER_OK;
    if (has_sharp_mirror(&world->floor) && view.position.y > FLOOR_HEIGHT &&
        params->film_pass != PASS_VOLUME) {
        integrator->mirror_accelerators = calloc((size_t)world->count, sizeof(Accelerator));
        if (!integrator->mirror_accelerators) return NO_MEMORY(error);
        integrator->trace.mirror_accelerators = integrator->mirror_accelerators;
    }
    const double covered = area_of_marbles(world, &view);
    PARALLEL_IF(world->count > 1)
    for (int i = 0; i < world->count; i++) {
        ViewedMarble *viewed = &integrator->marbles[i];
        const Marble *marble = &world->marbles[i];
        const double rays =
            marble_view_area(&viewed->view, &view) * divide_up(params->film_samples, count);
        if (rays > 0)
            viewed->accelerator =
                acquire_view_accelerator(&world->leases[i], marble, &viewed->view.eye,
                                         accuracy_of(spec, integrator, params, i, rays, covered));
        if (integrator->mirror_accelerators)
            integrator->mirror_accelerators[i] =
                acquire_mirror_accelerator(spec, integrator, params, i, covered);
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
    TRY(accelerate_view(centre, spec, params, views->levels->count, error));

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
                TRY(accelerate_view(integrator, spec, params, set->count, error));
        }
    }
    return MARBLER_OK;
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
    instant->quality =
        quality_for_picture(now.film_quality, now.film_size.height, instant->world.count,
                            area_of_marbles(&instant->world, &instant->view) / now.film_size.width /
                                now.film_size.height);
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
        TRY(acquire_views(views, i, spec, &now, error));
    }
    return MARBLER_OK;
}

marbler_status frame_views_finish(FrameViews *views, bool bleeds, marbler_error *error) {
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

void frame_views_free(FrameViews *views) {
    for (int i = 0; views->instants && i < views->instant_count; i++) {
        world_free(&views->instants[i].world);
        baked_light_free(&views->instants[i].own_light);
        free(views->instants[i].accelerators);
    }
    for (int i = 0; views->integrators && i < views->count; i++)
        integrator_free(&views->integrators[i]);
    if (views->widened) integrator_free(views->widened);
    free(views->widened);
    free(views->instants);
    free(views->integrators);
    outlines_free(&views->outlines);
    free(views->streaks.boxes);
}
