#include "scene/resolve/resolve.h"

#include "base/error.h"
#include "base/path.h"
#include "scene/model/input_files.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/sound/sound.h"
#include "scene/tables/csv.h"
#include "scene/values/value.h"

#include <stdlib.h>

static marbler_status read_table(marbler_scene *scene, int index, Warnings *warnings,
                                 marbler_error *error) {
    const TrackSource *source = &scene->tracks[index]->source;
    char *text = NULL;
    Track *track = NULL;
    marbler_status status = source->is_sound ? track_from_sound(&track, source, error)
                                             : marbler_read_text(source->path.chars, &text, error);
    if (status == MARBLER_OK && text)
        status = track_from_csv(&track, source, text, scene_param(index),
                                scene->world.animation_fps, warnings, error);
    free(text);
    if (status == MARBLER_OK) {
        scene_animate(scene, scene_param(index), track);
    } else {
        const Path blame = scene_blame(scene, scene_param(index));
        error_prefix(error, "%s: ", blame.chars);
    }
    return status;
}

void scene_apply_overrides(marbler_scene *scene) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const char *value = scene_override(scene, scene_param(i));
        if (value) value_parse(scene_param(i), value, scene, NULL);
    }
}

static marbler_status read_tables(marbler_scene *scene, Warnings *warnings, marbler_error *error) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->tracks[i] && scene->tracks[i]->count == 0 && scene_uses(scene, scene_param(i)))
            TRY(read_table(scene, i, warnings, error));
    }
    return MARBLER_OK;
}

static marbler_status settle(marbler_scene *marble, Warnings *warnings, marbler_error *error) {
    marble->marble.toybox = false; /* a frame stores the marble that was chosen */
    scene_apply_overrides(marble);
    if (marble->marble.volume_palette == PALETTE_SEED) choose_palette(marble);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Param *param = scene_param(i);
        TRY(input_check_name(marble, param, error));
        if (scene_file(marble, param)) {
            Source *image = (Source *)((char *)marble + param->offset);
            image->stamp = file_stamp(image->path.chars);
        }
        if (marble->tracks[i] && !scene_uses(marble, param)) marble->tracks[i] = NULL;
    }
    return read_tables(marble, warnings, error); /* of the fillings that a toy has switched on */
}

static marbler_status check_counts(const marbler_scene *scene, marbler_error *error) {
    const int count = scene_marble_count(scene);
    const WorldParams *world = &scene->world;
    if (count > MAX_MARBLES)
        return BAD_INPUT(error,
                         "scatter.count: with those listed, %d marbles are past the limit of %d",
                         count, MAX_MARBLES);
    if (world->film_pass == PASS_MASK && world->film_marble >= count)
        return BAD_INPUT(error,
                         "film.marble: there is no marble %d; the scene has %d, counted from 0",
                         world->film_marble, count);
    if (world->background_type == BACKGROUND_IMAGE && world->background_image.keyword != FROM_FILE)
        return BAD_INPUT(error, "background.type is image, but background.image names no file");
    return input_files_of(scene).count < MAX_INPUT_FILES
               ? MARBLER_OK
               : BAD_INPUT(error, "a scene names fewer than %d files", MAX_INPUT_FILES);
}

static marbler_status time_sound(marbler_scene *scene, marbler_error *error) {
    const Param *param = scene_param(PARAM_animation_audio);
    const Source *sound = scene_file(scene, param);
    if (!sound || scene->sound_seconds > 0) return MARBLER_OK;
    const marbler_status status = sound_length(&scene->sound_seconds, sound->path.chars, error);
    if (status != MARBLER_OK) error_prefix(error, "%s: ", scene_blame(scene, param).chars);
    return status;
}

marbler_status marbler_scene_keep_sounds(marbler_scene *scene, marbler_error *error) {
    NOT_NULL(error, scene);
    for (int i = 0; i < PARAM_COUNT; i++) {
        const Track *track = scene->tracks[i];
        if (!track || !track->source.is_sound || !scene_uses(scene, scene_param(i))) continue;
        const SetBy set_by = scene->set_by[i];
        TRY(read_table(scene, i, &(Warnings){0}, error));
        scene->set_by[i] = set_by;
    }
    scene->sound_seconds = 0;
    return time_sound(scene, error);
}

/* A built-in scene's own duration was not chosen for this sound. */
static marbler_status fit_to_sound(marbler_scene *scene, marbler_error *error) {
    TRY(time_sound(scene, error));
    if (scene->sound_seconds > 0 && scene->set_by[PARAM_animation_duration] < SET_EARLIER)
        scene->world.animation_duration = scene->sound_seconds;
    return MARBLER_OK;
}

static marbler_status part_marbles(Resolved *resolved, Warnings *warnings, marbler_error *error) {
    const marbler_scene *scene = resolved->scene;
    for (int i = 0; i < resolved->count; i++) {
        TRY(marbler_scene_copy(scene, &resolved->marbles[i], error));
        if (i >= scene->world.marbles) continue;
        scene_of_item(resolved->marbles[i], scene, i);
        TRY(read_tables(resolved->marbles[i], warnings, error));
    }
    return scene->world.scatter ? scatter_marbles(resolved, scene->world.marbles, error)
                                : MARBLER_OK;
}

marbler_status scene_resolve(Resolved *resolved, const marbler_scene *scene, Warnings *warnings,
                             marbler_error *error) {
    *resolved = (Resolved){0};
    warnings->count = 0;
    TRY(check_counts(scene, error));
    resolved->marbles = calloc((size_t)scene_marble_count(scene), sizeof(marbler_scene *));
    if (!resolved->marbles) return NO_MEMORY(error);
    resolved->count = scene_marble_count(scene);
    TRY(marbler_scene_copy(scene, &resolved->scene, error));
    TRY(fit_to_sound(resolved->scene, error));
    TRY(read_tables(resolved->scene, warnings, error));
    if (scene_has_many(scene)) {
        TRY(part_marbles(resolved, warnings, error));
    } else {
        resolved->marbles[0] = resolved->scene;
    }

    for (int i = 0; i < resolved->count; i++) {
        const MarbleParams *marble = &resolved->marbles[i]->marble;
        if (marble->toybox && marble->surface_model == MODEL_GLASS)
            choose_toy(resolved->marbles[i]);
    }
    scene_warn(resolved, warnings);
    for (int i = 0; i < resolved->count; i++) TRY(settle(resolved->marbles[i], warnings, error));
    return MARBLER_OK;
}

void resolved_free(Resolved *resolved) {
    for (int i = 0; i < resolved->count; i++) {
        if (resolved->marbles[i] != resolved->scene) marbler_scene_destroy(resolved->marbles[i]);
    }
    marbler_scene_destroy(resolved->scene);
    free((void *)resolved->marbles);
    *resolved = (Resolved){0};
}

static double number_in(Vec3 value, int index) {
    return (double[]){value.x, value.y, value.z}[index];
}

static double largest_of(const marbler_scene *scene, const Param *param, int index) {
    if (param->type == MARBLER_SIZE) {
        const Size *size = (const Size *)((const char *)scene + param->offset);
        return index == 0 ? size->width : size->height;
    }
    if (param->type == MARBLER_SWITCH) return scene_has_on(scene, param);
    if (param->type == MARBLER_MARBLES) return scene_marble_count(scene);
    const Track *track = scene->tracks[param - scene_param(0)];
    double largest = number_in(value_fetch(param, scene), index);
    for (int i = 0; track && i < track->count; i++)
        largest = fmax(largest, number_in(track->keyframes[i].value, index));
    return fmin(largest, param->max);
}

/* The scene is a plain copy. */
static marbler_status raise_to_largest(double *largest, marbler_scene *scene, const Param *param,
                                       int index, marbler_error *error) {
    Owned *borrowed = scene->owned;
    const Track *track = scene->tracks[param_index(param)];
    if (track && track->count == 0)
        TRY(read_table(scene, param_index(param), &(Warnings){0}, error));
    *largest = fmax(*largest, largest_of(scene, param, index));
    owned_release(&scene->owned, borrowed);
    return MARBLER_OK;
}

marbler_status marbler_scene_largest(const marbler_scene *scene, const char *key, int index,
                                     double *largest, marbler_error *error) {
    NOT_NULL(error, scene, key, largest);
    marbler_scene holder;
    const Param *param = NULL;
    TRY(scene_find_key(&holder, &param, scene, key, error));
    const bool is_counted = param->type == MARBLER_SWITCH || param->type == MARBLER_MARBLES;
    if (index < 0 || index >= numbers_in(param) + is_counted)
        return BAD_INPUT(error, "%s has no number %d", param->key, index);

    const int items =
        marbler_param_is_of_a_marble(param) && !*holder.label ? scene->world.marbles : 0;
    double found = -INFINITY;
    if (items == 0 || scene->world.scatter)
        TRY(raise_to_largest(&found, &holder, param, index, error));
    for (int i = 0; i < items; i++) {
        scene_of_item(&holder, scene, i);
        TRY(raise_to_largest(&found, &holder, param, index, error));
    }
    *largest = found;
    return MARBLER_OK;
}
