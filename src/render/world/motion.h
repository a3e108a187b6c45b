/* Where the camera and a marble are at one time, and how far the marble's contents have moved.
 *
 * There are three sets of axes. The *scene's* are those of its keys. The *world's* are the
 * scene's turned about +Y, so that the environment stands still in them whatever
 * environment.rotation is. A *marble's* turn with it. */
#pragma once

#include "render/camera/view.h"
#include "render/interior/interior.h"
#include "scene/resolve/resolve.h"

typedef struct {
    Ball ball;          /* in the world */
    Rotation to_marble; /* from the world's axes */
    Progress progress;
} Pose;

/* The rotation from the scene's axes to the world's. */
Rotation to_world_at(const marbler_scene *scene, double seconds);

/* Both are in the world's axes. */
Camera camera_at(const Resolved *resolved, double seconds);
Ball ball_in_world(const CompactMarble *marble, double seconds);

/* `now` holds the marble's keys at that time. */
Pose pose_at(const CompactMarble *marble, const MarbleParams *now, double seconds);

/* All that turns a marble after its tilt and turn, in the scene's axes: its spin, marble.rotation,
 * and its rolling or its trajectory. It is what a table of tracks holds. */
Quaternion rotation_at(const CompactMarble *marble, double seconds);

/* How far marble.roll has turned the marble since second 0, in the scene's axes. */
Quaternion rolled_at(const CompactMarble *marble, double seconds);

/* The centre of a marble that the camera follows, smoothed over time, in the scene's axes. */
Vec3 followed_centre(const CompactMarble *marble, double seconds);
