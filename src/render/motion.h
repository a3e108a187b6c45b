/* How the camera, the marble and the swirl stand at one time. `now` is the scene at that time.
 *
 * The world's axes are the environment's own, so that turning it costs a ray nothing. */
#pragma once

#include "render/camera/view.h"
#include "render/marble/marble.h"

/* From the scene's axes. */
Rotation to_world_at(const marbler_scene *scene, double seconds);

Camera camera_at(const marbler_scene *scene, double seconds);
Ball ball_in_world(const marbler_scene *scene, double seconds);
Pose pose_at(const marbler_scene *scene, const marbler_scene *now, double seconds);

/* How far the marble has rolled since second 0, in the scene's axes. */
Rotation rolled_at(const marbler_scene *scene, double seconds);
