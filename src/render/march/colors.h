/* What a march's planes look like. */
#pragma once

#include "render/march/cloud.h"

/* The colour that a march paints or, in glass, the light that its cloud gives off. */
DECLARE_KERNEL(color_cloud, Span3 *colors, const Cloud *cloud, const Volume *volume, int count);

/* Adds V itself to the sums, and nothing off the ball. */
DECLARE_KERNEL(add_volume, float *sums, const Hits *hits, const Volume *volume, int count);
