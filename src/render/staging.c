#include "render/staging.h"

#include "base/tasks.h"
#include "render/film/film.h"
#include "render/motion.h"
#include "scene/model/timeline.h"

#include <stdlib.h>

/* What each quality aims at. The aims, in dB, are above the promise of 40 and 48 because they are
 * met by estimates, and because the lattice adds its own error. */
static const struct {
    double frame_psnr;  /* of the spoke march, over the whole picture */
    double marble_psnr; /* over a marble, however small it is */
    Paces paces;
    int least_samples; /* that are spread over the lens; fewer are left to the blur */
    int least_points;  /* on the lens, if they are */
} AIMS[] = {[QUALITY_DRAFT] = {43, 36, {{32, 12}, {16, 7}}, MAX_SAMPLES, 1},
            [QUALITY_NORMAL] = {50.5, 42, {{128, 0}, {32, 15}}, 8, 1},
            [QUALITY_EXACT] = {INFINITY, INFINITY, {{0, 0}, {0, 0}}, 1, 64}};

/* With no lattice, the march may have its share of the error too. */
#define WITHOUT_LATTICE 1.25

/* Marbles that show in one another take part of it. */
#define AMONG_OTHERS 0.5

/* Data has rare hard edges, which estimates miss. */
#define DATA_MARGIN 0.9

/* `covered` is the area of all marbles. The volume pass is data, and is judged on a marble alone.
 */
static Accuracy accuracy_of(const StagingSpec *spec, const WorldParams *params,
                            const Surface *surface, double rays, double covered) {
    const double whole = pow(10, -AIMS[params->film_quality].frame_psnr / 10);
    if (params->film_pass == PASS_VOLUME) return (Accuracy){whole * DATA_MARGIN, 0, rays};
    const double share = fmin(covered / params->film_size.width / params->film_size.height, 1);
    const double own = (spec->has_lattice ? 1 : WITHOUT_LATTICE) *
                       (spec->loaded->resolved.count > 1 ? AMONG_OTHERS : 1);
    return (Accuracy){
        fmin(own * whole / share, pow(10, -AIMS[params->film_quality].marble_psnr / 10)),
        fmax(params->film_exposure * (surface->lit_gain + surface->own_gain), 1e-3), rays};
}

static marbler_status take_view(Integrator *integrator, const World *world, View view,
                                const StagingSpec *spec, const WorldParams *params, int views,
                                marbler_error *error) {
    TRY(integrator_create(integrator, world, view, &spec->loaded->lease.cache->context, error));
    integrator->paces = AIMS[params->film_quality].paces;
    double covered = 0;
    for (int i = 0; i < world->count; i++) covered += sight_area(&integrator->sights[i], &view);
    PARALLEL_IF(world->count > 1)
    for (int i = 0; i < world->count; i++) {
        Sight *sight = &integrator->sights[i];
        const double rays = sight_area(sight, &view) * divide_up(params->film_samples, views);
        if (rays > 0)
            sight->shortcut =
                take_shortcut(&world->leases[i], &world->marbles[i], &sight->silhouette,
                              accuracy_of(spec, params, &world->marbles[i].surface, rays, covered));
    }
    return world_check(world, error);
}

static marbler_status take_instant(Staging *staging, int index, const StagingSpec *spec,
                                   double seconds, marbler_error *error) {
    Instant *instant = &staging->instants[index];
    marbler_scene now;
    scene_at(&now, spec->loaded->scene, seconds);
    instant->view = view_of(&now.world, camera_at(spec->loaded->scene, seconds));
    instant->lens = lens_of(&now.world);
    const WorldSpec world = {spec->loaded,           seconds,
                             instant->view.position, instant->view.footprint,
                             spec->least_reflection, index == 0 ? spec->warnings : NULL};
    TRY(world_create(&instant->world, &world, error));

    const bool has_lens = staging->lens_points > 1;
    for (int i = index; i < staging->views; i += staging->instant_count)
        TRY(take_view(&staging->integrators[i], &instant->world,
                      has_lens ? view_through(&instant->view, instant->lens, i, staging->views)
                               : instant->view,
                      spec, &now.world, staging->views, error));
    if (!has_lens || index != staging->instant_count / 2) return MARBLER_OK;
    return take_view(staging->middle, &instant->world, instant->view, spec, &now.world,
                     staging->views, error);
}

/* They are even in number, and the same for each instant. */
static int count_lens_points(const marbler_scene *scene, int instants) {
    const WorldParams *world = &scene->world;
    const int samples = world->film_samples, group = instants % 2 ? 2 * instants : instants;
    if (!scene_has_lens(scene) || samples < AIMS[world->film_quality].least_samples) return 1;
    return group *
           divide_up(clamp_int(samples, AIMS[world->film_quality].least_points, MAX_LENS_POINTS),
                     group);
}

/* The shutter opens and closes equally far from the frame's own time. */
marbler_status staging_create(Staging *staging, const StagingSpec *spec, marbler_error *error) {
    const marbler_scene *scene = spec->loaded->scene;
    const double shutter = scene->world.animation_shutter;
    const int instants = shutter > 0 ? scene->world.animation_shutter_samples : 1,
              points = count_lens_points(scene, instants), views = max_int(instants, points);
    *staging =
        (Staging){calloc((size_t)instants, sizeof(Instant)), instants,
                  calloc((size_t)views + 1, sizeof(Integrator)), views, .lens_points = points};
    if (!staging->instants || !staging->integrators) return NO_MEMORY(error);
    staging->middle = &staging->integrators[points > 1 ? views : instants / 2];
    for (int i = 0; i < instants; i++) {
        TRY(context_check(&spec->loaded->lease.cache->context, error));
        const double offset = shutter * ((i + 0.5) / instants - 0.5);
        TRY(take_instant(staging, i, spec, seconds_at(scene, spec->frame + offset), error));
    }
    return MARBLER_OK;
}

marbler_status staging_finish(Staging *staging, bool bleeds, marbler_error *error) {
    const int views = staging->views + (staging->lens_points > 1);
    for (Instant *each = staging->instants; each < staging->instants + staging->instant_count;
         each++) {
        if (each->world.stage.floor.reflection == 0 || each->view.position.y <= -1) continue;
        TRY(mirror_create(&each->mirror, &each->world, &each->view, staging->middle->context,
                          error));
        for (int i = 0; i < views && each->mirror.count > 0; i++) {
            if (staging->integrators[i].world == &each->world)
                staging->integrators[i].mirror = &each->mirror;
        }
    }
    return outlines_create(&staging->outlines, staging->integrators, views, bleeds, error);
}

void staging_free(Staging *staging) {
    for (int i = 0; staging->instants && i < staging->instant_count; i++) {
        world_free(&staging->instants[i].world);
        mirror_free(&staging->instants[i].mirror);
    }
    for (int i = 0; staging->integrators && i <= staging->views; i++)
        integrator_free(&staging->integrators[i]);
    free(staging->instants);
    free(staging->integrators);
    outlines_free(&staging->outlines);
}
