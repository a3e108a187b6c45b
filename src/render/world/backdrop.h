/* The backdrop: a gradient, a flat colour or a picture that fills the frame behind everything. Its
 * colours are for the display, and are not tone mapped. It lights nothing. */
#pragma once

#include "render/assets/assets.h"
#include "render/camera/view.h"
#include "render/core/rays.h"

/* A gradient from the centre to the corners. A flat colour is one whose two ends agree. The ends
 * are square roots of light, in which a blend looks even. */
typedef struct {
    Color centre, edge;
    const Plate *plate; /* a picture that takes their place, or NULL */
} Backdrop;

/* An `auto` colour follows the cloud of the `first` marble. `plate` may be NULL. */
Backdrop acquire_backdrop(Lease *lease, const WorldParams *params, const MarbleParams *first,
                          const Image *plate);

/* The colour at the backdrop's centre, even if the background is transparent. */
Color backdrop_color(const WorldParams *params, const MarbleParams *first);

/* Adds the backdrop to each pixel's channels, by the share of the pixel that is open to it. */
void fill_open(Channels *sums, const Backdrop *backdrop, const View *view, const Pixels *pixels,
               Isa isa);

DECLARE_KERNEL(fill_with_gradient, Channels *sums, const Backdrop *backdrop, const View *view,
               const Pixels *pixels);

/* Adds the part of the backdrop that each ray points at, as if it stood far off and filled the
 * view. */
DECLARE_KERNEL(add_backdrop, Span3 *sums, const Backdrop *backdrop, const View *view,
               const Rays *rays);
