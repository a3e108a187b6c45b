/* Chooses the accelerators that serve the rays of one view alone. */
#pragma once

#include "render/frame/views.h"

/* Gives each marble of a view, and its image in the floor, the accelerator that pays for itself
 * among `count` such views. All the marbles together have `covered` pixels. */
marbler_status accelerate_view(Integrator *integrator, const FrameViewsSpec *spec,
                               const WorldParams *params, int count, double covered,
                               marbler_error *error);
