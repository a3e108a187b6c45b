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

Lens lens_of(const marbler_scene *scene);

/* A square picture that the ball fills, but for a margin. */
Lens lens_framing(double distance, int side, double margin);

/* The angle between the surface's normal and the ray through a point `radius` from the film's
 * centre. Past the ball's edge it stays a right angle. */
double lens_incidence(const Lens *lens, double radius);
