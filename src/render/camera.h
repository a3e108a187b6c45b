/* A pinhole camera that looks at the centre of the unit sphere. */
#pragma once

#include "scene/scene.h"

/* What stays the same as the camera orbits. Lengths on the film are in pixels. */
typedef struct {
    int width, height;
    double distance; /* to the sphere's centre */
    double focal_length;
    double ball_radius;
} Lens;

/* What changes from frame to frame. */
typedef struct {
    Vec3 right, up, back; /* the camera's axes; `back` runs from the sphere's centre to it */
    float scroll;         /* of the displacement map, in turns from 0 to 1 */
} Moment;

typedef struct {
    Vec3 start;
    double orbit;        /* radians a frame */
    double phase, speed; /* turns, and turns a frame */
} Motion;

Lens lens_of(const marbler_scene *scene);
Motion motion_of(const marbler_scene *scene);

Moment moment_of(Vec3 position, double scroll);
Moment moment_at_frame(const Motion *motion, int frame);

/* The angle between the surface's normal and the ray through a point `radius` from the film's
 * centre. Past the ball's edge it stays a right angle. */
double lens_incidence(const Lens *lens, double radius);
