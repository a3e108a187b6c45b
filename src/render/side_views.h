/* Small pictures of the ball from elsewhere than the camera, which the floor needs. */
#pragma once

#include "render/shot.h"

/* As the key light sees it. */
BallMeans measure_ball(const Shot *shot);

/* Free the portrait's map even after a failure. */
marbler_status take_portrait(Portrait *portrait, const Shot *shot, marbler_error *error);
