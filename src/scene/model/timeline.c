/* Evaluates a scene's keyframes at a time. */
#include "scene/model/timeline.h"

#include "base/error.h"
#include "scene/model/marble_list.h"
#include "scene/model/portrait.h"
#include "scene/values/value.h"

double loop_seconds(const marbler_scene *scene) {
    return scene->world.animation_loop ? scene_frame_count(scene) / scene->world.animation_fps : 0;
}

double seconds_at(const marbler_scene *scene, double frame) {
    const int count = scene_frame_count(scene);
    return (scene->world.animation_loop ? frame - count * floor(frame / count) : frame) /
           scene->world.animation_fps;
}

static Loop loop_for(const marbler_scene *scene, int index) {
    const bool is_degrees =
        index == PARAM_turn || index == PARAM_tilt || index == PARAM_environment_rotation;
    return (Loop){loop_seconds(scene), is_degrees ? 360 : index == PARAM_volume_phase};
}

void scene_at(marbler_scene *now, const marbler_scene *scene, double seconds) {
    *now = *scene;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!scene->tracks[i]) continue;
        value_store(scene_param(i), track_value(scene->tracks[i], seconds, loop_for(scene, i)),
                    now);
    }
    portrait_adapt_moment(now);
}

static Vec3 keyed_value(const marbler_scene *scene, ParamIndex index, double seconds) {
    const Param *param = scene_param(index);
    if (!scene->tracks[index]) return value_fetch(param, scene);
    return value_in_range(param,
                          track_value(scene->tracks[index], seconds, loop_for(scene, index)));
}

Vec3 scene_value_at(const marbler_scene *scene, ParamIndex index, double seconds) {
    const Param *param = scene_param(index), *fit = portrait_fit_of(param);
    const Vec3 value = keyed_value(scene, index, seconds);
    if (!fit) return value;
    return portrait_adapt(param, value, keyed_value(scene, (ParamIndex)param_index(fit), seconds).x,
                          scene->world.film_size);
}

bool scene_jumps_at_seam(const marbler_scene *scene, ParamIndex index) {
    return scene->world.animation_loop && scene->tracks[index] &&
           track_jumps_at_seam(scene->tracks[index], loop_for(scene, index),
                               1 / scene->world.animation_fps);
}

Ball ball_at(const marbler_scene *scene, double seconds) {
    return (Ball){scene_value_at(scene, PARAM_position, seconds),
                  scene_value_at(scene, PARAM_radius, seconds).x};
}

double scene_travel(const marbler_scene *scene, ParamIndex rate, double seconds) {
    if (scene->tracks[rate]) return track_area(scene->tracks[rate], seconds, loop_for(scene, rate));
    return value_fetch(scene_param(rate), scene).x * seconds;
}

marbler_status scene_check_camera(const marbler_scene *scene, marbler_error *error) {
    if (scene_has_many(scene) || scene->set_by[PARAM_position] != UNSET ||
        scene->set_by[PARAM_radius] != UNSET)
        return MARBLER_OK;
    const Track *track = scene->tracks[PARAM_camera_position];
    for (int i = -1; i < (track ? track->count : 0); i++) {
        const Vec3 at = i < 0 ? scene->world.camera_position : track->keyframes[i].value;
        if (vec3_length(at) < MIN_CAMERA_DISTANCE)
            return BAD_INPUT(error,
                             "camera.position: [%g, %g, %g] is inside the marble, whose radius is "
                             "1; expected a point at least 1.0001 from the centre",
                             at.x, at.y, at.z);
    }
    return MARBLER_OK;
}
