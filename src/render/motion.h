/* How the camera, the marble and the swirl stand at one time.
 *
 * Rays are in the environment's own axes, so that turning it costs them nothing. */
#pragma once

#include "base/rotation.h"
#include "scene/scene.h"

/* The displacement is read twice. The two reads scroll against each other or, in a loop, wobble. */
typedef struct {
    float turns; /* from 0 to 1 */
    bool wobbles;
    Rotation ahead, behind;
} Scroll;

typedef struct {
    Rotation camera; /* its right, its up, and the way from the sphere's centre to it */
    Rotation to_marble;
    Scroll scroll;
} Moment;

/* `now` is the scene at that time. */
Moment moment_at(const marbler_scene *scene, const marbler_scene *now, double seconds);

/* One of `count` moments that together show all that could turn into view. */
Moment typical_moment(const marbler_scene *now, int index, int count);
