#pragma once

#include "image/map.h"
#include "render/march/hits.h"

/* Reads a tangent-space normal map on the marble. Each bump is what to add to the
 * sphere's normal. */
DECLARE_KERNEL(find_bumps, Span3 *bumps, const Map *normals, float depth, const Moment *moment,
               const Hits *hits, int count);
