/* Where the camera and a marble are at one time, and how far what is in the marble has moved. */
#pragma once

#include "render/camera/view.h"
#include "render/interior/interior.h"
#include "scene/model/compact_marble.h"

typedef struct {
    Ball ball;          /* in the world */
    Rotation to_marble; /* from the world's axes */
    Progress progress;
} Pose;

/* From the scene's axes. */
Rotation to_world_at(const marbler_scene *scene, double seconds);

Camera camera_at(const marbler_scene *scene, double seconds);
Ball ball_in_world(const CompactMarble *marble, double seconds);

/* `now` holds the marble's keys at that time. */
Pose pose_at(const CompactMarble *marble, const MarbleParams *now, double seconds);

/* How far the marble has rolled since second 0, in the scene's axes. */
Rotation rolled_at(const CompactMarble *marble, double seconds);
