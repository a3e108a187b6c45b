/* The public marbler_renderer: its creation, changes of scene, rendering into memory, cancelling
 * and reports. Each call starts the team of threads and hands the work to frame.c. */
#include "render/frame/renderer.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "render/accel/spokes/spokes.h"
#include "render/world/clashes.h"

#include <stdlib.h>

/* Each new roughness prefilters the environment again. While a slider moves,
 * marbler_renderer_nudge() keeps that quick by resolving no finer angle than this. */
#define NUDGED_REFLECTION_ANGLE (2 * PI / 512)

static const char *const TIMER_NAMES[TIMER_COUNT] = {
    [TIMER_TABLES] = "tables",     [TIMER_MARCH] = "march", [TIMER_RAYS] = "rays",
    [TIMER_RESAMPLE] = "resample", [TIMER_SHADE] = "shade", [TIMER_FILM] = "film",
    [TIMER_LIGHT] = "light",       [TIMER_BLOOM] = "bloom", [TIMER_PNG] = "png",
    [TIMER_WRITE] = "write"};

/* The steps and the grid in a report are those of the first marble. */
static marbler_report report_of(const marbler_options *options, const Frame *frame) {
    const marbler_scene *scene = frame->loaded->scene;
    const PolarImage *image = frame->views.integrators->marbles->accelerator.polar_image;
    const int *iterations = marble_field(frame->loaded->resolved.marbles, PARAM_volume_iterations);
    const Grid grid = image ? image->grid : (Grid){0};
    return (marbler_report){.quality =
                                scene_param(PARAM_film_quality)->choices[scene->world.film_quality],
                            .isa = isa_name(options->isa),
                            .threads = options->threads,
                            .iterations = *iterations,
                            .spokes = grid.spokes,
                            .rings = grid.rings,
                            .angles = grid.angles,
                            .slices = grid.slices};
}

/* Loads and checks a scene, and makes the assets of frame 0, so that errors and warnings come
 * before any frame is rendered. */
static marbler_status load(LoadedScene *loaded, Frame *frame, const marbler_scene *scene,
                           Cache *cache, double least_reflection, marbler_error *error) {
    TRY(loaded_scene_create(loaded, scene, cache, error));
    TRY(check_keyed_clashes(&loaded->resolved, error));
    TRY(check_clashes(&loaded->resolved, &(int){0}, 1, error));
    frame->loaded = loaded;
    frame->least_reflection = least_reflection;
    frame->warnings = &loaded->warnings;
    TRY(frame_acquire_assets(frame, 0, error));
    frame->warnings = NULL;
    return MARBLER_OK;
}

static void unload(LoadedScene *loaded, Frame *frame) {
    frame_free(frame);
    if (loaded) loaded_scene_free(loaded);
    free(loaded);
}

/* The new scene is loaded before the old one is freed, so the assets that they share stay in the
 * cache. After a failure the renderer keeps the old scene. */
static marbler_status change_scene(marbler_renderer *renderer, const marbler_scene *scene,
                                   double least_reflection, marbler_error *error) {
    LoadedScene *loaded = calloc(1, sizeof *loaded);
    if (!loaded) return NO_MEMORY(error);

    /* A cancellation from before this call is meant for a render, so it is kept for the next. */
    atomic_bool *is_cancelled = &renderer->cache.context.is_cancelled;
    const bool was_pending = atomic_exchange(is_cancelled, false);
    Frame frame = {0};
    marbler_status status = MARBLER_OK;
    IN_TEAM(renderer->options.threads)
    status = load(loaded, &frame, scene, &renderer->cache, least_reflection, error);
    status = renderer_end_call(renderer, status, error);
    if (was_pending) *is_cancelled = true;

    if (status != MARBLER_OK) {
        unload(loaded, &frame);
        return status;
    }
    unload(renderer->loaded, &renderer->frame);
    renderer->loaded = loaded;
    renderer->frame = frame;
    renderer->report = report_of(&renderer->options, &frame);
    return MARBLER_OK;
}

marbler_status marbler_renderer_update(marbler_renderer *renderer, const marbler_scene *scene,
                                       marbler_error *error) {
    NOT_NULL(error, renderer, scene);
    return change_scene(renderer, scene, 0, error);
}

marbler_status marbler_renderer_nudge(marbler_renderer *renderer, const marbler_scene *scene,
                                      marbler_error *error) {
    NOT_NULL(error, renderer, scene);
    const bool is_new = scene->marble.surface_roughness !=
                        renderer->loaded->resolved.scene->marble.surface_roughness;
    return change_scene(renderer, scene,
                        is_new ? NUDGED_REFLECTION_ANGLE : renderer->frame.least_reflection, error);
}

static marbler_status set_up(marbler_renderer *renderer, const marbler_scene *scene,
                             const marbler_options *options, marbler_error *error) {
    Context *context = &renderer->cache.context;
    pthread_mutex_init(&renderer->cache.lock, NULL);
    TRY(options_resolve(&renderer->options, options, error));
    context->isa = renderer->options.isa;
    if (renderer->options.timing) {
        context->stopwatches = allocate((size_t)renderer->options.threads, sizeof(Stopwatch));
        if (!context->stopwatches) return NO_MEMORY(error);
        for (int i = 0; i < renderer->options.threads; i++)
            context->stopwatches[i] = (Stopwatch){0};
    }
    return marbler_renderer_update(renderer, scene, error);
}

marbler_status marbler_renderer_create(const marbler_scene *scene, const marbler_options *options,
                                       marbler_renderer **renderer, marbler_error *error) {
    NOT_NULL(error, scene, renderer);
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
    unload(renderer->loaded, &renderer->frame);
    pthread_mutex_destroy(&renderer->cache.lock);
    free(renderer->cache.context.stopwatches);
    free(renderer);
}

static marbler_status render(marbler_renderer *renderer, int frame, bool is_linear, void *pixels,
                             size_t stride, marbler_error *error) {
    marbler_format format = marbler_renderer_format(renderer);
    if (is_linear) format.bit_depth = 32;
    if (stride < row_bytes(format))
        return BAD_INPUT(error, "a row takes %zu bytes, but the stride is %zu", row_bytes(format),
                         stride);

    TRY(resolved_reach_frame(&renderer->loaded->resolved, frame, error));
    marbler_status status = MARBLER_OK;
    renderer->frame.is_linear = is_linear;
    IN_TEAM(renderer->options.threads) {
        status = frame_set_up(&renderer->frame, frame, error);
        if (status == MARBLER_OK) status = frame_render(&renderer->frame, pixels, stride, error);
    }
    return renderer_end_call(renderer, status, error);
}

marbler_status marbler_render(marbler_renderer *renderer, int frame, void *pixels, size_t stride,
                              marbler_error *error) {
    NOT_NULL(error, renderer, pixels);
    return render(renderer, frame, false, pixels, stride, error);
}

marbler_status marbler_render_linear(marbler_renderer *renderer, int frame, float *pixels,
                                     size_t stride, marbler_error *error) {
    NOT_NULL(error, renderer, pixels);
    return render(renderer, frame, true, pixels, stride, error);
}

void marbler_renderer_cancel(marbler_renderer *renderer) {
    if (renderer) renderer->cache.context.is_cancelled = true;
}

marbler_status renderer_end_call(marbler_renderer *renderer, marbler_status status,
                                 marbler_error *error) {
    /* A signal that cancels may also break a pipe. The call then reports the cancellation, which
     * is the cause, in place of its own error. */
    const bool was_cancelled =
        status != MARBLER_OK && atomic_exchange(&renderer->cache.context.is_cancelled, false);
    return was_cancelled ? CANCELLED(error) : status;
}

marbler_format marbler_renderer_format(const marbler_renderer *renderer) {
    const marbler_scene *scene = renderer->loaded->scene;
    return film_format(&scene->world, (Pass)scene->world.film_pass);
}

int marbler_renderer_frame_count(const marbler_renderer *renderer) {
    return scene_frame_count(renderer->loaded->scene);
}

const marbler_report *marbler_renderer_report(const marbler_renderer *renderer) {
    return &renderer->report;
}

const char *marbler_renderer_warning(const marbler_renderer *renderer, size_t index) {
    const Warnings *warnings = &renderer->loaded->warnings;
    return index < (size_t)warnings->count ? warnings->messages[index] : NULL;
}

const char *marbler_stage_name(size_t stage) {
    return stage < TIMER_COUNT ? TIMER_NAMES[stage] : NULL;
}

double marbler_stage_seconds(const marbler_renderer *renderer, size_t stage) {
    const Stopwatch *stopwatches = renderer->cache.context.stopwatches;
    double seconds = 0;
    for (int i = 0; stopwatches && stage < TIMER_COUNT && i < renderer->options.threads; i++)
        seconds += stopwatches[i].seconds[stage];
    return seconds;
}
