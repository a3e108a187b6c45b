/* The gaps between a shell's threads. Most beams cross a shell in one, and finding that out from
 * this table is far quicker than working out the paint there. All places are windings, in turns:
 * see spindle.h. */
#pragma once

#include "render/assets/cache.h"

enum { GAP_SECTORS = 16 };

BEGIN_RECIPES
/* For each equal sector round the axis, the gap that has the most of that sector. */
typedef struct {
    float starts[GAP_SECTORS], ends[GAP_SECTORS];
} Gaps;
END_RECIPES

/* The threads start at `count` places from 0 to 1, in rising order. Each is `width` wide, and may
 * wander that far to either side. */
Gaps gaps_between(const float *threads, int count, float width, float wander);
