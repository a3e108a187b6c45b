/* Chooses the accelerators that serve the rays of one view alone. */
#pragma once

#include "render/frame/views.h"

/* The pixels that a world's marbles cover, as if none hid another. */
double area_of_marbles(const World *world, const View *view);

/* Gives each marble of a view, and its image in the floor, the accelerator that pays for itself
 * among `count` such views. */
marbler_status accelerate_view(Integrator *integrator, const FrameViewsSpec *spec,
                               const WorldParams *params, int count, marbler_error *error);
