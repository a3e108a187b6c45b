/* All that is round the marbles: the floor, and what lies far off behind it. */
#pragma once

#include "render/stage/floor.h"

/* A round glow behind the marble. A flat colour is one whose two ends agree. The ends are square
 * roots of light, in which a blend looks even. */
typedef struct {
    Color centre, edge;
    const Plate *plate; /* takes their place, unless it is NULL */
} Backdrop;

Backdrop take_backdrop(Lease *lease, const marbler_scene *now, const SceneImages *images);

/* Adds it to the channels, where they are open to it. */
void fill_open(Channels *sums, const Backdrop *backdrop, const View *view, const Pixels *pixels,
               Isa isa);
DECLARE_KERNEL(fill_with_gradient, Channels *sums, const Backdrop *backdrop, const View *view,
               const Pixels *pixels);

/* The colour at its centre, even if the background is transparent. */
Color backdrop_color(const marbler_scene *now);

typedef struct {
    Floor floor;
    Backdrop backdrop;
    Map scenery; /* the environment, if the camera sees that in place of the backdrop */
} Stage;

static inline bool stage_has_light(const Stage *stage) {
    return stage->floor.is_on || stage->scenery.words;
}

/* Adds the part of the backdrop that each ray points at, as if it stood far off and filled
 * the view. */
DECLARE_KERNEL(add_backdrop, Span3 *sums, const Backdrop *backdrop, const View *view,
               const Rays *rays);

/* Adds the light of the rays' environment. If it has mips, wide rays read the small ones. */
DECLARE_KERNEL(add_environment, Span3 *light, const Rays *rays);
