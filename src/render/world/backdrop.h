/* The backdrop: a gradient, a flat colour or a picture that fills the frame behind everything. Its
 * colours are for the display, and are not tone mapped. It lights nothing. */
#pragma once

#include "render/assets/assets.h"
#include "render/camera/view.h"
#include "render/core/rays.h"

/* A radial gradient from the frame's centre to its corners; for a flat colour the two are equal.
 * Both are stored as square roots of linear light, because a blend of those looks even. */
typedef struct {
    Color centre, edge;
    const Plate *plate; /* a picture that replaces the gradient, or NULL */
} Backdrop;

/* An `auto` colour follows the cloud of the `first` marble. `plate` may be NULL. */
Backdrop acquire_backdrop(Lease *lease, const WorldParams *params, const MarbleParams *first,
                          const Image *plate);

/* The colour at the backdrop's centre, even if the background is transparent. */
Color backdrop_color(const WorldParams *params, const MarbleParams *first);

/* Adds the backdrop to each pixel's channels, weighted by the share that sees it directly
 * (`open`). */
void add_visible_backdrop(Channels *sums, const Backdrop *backdrop, const View *view,
                          const Pixels *pixels, Isa isa);

DECLARE_KERNEL(fill_with_gradient, Channels *sums, const Backdrop *backdrop, const View *view,
               const Pixels *pixels);

/* Adds the part of the backdrop that each ray points at, as if it stood far off and filled the
 * view. */
DECLARE_KERNEL(add_backdrop, Span3 *sums, const Backdrop *backdrop, const View *view,
               const Rays *rays);
