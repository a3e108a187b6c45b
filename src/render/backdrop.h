/* What is behind the ball. */
#pragma once

#include "base/isa.h"
#include "image/map.h"
#include "render/camera.h"
#include "render/span.h"

/* A round glow behind the ball. A flat colour is one whose two ends agree. The ends are square
 * roots of light, in which a blend looks even. */
typedef struct {
    Color centre, edge;
    float per_corner_squared; /* 1 / (the distance to a corner)^2 */
} Gradient;

Gradient gradient_of(const marbler_scene *scene);

/* Gives colours for the display, which need no tone mapping. */
DECLARE_KERNEL(draw_gradient, Span3 *colors, const Gradient *gradient, Samples samples);

/* Adds the environment's light along each sample's ray. */
DECLARE_KERNEL(add_scenery, Span3 *light, const Map *scenery, const Lens *lens,
               const Moment *moment, Samples samples);
