/* Evaluates a scene's keyframes at a time, in seconds from frame 0. */
#pragma once

#include "scene/model/compact_marble.h"

/* The length of the loop, which is a whole number of frames, or 0 if there is none. */
double loop_seconds(const marbler_scene *scene);

/* A frame's time, which wraps in a loop. Motion blur asks for times between frames. */
double seconds_at(const marbler_scene *scene, double frame);

/* A plain copy in which every keyed value is that of one moment. It is for editors and exports; a
 * frame needs only world_params_at() and marble_params_at(). */
void scene_at(marbler_scene *now, const marbler_scene *scene, double seconds);

/* The world's keys at one moment, with the camera fitted to the frame. */
void world_params_at(WorldParams *now, const marbler_scene *scene, double seconds);

/* One marble's keys at one moment. */
void marble_params_at(MarbleParams *now, const CompactMarble *marble, double seconds);

/* The value of one of those. */
Vec3 marble_value_at(const CompactMarble *marble, ParamIndex index, double seconds);

/* The integral of a rate, such as camera.orbit, from second 0. */
double scene_travel(const marbler_scene *scene, ParamIndex rate, double seconds);

/* The same for a rate of one marble, such as marble.spin. */
double marble_travel(const CompactMarble *marble, ParamIndex rate, double seconds);

/* The value of one key at a time, as scene_at() would give it. */
Vec3 scene_value_at(const marbler_scene *scene, ParamIndex index, double seconds);

/* Whether a key has keyframes that leave a loop no time to return to their first value. */
bool scene_jumps_at_seam(const marbler_scene *scene, ParamIndex index);

/* Where a marble is, in the scene's axes. */
Ball ball_at(const CompactMarble *marble, double seconds);

static inline bool ball_can_move(const CompactMarble *marble) {
    return marble->trajectory || marble_track(marble, PARAM_position) ||
           marble_track(marble, PARAM_radius);
}

/* Refuses a camera inside the default marble, at the origin. If the scene places any marble,
 * clashes are left until it is rendered, since a later key may still mend them. */
marbler_status scene_check_camera(const marbler_scene *scene, marbler_error *error);
