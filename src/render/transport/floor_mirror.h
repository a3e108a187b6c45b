/* What the floor mirrors to one camera: an impostor of each marble, which is a small picture of it
 * as the camera's own mirror image sees it. accel/impostors.c draws them. */
#pragma once

#include "image/map.h"
#include "render/camera/view.h"

typedef struct {
    Ball ball;
    Box box; /* the part of the view in which its image may show */
    Map map;
    Rotation to_camera;         /* to the axes of the camera that drew it */
    float focal_length, radius; /* of that camera, and of the marble's outline, in texels */
} Impostor;

/* An image's outline blurs more and more, up to this many radii from the marble's contact. It is
 * then no more than this many times as wide as the marble. */
#define MOST_MIRROR_BLUR 12.0F
#define MIRROR_REACH 1.5

typedef struct {
    View view;
    Impostor *impostors; /* from the back to the front */
    int count;
} FloorMirror;
