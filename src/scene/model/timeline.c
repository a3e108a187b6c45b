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
    return (Loop){loop_seconds(scene), is_degrees ? 360 : index == PARAM_volume_phase,
                  index == PARAM_rotation};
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

/* A key's row, for a struct that starts this many bytes into a scene. */
static Param param_within(int index, size_t start) {
    Param param = *scene_param(index);
    param.offset -= start;
    return param;
}

void world_params_at(WorldParams *now, const marbler_scene *scene, double seconds) {
    *now = scene->world;
    for (int i = 0; i < PARAM_COUNT; i++) {
        const bool can_differ = scene->tracks[i] || portrait_fit_of(scene_param(i));
        if (!can_differ || marbler_param_is_of_a_marble(scene_param(i))) continue;
        const Param param = param_within(i, offsetof(marbler_scene, world));
        value_store(&param, scene_value_at(scene, (ParamIndex)i, seconds), now);
    }
}

Vec3 marble_value_at(const CompactMarble *marble, ParamIndex index, double seconds) {
    const Param param = param_within(index, scene_param(index)->offset);
    const Track *track = marble_track(marble, index);
    if (!track) return value_fetch(&param, marble_field(marble, index));
    return value_in_range(&param, track_value(track, seconds, loop_for(marble->scene, index)));
}

void marble_params_at(MarbleParams *now, const CompactMarble *marble, double seconds) {
    marble_fields(now, marble);
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (!marbler_param_is_of_a_marble(scene_param(i)) || !marble_track(marble, (ParamIndex)i))
            continue;
        const Param param = param_within(i, offsetof(marbler_scene, marble));
        value_store(&param, marble_value_at(marble, (ParamIndex)i, seconds), now);
    }
}

Ball ball_at(const CompactMarble *marble, double seconds) {
    const Trajectory *trajectory = marble->trajectory;
    Ball ball = trajectory ? trajectory_ball(trajectory, seconds)
                           : (Ball){.centre = marble_value_at(marble, PARAM_position, seconds)};
    if (!trajectory || !trajectory->sets_radius)
        ball.radius = marble_value_at(marble, PARAM_radius, seconds).x;
    return ball;
}

double marble_travel(const CompactMarble *marble, ParamIndex rate, double seconds) {
    const Track *track = marble_track(marble, rate);
    if (track) return track_area(track, seconds, loop_for(marble->scene, rate));
    return marble_value_at(marble, rate, 0).x * seconds;
}

double scene_travel(const marbler_scene *scene, ParamIndex rate, double seconds) {
    if (scene->tracks[rate]) return track_area(scene->tracks[rate], seconds, loop_for(scene, rate));
    return value_fetch(scene_param(rate), scene).x * seconds;
}

marbler_status scene_check_camera(const marbler_scene *scene, marbler_error *error) {
    if (scene_has_many(scene) || scene->set_by[PARAM_position] != UNSET ||
        scene->set_by[PARAM_radius] != UNSET || scene->world.tracks_csv.keyword == FROM_FILE)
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
