/* The table of a scene's keys, and the rules for setting one: which parents it switches on, and
 * which keys count afterwards. */
#include "scene/model/scene.h"

#include "base/error.h"
#include "base/text.h"
#include "scene/model/file_names.h"
#include "scene/model/light_list.h"
#include "scene/model/offers.h"
#include "scene/model/portrait.h"
#include "scene/values/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Param PARAMS[] = {
#define PARAM(field, key, type, ...) PARAM_ROW(marbler_scene, IN(field), key, type, __VA_ARGS__),
#include "scene/model/params.def"
#undef PARAM
};

ParamTable scene_params(void) { return (ParamTable){PARAMS, LENGTH_OF(PARAMS)}; }

const marbler_param *marbler_param_at(size_t index) {
    return index < LENGTH_OF(PARAMS) ? &PARAMS[index] : NULL;
}

bool marbler_param_is_of_a_marble(const Param *param) {
    return param->offset >= offsetof(marbler_scene, marble) &&
           param->offset < offsetof(marbler_scene, world);
}

bool describes_output(const Param *param) {
    const int index = param_index(param);
    return index == PARAM_version || index == PARAM_film_samples || index == PARAM_film_size ||
           index == PARAM_film_marble || text_after(param->key, "animation.");
}

bool marbler_param_can_change(const Param *param) {
    const int index = param_index(param);
    const bool sets_the_motion_up =
        text_after(param->key, "scatter.") || text_after(param->key, "physics.") ||
        text_after(param->key, "tracks.") || index == PARAM_velocity ||
        index == PARAM_angular_velocity || index == PARAM_camera_follow_smoothing;
    return can_blend(param) && !describes_output(param) && !sets_the_motion_up;
}

marbler_status marbler_scene_create(marbler_scene **scene, marbler_error *error) {
    NOT_NULL(error, scene);
    *scene = calloc(1, sizeof **scene);
    if (*scene) (*scene)->sounds = sound_cache_create();
    if (*scene && (*scene)->sounds) (*scene)->motions = motion_cache_create();
    if (*scene && (*scene)->motions) return param_set_defaults(scene_params(), *scene, error);
    if (*scene && (*scene)->sounds) sound_cache_release((*scene)->sounds);
    free(*scene);
    *scene = NULL;
    return NO_MEMORY(error);
}

void scene_discard(marbler_scene *scene, const marbler_scene *before) {
    owned_release(&scene->owned, before->owned);
}

void marbler_scene_destroy(marbler_scene *scene) {
    if (!scene) return;
    owned_release(&scene->owned, NULL);
    offers_release(scene->offers);
    sound_cache_release(scene->sounds);
    motion_cache_release(scene->motions);
    free(scene);
}

const Param *scene_parent(const Param *param) {
    for (const Param *earlier = param; earlier-- > PARAMS && *earlier->key == *param->key;) {
        /* The type is quicker to compare than the key. */
        const bool can_be_on = earlier->type == MARBLER_SWITCH || earlier->type == MARBLER_IMAGE;
        if (can_be_on && param_is_under(param, earlier)) return earlier;
    }
    return NULL;
}

bool scene_has_on(const marbler_scene *scene, const Param *parent) {
    const void *field = (const char *)scene + parent->offset;
    return parent->type == MARBLER_SWITCH ? *(const bool *)field
                                          : ((const Source *)field)->keyword == MAP_GENERATED;
}

/* Records that a key was set, and switches its parents on: floor.glow turns the floor on, and
 * maps.height.octaves replaces an image with the generator. A level leaves an image in place. */
static void note_setting(marbler_scene *scene, const Param *param) {
    scene->set_by[param - PARAMS] = SET_IN_THIS_LAYER;
    scene->lines[param - PARAMS] = 0;
    if (param->image_default) return;
    for (const Param *parent = param; (parent = scene_parent(parent));)
        value_parse(parent, parent->choices[0], scene, NULL);
}

void scene_end_layer(marbler_scene *scene, SetBy set_by) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (scene->set_by[i] == SET_IN_THIS_LAYER) scene->set_by[i] = set_by;
    }
}

/* When an image replaces a generator, this forgets what lower layers set for the generator,
 * since their contrast, say, was not meant for the image. */
static void leave_generator(marbler_scene *scene, const Param *map) {
    for (int i = param_index(map) + 1; i < PARAM_COUNT && param_is_under(&PARAMS[i], map); i++) {
        if (scene->set_by[i] != SET_IN_THIS_LAYER) scene->set_by[i] = UNSET;
    }
}

/* A built-in scene that has a figure, and says `inlay: false`, offers the figure's place to the
 * user's own picture or text. */
static void make_way_for_inlay(marbler_scene *scene, const Param *param) {
    if (param_index(param) != PARAM_inlay_image && param_index(param) != PARAM_inlay_text) return;
    if (scene->set_by[PARAM_inlay] == SET_BY_BUILT_IN && !scene->marble.inlay &&
        scene->set_by[PARAM_figure_model] == SET_BY_BUILT_IN &&
        scene->set_by[PARAM_figure] == UNSET)
        scene->marble.figure = false;
}

bool scene_uses(const marbler_scene *scene, const Param *param) {
    if (light_of_param(param) >= scene->world.lights) return false;
    const Param *parent = scene_parent(param);
    if (!parent || (param->image_default && scene->set_by[param - PARAMS] != UNSET)) return true;
    return scene_has_on(scene, parent) && scene_uses(scene, parent);
}

/* A built-in scene's mirror was chosen for its own floor, and not for a catcher that the user adds.
 */
static bool is_mirror_asked_for(const marbler_scene *scene) {
    const SetBy mirror = scene->set_by[PARAM_floor_reflection];
    return mirror >= SET_EARLIER ||
           (mirror != UNSET && mirror == scene->set_by[PARAM_floor_catcher]);
}

const char *scene_override(const marbler_scene *scene, const Param *param) {
    if (param_index(param) == PARAM_floor_reflection)
        return scene->world.floor_catcher && !is_mirror_asked_for(scene) ? "0" : NULL;
    return param->image_default && !scene_uses(scene, param) ? param->image_default : NULL;
}

void scene_apply_overrides(marbler_scene *scene) {
    for (int i = 0; i < PARAM_COUNT; i++) {
        const char *value = scene_override(scene, scene_param(i));
        if (value) value_parse(scene_param(i), value, scene, NULL);
    }
}

bool scene_has_default(const marbler_scene *scene, const Param *param) {
    if (scene->tracks[param - PARAMS] || scene_file(scene, param)) return false;
    marbler_scene plain;
    value_parse(param, param->default_value, &plain, NULL);
    return values_are_equal(param, scene, &plain);
}

Vec3 scene_default_value(const Param *param) {
    marbler_scene plain;
    value_parse(param, param->default_value, &plain, NULL);
    return value_fetch(param, &plain);
}

const Source *scene_file(const marbler_scene *scene, const Param *param) {
    if (param->type != MARBLER_IMAGE || !scene_uses(scene, param)) return NULL;
    const Source *source = (const Source *)((const char *)scene + param->offset);
    return source->keyword == FROM_FILE ? source : NULL;
}

marbler_status scene_assign(marbler_scene *scene, const Param *param, const char *text,
                            const char *folder, marbler_error *error) {
    double version = 0;
    if (param->offset == offsetof(marbler_scene, version) && text_read_number(text, &version) &&
        version > param->max) {
        return BAD_INPUT(error, "version: format %.20s needs a newer Marbler; this one reads %d",
                         text, (int)param->max);
    }
    const bool was_generated = param->type == MARBLER_IMAGE && scene_has_on(scene, param);
    TRY(scene_reach_light(scene, light_of_param(param), error));
    TRY(value_parse(param, text, scene, error));
    if (is_vector(param)) TRY(check_light_value(param, value_fetch(param, scene), error));
    if (param->type == MARBLER_LIGHTS) scene_clear_lights(scene);
    if (was_generated && !scene_has_on(scene, param)) leave_generator(scene, param);
    make_way_for_inlay(scene, param);
    note_setting(scene, param);
    portrait_reset_fit(scene, param);
    scene->tracks[param - PARAMS] = NULL;
    if (param->type != MARBLER_IMAGE) return MARBLER_OK;
    Text *path = &((Source *)((char *)scene + param->offset))->path;
    const bool takes_arrays =
        param_index(param) != PARAM_animation_audio && param_index(param) != PARAM_tracks_csv;
    if (takes_arrays && scene_array(scene, path->chars)) return MARBLER_OK;
    const marbler_status status = resolve_path(path, scene, folder, error);
    if (status != MARBLER_OK) error_prefix(error, "%s: ", param->key);
    return status;
}

void scene_follow(marbler_scene *scene, const Param *param, const Track *track) {
    note_setting(scene, param);
    scene->tracks[param - PARAMS] = track;
    if (track->count > 0) value_store(param, track->keyframes[0].value, scene);
}

void scene_animate(marbler_scene *scene, const Param *param, Track *track) {
    if (track->count > 0) track_finish(track);
    owned_adopt(&scene->owned, &track->owned);
    scene_follow(scene, param, track);
}

void scene_replace_track(marbler_scene *scene, const Param *param, Track *track) {
    track_finish(track);
    owned_adopt(&scene->owned, &track->owned);
    scene->tracks[param - PARAMS] = track;
    value_store(param, track->keyframes[0].value, scene);
}

Path scene_blame(const marbler_scene *scene, const Param *param) {
    const char *label = marbler_param_is_of_a_marble(param) ? scene->label : "";
    Path words = path_in(label, param->key);
    if (scene->lines[param - PARAMS] > 0)
        snprintf(words.chars, sizeof words.chars, "%.300s:%zu: %s%s", scene->origin.chars,
                 scene->lines[param - PARAMS], label, param->key);
    return words;
}

int scene_frame_count(const marbler_scene *scene) {
    /* The allowance keeps 0.1 s at 30 fps from rounding up to a fourth frame. */
    return max_int(1,
                   (int)ceil(scene->world.animation_duration * scene->world.animation_fps - 1e-6));
}
