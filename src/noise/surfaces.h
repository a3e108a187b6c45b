/* The built-in surfaces of floor.image: generated pictures that repeat with no seam. */
#pragma once

#include "base/isa.h"
#include "image/map.h"

enum { LEAST_SURFACE_SIDE = 256 };

/* Fills row `y` of a square map of VECTOR_WORDS with linear albedos. Its side is a power of two,
 * and at least LEAST_SURFACE_SIDE. `keyword` is FLOOR_WOOD, FLOOR_SLATE, and so on. */
DECLARE_KERNEL(draw_surface_row, const Map *map, int keyword, int y);
