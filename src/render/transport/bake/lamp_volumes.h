/* The lamps' light on the paint in a marble. */
#pragma once

#include "render/transport/bake/bake.h"

/* Whether a lamp keeps its volume, to be read for each pixel. The others are added to the grids. */
bool has_own_volume(const Lighting *lighting, int lamp);

/* For the marble of that index. Free its cells even after a failure. */
marbler_status bake_lamp_volume(PaintLamp *volume, const Bake *bake, int index, int lamp);
