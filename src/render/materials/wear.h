/* What handling leaves on a marble. *Chips* are shallow dents, which tilt the surface's normal.
 * Scuffs and dust are *frost*: they scatter light, and so are drawn as specks of white paint. The
 * pontil marks, where the marble was cut from its cane, are chips at its poles. */
#pragma once

#include "render/assets/assets.h"

enum { MOST_CHIPS = 8 };

BEGIN_RECIPES
typedef struct {
    Float3 centre;
    float radius;
} Chip;

typedef struct {
    Chip chips[MOST_CHIPS];
    int chip_count;
    float frost; /* how much there is, from 0 to 1 */
    uint32_t seed;
} Wear;
END_RECIPES

#define FROST_COLOR ((Color){{0.85F, 0.85F, 0.82F}})

Wear wear_of(const MarbleParams *params);
