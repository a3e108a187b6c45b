/* Sets a frame up: its views, its film, and the bloom and lens grid that come before its pixels. */
#include "render/frame/frame.h"

#include "base/tasks.h"
#include "render/frame/steady.h"
#include "render/world/clashes.h"
#include "render/world/floor_grain.h"
#include "scene/model/timeline.h"

/* In a smaller picture too few cells are smooth to pay for adaptive shading. */
enum { LEAST_ADAPTIVE_ROWS = 256 };

void frame_free(Frame *frame) {
    frame_views_free(&frame->views);
    bloom_free(&frame->pass.bloom);
    lens_grid_free(&frame->pass.lens_grid);
}

static double frame_in_loop(const marbler_scene *scene, int number) {
    return scene->world.animation_loop ? number % scene_frame_count(scene) : number;
}

static bool is_adaptive(const Frame *frame, Pass kind) {
    const WorldParams *params = &frame->loaded->scene->world;
    const marbler_format format = film_format(params, kind);
    return !frame->is_linear && format.bit_depth == 8 && format.height >= LEAST_ADAPTIVE_ROWS &&
           quality_of(params->film_quality)->adaptive_tolerance > 0;
}

static float smoothness_of(const TraceContext *trace) {
    return (float)(trace->quality->adaptive_tolerance / UINT8_MAX) *
           (float)tolerance_on_floor(&trace->world->floor, trace->light->glow.maps.levels.width,
                                     trace->view->position, 1 / trace->view->focal_length);
}

/* The old views are freed after the new ones are made, so that the assets they share are kept.
 * They are retired first, so after a failure the frame must be set up again before it is rendered.
 */
marbler_status frame_acquire_assets(Frame *frame, int number, marbler_error *error) {
    const LoadedScene *loaded = frame->loaded;
    if (number < 0) return BAD_INPUT(error, "frames count from 0, so there is no frame %d", number);
    lens_grid_free(&frame->pass.lens_grid);
    const FrameViewsSpec spec = {loaded,
                                 frame_in_loop(loaded->scene, number),
                                 is_adaptive(frame, (Pass)loaded->scene->world.film_pass),
                                 frame->least_reflection,
                                 frame->warnings,
                                 frame->is_unaccelerated};
    FrameViews views;
    frame_views_retire(&frame->views);
    const marbler_status status = frame_views_create(&views, &spec, error);
    frame_views_free(status == MARBLER_OK ? &frame->views : &views);
    TRY(status);
    frame->views = views;
    frame->number = number;
    return MARBLER_OK;
}

static double seconds_of(const Frame *frame) {
    const marbler_scene *scene = frame->loaded->scene;
    return seconds_at(scene, frame_in_loop(scene, frame->number));
}

/* Whether every marble keeps its place in the picture. */
static bool do_outlines_stand(const Resolved *resolved) {
    static const ParamIndex FRAMING[] = {PARAM_camera_position, PARAM_camera_target,
                                         PARAM_camera_shift, PARAM_camera_fov};
    for (int i = 0; i < resolved->count; i++) {
        const marbler_scene *scene = resolved->scene;
        const CompactMarble *marble = &resolved->marbles[i];
        const bool is_target =
            vec3_length(vec3_subtract(ball_at(marble, 0).centre, scene->world.camera_target)) == 0;
        const bool orbits = scene->world.camera_orbit != 0 || scene->tracks[PARAM_camera_orbit];
        if (ball_can_move(marble) || (orbits && !is_target)) return false;
    }
    for (size_t i = 0; i < LENGTH_OF(FRAMING); i++) {
        if (resolved->scene->tracks[FRAMING[i]]) return false;
    }
    return true;
}

static SampleSet lens_samples(const Film *film, ViewSet views, int samples) {
    return (SampleSet){views.integrators, film_with_views(film, views.count, samples)};
}

/* Depths and normals mean nothing once they are blended, so each pixel has those of its centre. An
 * edge that moves or is out of focus is blended as light, as a camera would. */
marbler_status frame_choose_pass(Frame *frame, Pass kind, int marble, marbler_error *error) {
    const FrameViews *views = &frame->views;
    RenderPass *pass = &frame->pass;
    WorldParams now;
    world_params_at(&now, frame->loaded->scene, seconds_of(frame));
    const bool is_blended = kind != PASS_DEPTH && kind != PASS_NORMAL;
    Film film = film_of(&now, kind, frame->is_linear);
    MarbleParams first_marble;
    marble_params_at(&first_marble, frame->loaded->resolved.marbles, seconds_of(frame));
    film.hidden = backdrop_color(&now, &first_marble);
    pass->aov = (Aov){kind, marble, has_alpha(&film)};
    const bool has_lens = is_blended && scene_has_lens(frame->loaded->scene);
    pass->film = is_blended && !has_lens
                     ? film_with_views(&film, views->instant_count, now.film_samples)
                     : film;
    pass->sparse = pass->film.samples == pass->film.views
                       ? pass->film
                       : film_with_views(&film, pass->film.views, 1);
    pass->samples_asked = now.film_samples;
    pass->integrators = is_blended ? views->integrators : views->middle;
    pass->smoothness = is_adaptive(frame, kind) ? smoothness_of(&views->middle->trace) : 0;
    pass->blends_light = is_data(kind) || frame->is_linear ||
                         scene_has_lens(frame->loaded->scene) ||
                         (views->instant_count > 1 && !do_outlines_stand(&frame->loaded->resolved));

    lens_grid_free(&pass->lens_grid);
    /* Masks are cheap to trace, and must add up exactly, so they take the last level everywhere. */
    const int first = kind == PASS_MASK ? views->level_count - 1 : 0;
    pass->level_count = has_lens ? views->level_count - first : 0;
    for (int i = 0; i < pass->level_count; i++)
        pass->levels[i] = lens_samples(&film, views->levels[first + i], now.film_samples);
    return pass->level_count > 1 ? sample_lens(pass, views, error) : MARBLER_OK;
}

marbler_status frame_set_up(Frame *frame, int number, marbler_error *error) {
    const WorldParams *params = &frame->loaded->scene->world;
    const Pass kind = (Pass)params->film_pass;
    RenderPass *pass = &frame->pass;
    if (number >= 0) TRY(check_clashes(&frame->loaded->resolved, &number, 1, error));
    TRY(frame_acquire_assets(frame, number, error));
    WorldParams now;
    world_params_at(&now, frame->loaded->scene, seconds_of(frame));
    pass->film = film_of(&now, kind, frame->is_linear);
    TRY(frame_views_finish(&frame->views, bleeds(&pass->film), error));
    pass->middle = frame->views.middle;
    pass->widened = frame->views.widened;
    pass->context = pass->middle->trace.context;
    pass->outlines = &frame->views.outlines;
    pass->streaks = &frame->views.streaks;

    bloom_free(&pass->bloom);
    const bool shows_glow =
        kind == PASS_BEAUTY || kind == PASS_GLOW ||
        (kind != PASS_VOLUME && params->film_layers & (1U << PASS_GLOW | 1U << PASS_BEAUTY));
    if (now.film_bloom > 0 && shows_glow) TRY(render_bloom(pass, &now, error));
    return frame_choose_pass(frame, kind, params->film_marble, error);
}

marbler_status frame_render(const Frame *frame, void *pixels, size_t stride, marbler_error *error) {
    const RenderPass *pass = &frame->pass;
    const marbler_format format = pass->film.format;
    PARALLEL
    for (int top = 0; top < format.height; top += STRIP_ROWS) {
        timer_start(pass->context);
        render_rectangle((uint8_t *)pixels + (size_t)top * stride, stride, pass,
                         (Extent){top, min_int(top + STRIP_ROWS, format.height)},
                         (Extent){0, format.width});
    }
    return context_check(pass->context, error);
}

/* An `auto` backdrop takes its colour from the first cloud's two. */
static bool is_background_keyed(const Resolved *resolved) {
    const marbler_scene *scene = resolved->scene;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->tracks[i] && !marbler_param_is_of_a_marble(scene_param(i))) return true;
    }
    return marble_track(resolved->marbles, PARAM_volume_color_a) ||
           marble_track(resolved->marbles, PARAM_volume_color_b);
}

Extent moving_extent(const Frame *frame, Extent rows) {
    const RenderPass *pass = &frame->pass;
    const marbler_scene *scene = frame->loaded->scene;
    const World *world = pass->middle->trace.world;
    const Extent all = {0, pass->film.format.width};
    if (world->floor.is_on || pass->bloom.amount > 0 || scene_has_lens(scene) ||
        may_be_steady(pass) || (world->scenery.words && scene->world.camera_orbit != 0) ||
        is_background_keyed(&frame->loaded->resolved) ||
        !do_outlines_stand(&frame->loaded->resolved))
        return all;

    Extent moving = {0, 0};
    const Outlines *outlines = pass->outlines;
    for (const Outline *each = outlines->items; each < outlines->items + outlines->count; each++) {
        const Extent near = extent_within(
            (Extent){rows.begin - PIXEL_SUPPORT, rows.end + PIXEL_SUPPORT}, each->box.rows);
        for (int y = near.begin; y < near.end; y++)
            moving = extent_union(moving, each->rows[y - each->box.rows.begin].bleed);
    }
    if (extent_is_empty(moving)) return moving;
    return extent_within((Extent){moving.begin - PIXEL_SUPPORT, moving.end + PIXEL_SUPPORT}, all);
}
