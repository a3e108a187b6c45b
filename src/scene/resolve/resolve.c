/* The steps that make a scene ready to render. scene_resolve() gives their order. */
#include "scene/resolve/resolve.h"

#include "base/error.h"
#include "base/path.h"
#include "scene/model/input_files.h"
#include "scene/model/light_list.h"
#include "scene/model/marble_list.h"
#include "scene/model/portrait.h"
#include "scene/model/timeline.h"
#include "scene/resolve/movement.h"
#include "scene/seed/hidden_seed.h"
#include "scene/seed/palette.h"
#include "scene/seed/toybox.h"
#include "scene/tables/csv.h"
#include "scene/values/value.h"

#include <stdio.h>
#include <stdlib.h>

/* A sound's track goes on after the sound, while its level falls. A loop may close in that time. */
static marbler_status read_sound(Track **track, const marbler_scene *scene,
                                 const TrackSource *source, marbler_error *error) {
    double length = INFINITY;
    if (scene->world.animation_loop)
        TRY(sound_cache_length(scene->sounds, &length, source->path.chars, error));
    TRY(sound_cache_track(scene->sounds, track, source, error));
    (*track)->tail = greater((*track)->keyframes[(*track)->count - 1].seconds - length, 0);
    return MARBLER_OK;
}

static marbler_status read_csv(Track **track, const marbler_scene *scene, int index,
                               Warnings *warnings, marbler_error *error) {
    const TrackSource *source = &scene->tracks[index]->source;
    char *text = NULL;
    marbler_status status = marbler_read_text(source->path.chars, &text, error);
    if (status == MARBLER_OK)
        status = track_from_csv(track, source, text, scene_param(index), scene->world.animation_fps,
                                warnings, error);
    free(text);
    return status;
}

static marbler_status check_keyframes(const Track *track, int index, marbler_error *error) {
    for (int i = 0; i < track->count; i++)
        TRY(check_light_value(scene_param(index), track->keyframes[i].value, error));
    return MARBLER_OK;
}

marbler_status scene_read_track(marbler_scene *scene, int index, Warnings *warnings,
                                marbler_error *error) {
    if (!scene->tracks[index] || scene->tracks[index]->count > 0) return MARBLER_OK;
    const TrackSource *source = &scene->tracks[index]->source;
    Track *track = NULL;
    const marbler_status status = source->is_sound
                                      ? read_sound(&track, scene, source, error)
                                      : read_csv(&track, scene, index, warnings, error);
    if (status != MARBLER_OK) {
        const Path blame = scene_blame(scene, scene_param(index));
        error_prefix(error, "%s: ", blame.chars);
        return status;
    }
    scene_replace_track(scene, scene_param(index), track);
    return check_keyframes(track, index, error);
}

static marbler_status read_tracks(marbler_scene *scene, Warnings *warnings, marbler_error *error) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->tracks[i] && scene_uses(scene, scene_param(i)))
            TRY(scene_read_track(scene, i, warnings, error));
    }
    return MARBLER_OK;
}

/* Stamps the file that a key names, and drops its keyframes if the key is not in use. */
static marbler_status settle_key(marbler_scene *scene, int index, marbler_error *error) {
    const Param *param = scene_param(index);
    TRY(input_check_name(scene, param, error));
    if (scene_file(scene, param)) {
        Source *image = (Source *)((char *)scene + param->offset);
        image->stamp = file_stamp(image->path.chars);
    }
    if (scene->tracks[index] && !scene_uses(scene, param)) scene->tracks[index] = NULL;
    return MARBLER_OK;
}

static marbler_status settle_marble(marbler_scene *whole, marbler_error *error) {
    whole->marble.toybox = false; /* a frame stores the marble that was chosen */
    scene_apply_overrides(whole);
    if (whole->marble.volume_palette == PALETTE_SEED) choose_palette(whole);
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (marbler_param_is_of_a_marble(scene_param(i))) TRY(settle_key(whole, i, error));
    }
    return MARBLER_OK;
}

static marbler_status settle_marbles(Resolved *resolved, marbler_error *error) {
    if (!resolved_has_many(resolved)) return settle_marble(resolved->scene, error);
    for (int i = 0; i < resolved->count; i++) {
        marbler_scene whole;
        marble_expand(&whole, &resolved->marbles[i]);
        TRY(settle_marble(&whole, error));
        TRY(marble_compact(&resolved->marbles[i], &whole, error));
    }
    return MARBLER_OK;
}

static marbler_status settle_world(marbler_scene *scene, marbler_error *error) {
    scene_apply_overrides(scene);
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!marbler_param_is_of_a_marble(scene_param(i))) TRY(settle_key(scene, i, error));
    }
    return MARBLER_OK;
}

static marbler_status check_counts(const marbler_scene *scene, marbler_error *error) {
    const int count = scene_marble_count(scene);
    const WorldParams *world = &scene->world;
    if (count > MAX_MARBLES)
        return BAD_INPUT(error,
                         "scatter.count: with those listed, %d marbles are past the limit of %d",
                         count, MAX_MARBLES);
    if (world->background_type == BACKGROUND_IMAGE && world->background_image.keyword != FROM_FILE)
        return BAD_INPUT(error, "background.type is image, but background.image names no file");
    return input_files_of(scene).count < MAX_INPUT_FILES
               ? MARBLER_OK
               : BAD_INPUT(error, "a scene names fewer than %d files", MAX_INPUT_FILES);
}

/* The length of animation.audio, or 0 if there is none. */
static marbler_status time_sound(double *seconds, const marbler_scene *scene,
                                 marbler_error *error) {
    const Param *param = scene_param(PARAM_animation_audio);
    const Source *sound = scene_file(scene, param);
    *seconds = 0;
    if (!sound) return MARBLER_OK;
    const marbler_status status =
        sound_cache_length(scene->sounds, seconds, sound->path.chars, error);
    if (status != MARBLER_OK) error_prefix(error, "%s: ", scene_blame(scene, param).chars);
    return status;
}

marbler_status marbler_scene_keep_sounds(marbler_scene *scene, marbler_error *error) {
    NOT_NULL(error, scene);
    marbler_scene scratch = *scene;
    marbler_status status = time_sound(&(double){0}, scene, error);
    for (int i = 0; status == MARBLER_OK && i < PARAM_COUNT; i++) {
        const Track *track = scene->tracks[i];
        if (track && track->source.is_sound && scene_uses(scene, scene_param(i)))
            status = scene_read_track(&scratch, i, &(Warnings){0}, error);
    }
    scene_discard(&scratch, scene);
    return status;
}

/* The sound, or else the table of tracks, sets the duration unless the user did. A built-in scene's
 * was not chosen for them. The table's last row gets a frame, except in a loop. */
static marbler_status fit_duration(marbler_scene *scene, const Motion *table,
                                   marbler_error *error) {
    const double fps = scene->world.animation_fps;
    double seconds = 0;
    TRY(time_sound(&seconds, scene, error));
    if (seconds == 0 && table)
        seconds = lesser((floor(table->end * fps + 0.01) + !scene->world.animation_loop) / fps,
                         scene_param(PARAM_animation_duration)->max);
    if (seconds > 0 && scene->set_by[PARAM_animation_duration] < SET_EARLIER)
        scene->world.animation_duration = seconds;
    return MARBLER_OK;
}

marbler_status resolved_keep_marble(Resolved *resolved, int index, marbler_scene *whole,
                                    marbler_status status, marbler_error *error) {
    if (status == MARBLER_OK && is_toy(whole)) status = choose_toy(whole, error);
    resolved->scene->owned = whole->owned;
    TRY(status);
    return marble_compact(&resolved->marbles[index], whole, error);
}

/* The scene's seed has been hidden by now, so it is short. */
void number_seed(marbler_scene *marble, int number) {
    char *seed = marble->marble.seed.chars;
    snprintf(seed + strlen(seed), MAX_TEXT - strlen(seed), "/%d", number);
}

static marbler_status create_marbles(Resolved *resolved, Warnings *warnings, marbler_error *error) {
    const marbler_scene *scene = resolved->scene;
    Casting casting;
    TRY(cast_marbles(&casting, scene, resolved->tabled, warnings, error));
    if (scene->world.film_pass == PASS_MASK && scene->world.film_marble >= casting.count)
        return BAD_INPUT(error,
                         "film.marble: there is no marble %d; the scene has %d, counted from 0",
                         scene->world.film_marble, casting.count);
    resolved->marbles = calloc((size_t)casting.count, sizeof(CompactMarble));
    if (!resolved->marbles) return NO_MEMORY(error);
    resolved->count = casting.count;
    for (int i = 0; i < resolved->count; i++)
        resolved->marbles[i] = (CompactMarble){scene, i < scene->world.marbles ? i : UNLISTED,
                                               .trajectory = casting.trajectories[i]};
    return MARBLER_OK;
}

static marbler_status part_marbles(Resolved *resolved, Warnings *warnings, marbler_error *error) {
    marbler_scene *scene = resolved->scene;
    if (!resolved_has_many(resolved)) return is_toy(scene) ? choose_toy(scene, error) : MARBLER_OK;

    for (int i = 0; i < scene->world.marbles; i++) {
        marbler_scene whole;
        scene_of_item(&whole, scene, i);
        TRY(resolved_keep_marble(resolved, i, &whole, read_tracks(&whole, warnings, error), error));
    }
    return scene->world.scatter ? scatter_marbles(resolved, scene->world.marbles, error)
                                : MARBLER_OK;
}

static void add_warnings_of(Warnings *warnings, const Motion *motion) {
    for (int i = 0; motion && i < motion->warnings.count; i++)
        warnings_add(warnings, "%s", motion->warnings.messages[i]);
}

marbler_status scene_resolve_patiently(Resolved *resolved, const marbler_scene *scene,
                                       Patience patience, Warnings *warnings,
                                       marbler_error *error) {
    *resolved = (Resolved){0};
    warnings->count = 0;
    TRY(check_counts(scene, error));
    TRY(marbler_scene_copy(scene, &resolved->scene, error));
    scene_warn_of_seeds(scene, warnings);
    TRY(scene_hide_seeds(resolved->scene, error));
    TRY(read_tracks_table(&resolved->tabled, scene, error));
    TRY(create_marbles(resolved, warnings, error));
    TRY(fit_duration(resolved->scene, resolved->tabled, error));
    TRY(read_tracks(resolved->scene, warnings, error));
    TRY(portrait_resolve(resolved->scene, error));
    TRY(part_marbles(resolved, warnings, error));
    TRY(follow_tracks(resolved, error));
    TRY(find_followed(resolved, error));
    TRY(simulate_marbles(resolved, patience, error));
    add_warnings_of(warnings, resolved->tabled);
    add_warnings_of(warnings, resolved->simulated);
    scene_warn(resolved, warnings);
    TRY(settle_marbles(resolved, error));
    return settle_world(resolved->scene, error);
}

marbler_status scene_resolve(Resolved *resolved, const marbler_scene *scene, Warnings *warnings,
                             marbler_error *error) {
    return scene_resolve_patiently(resolved, scene, (Patience){0}, warnings, error);
}

bool resolved_has_many(const Resolved *resolved) {
    return scene_has_many(resolved->scene) || resolved->count > 1;
}

MarbleName marble_name(const Resolved *resolved, int marble) {
    const int listed = resolved->scene->world.marbles;
    const Trajectory *trajectory = resolved->marbles[marble].trajectory;
    MarbleName name = {"the marble"};
    if (marble < listed) {
        snprintf(name.chars, sizeof name.chars, "marbles.%d", marble);
    } else if (trajectory && *trajectory->name) {
        snprintf(name.chars, sizeof name.chars, "the table's marble '%s'", trajectory->name);
    } else if (resolved_has_many(resolved)) {
        snprintf(name.chars, sizeof name.chars, "scattered marble %d", marble - listed);
    }
    return name;
}

/* Places are typed with few digits, so a small marble may touch a huge one by a little more. */
bool balls_clash(Ball a, Ball b) {
    const double allowed =
        greater(1.0001 * MOST_SINKING * lesser(a.radius, b.radius), 1e-3 * (a.radius + b.radius));
    const Vec3 way = vec3_subtract(a.centre, b.centre);
    return vec3_dot(way, way) < square(a.radius + b.radius - allowed);
}

void resolved_free(Resolved *resolved) {
    for (int i = 0; i < resolved->count; i++) marble_free(&resolved->marbles[i]);
    motion_release(resolved->tabled);
    motion_release(resolved->rolled);
    motion_release(resolved->simulated);
    marbler_scene_destroy(resolved->scene);
    free(resolved->marbles);
    *resolved = (Resolved){0};
}
