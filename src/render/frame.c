#include "render/frame.h"

#include "base/tasks.h"
#include "render/clashes.h"
#include "scene/model/timeline.h"

/* How far the lattice may bend, in 8-bit codes. */
static const double SMOOTHNESS[] = {
    [QUALITY_DRAFT] = 20, [QUALITY_NORMAL] = 9, [QUALITY_EXACT] = 0};

/* In a smaller picture too few cells are smooth to pay for a lattice. */
enum { LEAST_LATTICE_ROWS = 256 };

void frame_free(Frame *frame) {
    staging_free(&frame->staging);
    bloom_free(&frame->shot.bloom);
    defocus_free(&frame->shot.defocus);
}

static double frame_in_loop(const marbler_scene *scene, int number) {
    return scene->world.animation_loop ? number % scene_frame_count(scene) : number;
}

static float smoothness_of(const Frame *frame, Pass pass) {
    const marbler_scene *scene = frame->loaded->scene;
    const marbler_format format = film_format(scene, pass);
    const bool has_lattice = !frame->is_linear && format.bit_depth == 8 &&
                             format.height >= LEAST_LATTICE_ROWS && !scene_has_lens(scene);
    return has_lattice ? (float)(SMOOTHNESS[scene->world.film_quality] / UINT8_MAX) : 0;
}

/* The old staging goes only after the new one is made, so that the assets they share are kept. */
marbler_status frame_take_assets(Frame *frame, int number, marbler_error *error) {
    const LoadedScene *loaded = frame->loaded;
    if (number < 0) return BAD_INPUT(error, "frames count from 0, so there is no frame %d", number);
    defocus_free(&frame->shot.defocus);
    const StagingSpec spec = {loaded, frame_in_loop(loaded->scene, number),
                              smoothness_of(frame, (Pass)loaded->scene->world.film_pass) > 0,
                              frame->least_reflection, frame->warnings};
    Staging staging;
    const marbler_status status = staging_create(&staging, &spec, error);
    staging_free(status == MARBLER_OK ? &frame->staging : &staging);
    TRY(status);
    frame->staging = staging;
    frame->number = number;
    return MARBLER_OK;
}

static void scene_now(marbler_scene *now, const Frame *frame) {
    const marbler_scene *scene = frame->loaded->scene;
    scene_at(now, scene, seconds_at(scene, frame_in_loop(scene, frame->number)));
}

/* Whether every marble keeps its place in the picture. */
static bool do_outlines_stand(const Resolved *resolved) {
    static const ParamIndex FRAMING[] = {PARAM_camera_position, PARAM_camera_target,
                                         PARAM_camera_shift, PARAM_camera_fov};
    for (int i = 0; i < resolved->count; i++) {
        const marbler_scene *scene = resolved->marbles[i];
        const bool is_target =
            vec3_length(vec3_subtract(scene->marble.position, scene->world.camera_target)) == 0;
        const bool orbits = scene->world.camera_orbit != 0 || scene->tracks[PARAM_camera_orbit];
        if (ball_is_keyed(scene) || (orbits && !is_target)) return false;
    }
    for (size_t i = 0; i < LENGTH_OF(FRAMING); i++) {
        if (resolved->scene->tracks[FRAMING[i]]) return false;
    }
    return true;
}

/* Depths and normals mean nothing once they are blended, so each pixel has those of its centre. An
 * edge that moves or is out of focus is blended as light, as a camera would. */
marbler_status frame_choose_pass(Frame *frame, Pass pass, int marble, marbler_error *error) {
    const Staging *staging = &frame->staging;
    Shot *shot = &frame->shot;
    marbler_scene now;
    scene_now(&now, frame);
    const bool is_blended = pass != PASS_DEPTH && pass != PASS_NORMAL;
    Film film = film_of(&now, pass, frame->is_linear);
    film.hidden = backdrop_color(&now);
    shot->aov = (Aov){pass, marble, has_alpha(&film)};
    shot->film = is_blended ? film_with_views(&film, staging->views, now.world.film_samples) : film;
    shot->sparse = film_with_views(&film, shot->film.views, 1);
    shot->integrators = is_blended ? staging->integrators : staging->middle;
    shot->smoothness = smoothness_of(frame, pass);
    shot->blends_light = is_data(pass) || frame->is_linear ||
                         scene_has_lens(frame->loaded->scene) ||
                         (staging->views > 1 && !do_outlines_stand(&frame->loaded->resolved));

    defocus_free(&shot->defocus);
    if (!is_blended || !scene_has_lens(&now) || now.world.camera_aperture == 0) return MARBLER_OK;
    return shoot_defocused(shot, lens_part(lens_of(&now.world), staging->lens_points), error);
}

marbler_status frame_set_up(Frame *frame, int number, marbler_error *error) {
    const WorldParams *params = &frame->loaded->scene->world;
    const Pass pass = (Pass)params->film_pass;
    Shot *shot = &frame->shot;
    if (number >= 0) TRY(check_clashes(&frame->loaded->resolved, &number, 1, error));
    TRY(frame_take_assets(frame, number, error));
    marbler_scene now;
    scene_now(&now, frame);
    shot->film = film_of(&now, pass, frame->is_linear);
    TRY(staging_finish(&frame->staging, bleeds(&shot->film), error));
    shot->middle = frame->staging.middle;
    shot->context = shot->middle->context;
    shot->outlines = &frame->staging.outlines;

    bloom_free(&shot->bloom);
    const bool shows_glow =
        pass == PASS_BEAUTY || pass == PASS_GLOW ||
        (pass != PASS_VOLUME && params->film_layers & (1U << PASS_GLOW | 1U << PASS_BEAUTY));
    if (now.world.film_bloom > 0 && shows_glow) TRY(shoot_bloom(shot, &now.world, error));
    return frame_choose_pass(frame, pass, params->film_marble, error);
}

marbler_status frame_paint(const Frame *frame, void *pixels, size_t stride, marbler_error *error) {
    const Shot *shot = &frame->shot;
    const marbler_format format = shot->film.format;
    PARALLEL
    for (int top = 0; top < format.height; top += STRIP_ROWS) {
        timer_start(shot->context);
        paint_rectangle((uint8_t *)pixels + (size_t)top * stride, stride, shot,
                        (Extent){top, min_int(top + STRIP_ROWS, format.height)},
                        (Extent){0, format.width});
    }
    return context_check(shot->context, error);
}

/* An `auto` backdrop takes its colour from the first cloud's two. */
static bool is_stage_keyed(const marbler_scene *scene) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->tracks[i] && !marbler_param_is_of_a_marble(scene_param(i))) return true;
    }
    return scene->tracks[PARAM_volume_color_a] || scene->tracks[PARAM_volume_color_b];
}

Extent moving_extent(const Frame *frame, Extent rows) {
    const Shot *shot = &frame->shot;
    const marbler_scene *scene = frame->loaded->scene;
    const Stage *stage = &shot->middle->world->stage;
    const Extent all = {0, shot->film.format.width};
    if (stage->floor.is_on || shot->bloom.amount > 0 || scene_has_lens(scene) ||
        (stage->scenery.words && scene->world.camera_orbit != 0) || is_stage_keyed(scene) ||
        !do_outlines_stand(&frame->loaded->resolved))
        return all;

    Extent moving = {0, 0};
    const Outlines *outlines = shot->outlines;
    for (const Outline *each = outlines->items; each < outlines->items + outlines->count; each++) {
        const Extent near = extent_within(
            (Extent){rows.begin - PAINT_REACH, rows.end + PAINT_REACH}, each->box.rows);
        for (int y = near.begin; y < near.end; y++)
            moving = extent_union(moving, each->rows[y - each->box.rows.begin].bleed);
    }
    if (extent_is_empty(moving)) return moving;
    return extent_within((Extent){moving.begin - PAINT_REACH, moving.end + PAINT_REACH}, all);
}
