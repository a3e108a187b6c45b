/* What an editor asks about one frame of a scene, with no rendering (marbler/editor.h): the
 * value of each key, and where each marble lies in the picture, by a pinhole projection. */
#include "base/error.h"
#include "render/world/motion.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/resolve/resolve.h"

/* Turns `still`, a copy of `moving`, into that scene at one frame. */
static void stop_at(marbler_scene *still, const marbler_scene *moving, int frame) {
    scene_at(still, moving, seconds_at(moving, frame));
    memset((void *)still->tracks, 0, sizeof still->tracks);
    still->world.marbles = 0;
}

/* Makes `still`, a copy of the scene with its keys' values at one frame, and no keyframes or
 * list of marbles. It takes the keys of the listed `marble`, or the scene's own for -1. */
static marbler_status freeze(marbler_scene **still, const Resolved *resolved, int frame, int marble,
                             marbler_error *error) {
    if (marble >= 0) TRY(check_item(resolved->scene, marble, error));
    marbler_scene moving = *resolved->scene;
    if (marble >= 0) marble_expand(&moving, &resolved->marbles[marble]);
    TRY(marbler_scene_copy(&moving, still, error));
    stop_at(*still, &moving, frame);
    return MARBLER_OK;
}

marbler_status marbler_scene_at(const marbler_scene *scene, int frame, int marble,
                                marbler_scene **still, marbler_error *error) {
    NOT_NULL(error, scene, still);
    Resolved resolved;
    marbler_status status = scene_resolve(&resolved, scene, &(Warnings){0}, error);
    if (status == MARBLER_OK) status = freeze(still, &resolved, frame, marble, error);
    resolved_free(&resolved);
    return status;
}

marbler_status marbler_scene_list_marbles(const marbler_scene *scene, int frame,
                                          marbler_marble_fn *each, void *user,
                                          marbler_error *error) {
    NOT_NULL(error, scene);
    if (!each) return BAD_INPUT(error, "%s: each may not be NULL", __func__);
    Resolved resolved;
    const marbler_status status = scene_resolve(&resolved, scene, &(Warnings){0}, error);
    for (int i = 0; status == MARBLER_OK && i < resolved.count; i++) {
        marbler_scene moving;
        marble_expand(&moving, &resolved.marbles[i]);
        marbler_scene still = moving;
        stop_at(&still, &moving, frame);
        each(&still, i, user);
    }
    resolved_free(&resolved);
    return status;
}

static marbler_place place_of(const Resolved *resolved, int index, int frame) {
    const CompactMarble *marble = &resolved->marbles[index];
    const marbler_scene *scene = marble->scene;
    const double seconds = seconds_at(scene, frame);
    WorldParams now;
    world_params_at(&now, scene, seconds);
    const View view = view_of(&now, camera_at(resolved, seconds));
    const Ball ball = ball_in_world(marble, seconds);
    const Vec3 in_camera =
        rotate(rotation_inverse(view.axes), vec3_subtract(ball.centre, view.position));
    const Rotation to_scene = rotation_inverse(to_world_at(scene, seconds));
    const Vec3 right = rotate(to_scene, view.axes.x), up = rotate(to_scene, view.axes.y);
    const Vec3 centre = ball_at(marble, seconds).centre;
    const double pixels_per_unit = view.focal_length / fmax(-in_camera.z, 1e-6);
    return (marbler_place){view.centre_x + pixels_per_unit * in_camera.x,
                           view.centre_y - pixels_per_unit * in_camera.y,
                           pixels_per_unit * ball.radius,
                           -in_camera.z,
                           1 / pixels_per_unit,
                           {right.x, right.y, right.z},
                           {up.x, up.y, up.z},
                           {centre.x, centre.y, centre.z}};
}

marbler_status marbler_scene_locate(const marbler_scene *scene, int frame, marbler_place *places,
                                    int count, marbler_error *error) {
    NOT_NULL(error, scene, places);
    Resolved resolved;
    marbler_status status = scene_resolve(&resolved, scene, &(Warnings){0}, error);
    if (status == MARBLER_OK) status = resolved_reach_frame(&resolved, frame, error);
    if (status == MARBLER_OK && count > resolved.count)
        status = BAD_INPUT(error, "the scene has only %d marbles", resolved.count);
    for (int i = 0; status == MARBLER_OK && i < count; i++)
        places[i] = place_of(&resolved, i, frame);
    resolved_free(&resolved);
    return status;
}
