/* The light on the floor:
 *
 *     E(x) = rest + sum over lamps of (lamp * its visibility) + sum over marbles of f(x) (L - S)
 *
 * `rest` is what the smooth part of the environment gives an open floor. f is the share of x's sky
 * that a marble fills, weighted by the cosine. L is the marble's mean radiance from there, caustics
 * included, and S is the part of the rest that it hides. Each marble's L - S is baked. */
#pragma once

#include "render/world/world.h"

/* L - S for one marble. A point of the floor lies in the unit direction d from the marble's centre,
 * and its place in the map is the stereographic projection (d.x, d.z) / (1 - d.y), from -1 to 1.
 * That keeps angles, and a lamp's size blurs a caustic by the same angle everywhere. */
typedef struct {
    Map map;      /* with mips; empty for a marble whose centre is under the floor */
    Color offset; /* has been added to the map, which cannot hold a negative number */
} FloorPatch;

enum { MAX_FLOOR_LEVELS = 12 };

/* E itself, over squares that share a centre. Each has texels twice as wide as the last, and covers
 * more floor. It saves a ray the sums over marbles. */
typedef struct {
    Map map;   /* the levels lie one below another; empty if E must be summed for each ray */
    int count; /* of levels */
    float centre_x, centre_z;
    float half_width, texel;   /* of the first level */
    float sides[16], tops[16]; /* of each level, in texels */
} FloorLevels;

typedef struct {
    ShadowLamp lamps[MAX_LAMPS_OF_WORLD]; /* each with the colour that it gives an open floor */
    int lamp_count;
    Color rest;
    Color unshadowed; /* E far from any marble */
    FloorPatch *patches;
    Bvh bvh; /* of the discs of floor that the patches cover */
    FloorLevels levels;
} FloorLight;
