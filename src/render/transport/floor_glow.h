/* The glow that marbles spread over the floor, which walls stop. It follows the rule of light on a
 * grid, and lights nothing else. */
#pragma once

#include "render/world/world.h"

typedef struct {
    /* It has mips. A texel's three words are the glow's level, the absorption, and the level on a
     * wall's face. */
    Map levels;
    Map clearance; /* how many rows or columns off the nearest wall is, if the walls are raised */
} GlowMaps;

typedef struct {
    GlowMaps maps; /* both are empty if there is no glow and there are no walls */
    float extent;  /* how far the largest marble's glow goes */
    Color *colors; /* of a level of 1, from each marble */
    int count;     /* of those; 0 if nothing glows */
    Bvh bvh;       /* of the discs that they reach */
} FloorGlow;

/* Its colours start black. Its maps go into the world's lease. Free it even after a failure. */
marbler_status floor_glow_create(FloorGlow *glow, const World *world, marbler_error *error);
void floor_glow_free(FloorGlow *glow);

/* `color` is that of the marble's contents. */
void floor_glow_set_color(FloorGlow *glow, const World *world, int marble, Color color);
