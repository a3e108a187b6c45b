/* What is behind the ball. */
#pragma once

#include "render/shade/rays.h"

/* A round glow behind the ball. A flat colour is one whose two ends agree. The ends are square
 * roots of light, in which a blend looks even. */
typedef struct {
    Color centre, edge;
    float per_corner_squared; /* 1 / (the distance to a corner)^2 */
} Gradient;

Gradient gradient_of(const marbler_scene *scene);

/* The colour at its centre, even if the background is transparent. */
Color backdrop_color(const marbler_scene *scene);

/* Gives colours for the display, which need no tone mapping. */
DECLARE_KERNEL(draw_gradient, Span3 *colors, const Gradient *gradient, Samples samples);

/* Adds the part of it that each ray points at, as if it stood far behind the ball. */
DECLARE_KERNEL(add_gradient, Span3 *backdrop, const Gradient *gradient, const Lens *lens,
               const Moment *moment, const Rays *rays, int count);
