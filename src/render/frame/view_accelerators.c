/* Shares a picture's allowed error out among its marbles and their images in the floor, and asks
 * accel/ for what meets it. */
#include "render/frame/view_accelerators.h"

#include "base/tasks.h"
#include "render/accel/accelerator.h"
#include "render/film/film.h"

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

/* The floor looks up at the room's lamps through glass. They are about this many times as bright as
 * what the camera sees through it. */
#define LAMPS_BEHIND_IMAGE 40

/* A reflection is a *veil* that hides the errors in a dark cloud under it. Smooth glass reflects
 * each part of a room on its own, and the darker parts have about this share of the room's usual
 * radiance. */
#define DARK_SHARE_OF_ROOM 0.25

/* However bright a room is, some part of it has no more radiance than this on the film. */
#define MOST_VEILING_RADIANCE 0.7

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
    return surface->optics.refracts ? DARK_SHARE_OF_ROOM * square((ior - 1) / (ior + 1))
                                    : surface->classic.f0 * (1 - surface->classic.metalness);
}

/* What shows through glass is taken to be the brightest of the room, the backdrop and the lit
 * floor. A picture behind the marble may be white. */
static double usual_light_behind(const TraceContext *trace, double surroundings, double exposure) {
    const Backdrop *backdrop = &trace->world->backdrop;
    const Floor *floor = &trace->world->floor;
    const double of_backdrop =
        backdrop->plate ? 1
                        : square(fmaxf(color_peak(backdrop->centre), color_peak(backdrop->edge)));
    const double of_floor = floor->is_on ? exposure * color_peak(floor->material.albedo) *
                                               color_peak(trace->light->floor.unshadowed)
                                         : 0;
    return fmax(fmax(surroundings, MID_GREY / 4), fmax(of_backdrop, of_floor));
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
        fmin(surroundings, MOST_VEILING_RADIANCE) *
            veiling_reflectance(&world->marbles[marble].surface),
        usual_light_behind(&integrator->trace, surroundings, params->film_exposure),
        rays,
        params->film_tonemap};
}

/* A marble's image in the floor is the marble as the camera's own mirror image sees it, so it can
 * have spokes too. The fainter it is, the coarser they may be. A mirror map has too few rays to
 * repay them. */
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
    const bool is_mapped =
        integrator->mirror_maps && mirror_map_share(&integrator->trace, index) == 1;
    if (is_mapped || vec3_length(from) < MIN_CAMERA_DISTANCE) return accelerator_for(marble);

    const MarbleView image = marble_view_of(view, ball_mirrored_in_floor(marble->ball));
    const MarbleCamera eye = marble_camera_framing(from, image.eye.radius);
    const double area = marble_view_area(&image, view),
                 reflectance = usual_reflectance(&world->floor.material);
    if (area == 0) return accelerator_for(marble);
    Accuracy accuracy = accuracy_of(spec, integrator, params, index, area, fmax(covered, area));
    accuracy.tolerance *= mix(FAINT_IMAGE_ALLOWANCE, FULL_IMAGE_ALLOWANCE, sqrt(reflectance));
    accuracy.gain *= reflectance;
    accuracy.behind *= reflectance * LAMPS_BEHIND_IMAGE;
    return acquire_view_accelerator(&world->leases[index], marble, &eye, accuracy);
}

/* Spokes serve only a mirror that takes one cone for a ray. Each view through a lens sees a mirror
 * image from elsewhere, and has too few rays to repay maps. */
static marbler_status make_room_for_mirror(Integrator *integrator, const FrameViewsSpec *spec,
                                           marbler_error *error) {
    const World *world = integrator->trace.world;
    if (world->floor.material.spread <= WIDEST_SINGLE_CONE) {
        integrator->mirror_accelerators = calloc((size_t)world->count, sizeof(Accelerator));
        if (!integrator->mirror_accelerators) return NO_MEMORY(error);
        integrator->trace.mirror_accelerators = integrator->mirror_accelerators;
    }
    if (scene_has_lens(spec->loaded->scene)) return MARBLER_OK;
    integrator->mirror_maps = calloc((size_t)world->count, sizeof(MirrorMap));
    return integrator->mirror_maps ? MARBLER_OK : NO_MEMORY(error);
}

marbler_status accelerate_view(Integrator *integrator, const FrameViewsSpec *spec,
                               const WorldParams *params, int count, double covered,
                               marbler_error *error) {
    const World *world = integrator->trace.world;
    const View view = integrator->view;
    if (spec->is_unaccelerated) return MARBLER_OK;
    if (has_mirror(&world->floor) && view.position.y > FLOOR_HEIGHT &&
        params->film_pass != PASS_VOLUME)
        TRY(make_room_for_mirror(integrator, spec, error));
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
