/* Where the camera and a marble are at one time, and how far the marble's contents have moved.
 *
 * There are three sets of axes. The *scene's* are those of its keys. The *world's* are the
 * scene's turned about +Y, so that the environment stands still in them whatever
 * environment.rotation is. A *marble's* turn with it. */
#pragma once

#include "render/camera/view.h"
#include "render/interior/interior.h"
#include "scene/model/compact_marble.h"

typedef struct {
    Ball ball;          /* in the world */
    Rotation to_marble; /* from the world's axes */
    Progress progress;
} Pose;

/* The rotation from the scene's axes to the world's. */
Rotation to_world_at(const marbler_scene *scene, double seconds);

/* Both are in the world's axes. */
Camera camera_at(const marbler_scene *scene, double seconds);
Ball ball_in_world(const CompactMarble *marble, double seconds);

/* `now` holds the marble's keys at that time. */
Pose pose_at(const CompactMarble *marble, const MarbleParams *now, double seconds);

/* How far the marble has rolled since second 0, in the scene's axes. */
Rotation rolled_at(const CompactMarble *marble, double seconds);
