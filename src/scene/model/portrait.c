/* Adapts the camera's field of view and shift to a portrait frame. */
#include "scene/model/portrait.h"

#include "base/error.h"
#include "scene/values/value.h"

static const struct {
    ParamIndex key, fit;
} FITTED[] = {{PARAM_camera_fov, PARAM_camera_fov_fit},
              {PARAM_camera_shift, PARAM_camera_shift_fit}};

const Param *portrait_fit_of(const Param *param) {
    for (size_t i = 0; i < LENGTH_OF(FITTED); i++) {
        if (param == scene_param(FITTED[i].key)) return scene_param(FITTED[i].fit);
    }
    return NULL;
}

static void clear_fit(marbler_scene *scene, const Param *fit) {
    value_store(fit, (Vec3){0}, scene);
    scene->tracks[param_index(fit)] = NULL;
}

void portrait_reset_fit(marbler_scene *scene, const Param *param) {
    const Param *fit = portrait_fit_of(param);
    if (fit && scene->set_by[param_index(fit)] != SET_IN_THIS_LAYER) clear_fit(scene, fit);
}

static bool is_portrait(Size frame) { return frame.width < frame.height; }

Vec3 portrait_adapt(const Param *param, Vec3 value, double fit, Size frame) {
    if (fit == 0 || !is_portrait(frame)) return value;
    const double aspect = (double)frame.width / frame.height;
    if (param_index(param) == PARAM_camera_shift)
        return (Vec3){mix(value.x, aspect * value.y, fit), mix(value.y, -aspect * value.x, fit), 0};
    /* The tangent of half the angle is in proportion to the side that it spans. */
    const double half_angle = atan(tan(radians(value.x) / 2) / pow(aspect, fit));
    return value_in_range(param, (Vec3){2 * half_angle * (180 / PI), 0, 0});
}

static void adapt_key(marbler_scene *scene, const Param *key, const Param *fit) {
    const Vec3 value = portrait_adapt(key, value_fetch(key, scene), value_fetch(fit, scene).x,
                                      scene->world.film_size);
    value_store(key, value, scene);
    scene->tracks[param_index(key)] = NULL; /* its keyframes hold values that are not adapted */
    clear_fit(scene, fit);
}

void portrait_adapt_moment(marbler_scene *now) {
    for (size_t i = 0; i < LENGTH_OF(FITTED); i++) {
        const Param *fit = scene_param(FITTED[i].fit);
        if (value_fetch(fit, now).x > 0) adapt_key(now, scene_param(FITTED[i].key), fit);
    }
}

/* Gives a key one keyframe, with the value that it has. */
static marbler_status hold_with_keyframe(marbler_scene *scene, const Param *key,
                                         marbler_error *error) {
    Track *track = calloc(1, track_size(1));
    if (!track) return NO_MEMORY(error);
    track->keyframes[track->count++].value = value_fetch(key, scene);
    scene_replace_track(scene, key, track);
    return MARBLER_OK;
}

marbler_status portrait_resolve(marbler_scene *scene, marbler_error *error) {
    for (size_t i = 0; i < LENGTH_OF(FITTED); i++) {
        const Param *key = scene_param(FITTED[i].key), *fit = scene_param(FITTED[i].fit);
        if (!is_portrait(scene->world.film_size)) clear_fit(scene, fit);
        if (scene->tracks[FITTED[i].key]) continue;
        /* A fit with keyframes moves its key, and the renderer learns that from the key's track. */
        if (scene->tracks[FITTED[i].fit]) {
            TRY(hold_with_keyframe(scene, key, error));
        } else {
            adapt_key(scene, key, fit);
        }
    }
    return MARBLER_OK;
}
