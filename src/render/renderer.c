#include "render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/grid_choice.h"

#include <stdlib.h>

/* What the probes must score, in dB. They are few, so this is above what the frames must: 40, 48.
 */
static const double PROBE_PSNR[] = {[QUALITY_DRAFT] = 42, [QUALITY_NORMAL] = 51};

typedef marbler_status Maker(marbler_renderer *renderer, const marbler_scene *scene,
                             marbler_error *error);

static marbler_status make_height(marbler_renderer *renderer, const marbler_scene *scene,
                                  marbler_error *error) {
    return cloud_make_height(&renderer->cloud, scene, renderer->options.isa, error);
}

static marbler_status make_displacement(marbler_renderer *renderer, const marbler_scene *scene,
                                        marbler_error *error) {
    return cloud_make_displacement(&renderer->cloud, scene, renderer->options.isa, error);
}

static marbler_status make_lighting(marbler_renderer *renderer, const marbler_scene *scene,
                                    marbler_error *error) {
    if (renderer->options.pass == PASS_VOLUME) return MARBLER_OK;
    /* Mirror rays fan out least at the ball's centre, by this angle from one sample to the next. */
    const Lens *lens = &renderer->lens;
    const double spread = (2 * lens->distance - 1) / lens->focal_length / sqrt(scene->film_samples);
    const LightingRecipe recipe = {
        .path = *scene->environment_map.chars ? scene->environment_map.chars : NULL,
        .lobe = {.alpha = square(scene->surface_roughness), .detail = spread},
        .wants_scenery = renderer->background == BACKGROUND_ENVIRONMENT};
    return lighting_create(&renderer->lighting, &recipe, renderer->options.isa, error);
}

/* Decoding a file is serial, so the three are made at once. */
static marbler_status make_assets(marbler_renderer *renderer, const marbler_scene *scene,
                                  marbler_error *error) {
    static const struct {
        const char *key;
        Maker *make;
    } ASSETS[] = {{"maps.height", make_height},
                  {"maps.displacement", make_displacement},
                  {"environment.map", make_lighting}};
    marbler_status statuses[LENGTH_OF(ASSETS)];
    marbler_error errors[LENGTH_OF(ASSETS)];
#pragma omp taskloop default(shared) grainsize(1)
    for (size_t i = 0; i < LENGTH_OF(ASSETS); i++) {
        statuses[i] = ASSETS[i].make(renderer, scene, &errors[i]);
    }
    for (size_t i = 0; i < LENGTH_OF(ASSETS); i++) {
        if (statuses[i] == MARBLER_OK) continue;
        error_set(error, "%s: %s", ASSETS[i].key, errors[i].message);
        return statuses[i];
    }
    return MARBLER_OK;
}

static marbler_status plan_march(marbler_renderer *renderer, marbler_error *error) {
    const marbler_options *options = &renderer->options;
    if (options->quality == QUALITY_EXACT) return MARBLER_OK;
    const GridRequest request = {.cloud = &renderer->cloud,
                                 .lens = &renderer->lens,
                                 .motion = &renderer->motion,
                                 .samples = renderer->film.samples,
                                 .psnr = PROBE_PSNR[options->quality]};
    Grid grid;
    TRY(choose_grid(&grid, &request, options->isa, error));
    if (grid.spokes == 0) return MARBLER_OK;
    TRY(spoke_plan_create(&renderer->plan, grid, &renderer->cloud, &renderer->lens, error));
    renderer->tables =
        allocate((size_t)options->threads * table_floats(&renderer->plan), sizeof(float));
    return renderer->tables ? MARBLER_OK : NO_MEMORY(error);
}

static marbler_status make_stopwatches(marbler_renderer *renderer, marbler_error *error) {
    if (!renderer->options.timing) return MARBLER_OK;
    renderer->stopwatches = allocate((size_t)renderer->options.threads, sizeof(Stopwatch));
    if (!renderer->stopwatches) return NO_MEMORY(error);
    for (int i = 0; i < renderer->options.threads; i++) renderer->stopwatches[i] = (Stopwatch){0};
    return MARBLER_OK;
}

static marbler_status set_up(marbler_renderer *renderer, const marbler_scene *scene,
                             const marbler_options *options, marbler_error *error) {
    TRY(options_resolve(&renderer->options, options, error));
    TRY(make_stopwatches(renderer, error));
    renderer->frame_count = scene_frame_count(scene);
    renderer->lens = lens_of(scene);
    renderer->motion = motion_of(scene);
    renderer->cloud = cloud_of(scene);
    renderer->surface = surface_of(scene);
    renderer->background = scene->background_type;
    renderer->gradient = gradient_of(scene);
    film_init(&renderer->film, scene, renderer->options.pass);

    marbler_status status = MARBLER_OK;
#pragma omp parallel num_threads(renderer->options.threads)
#pragma omp single
    {
        status = make_assets(renderer, scene, error);
        if (status == MARBLER_OK) status = plan_march(renderer, error);
    }
    renderer_write_report(renderer);
    return status;
}

marbler_status marbler_renderer_create(const marbler_scene *scene, const marbler_options *options,
                                       marbler_renderer **renderer, marbler_error *error) {
    *renderer = calloc(1, sizeof **renderer);
    if (!*renderer) return NO_MEMORY(error);
    const marbler_status status = set_up(*renderer, scene, options, error);
    if (status != MARBLER_OK) {
        marbler_renderer_destroy(*renderer);
        *renderer = NULL;
    }
    return status;
}

void marbler_renderer_destroy(marbler_renderer *renderer) {
    if (!renderer) return;
    cloud_free(&renderer->cloud);
    spoke_plan_free(&renderer->plan);
    free(renderer->tables);
    free(renderer->stopwatches);
    lighting_free(&renderer->lighting);
    free(renderer);
}

marbler_format marbler_renderer_format(const marbler_renderer *renderer) {
    return renderer->film.format;
}
