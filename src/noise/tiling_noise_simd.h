/* Flat value noise and gradient noise that repeat over the unit square, with any power of two of
 * cells each way. They take one multiplication a node, since a surface has millions of texels. */
#pragma once

#include "noise/lattice_simd.h"

typedef struct {
    vfloat u, v;
} TilePoint;

/* A lattice of cells over the tile. Both counts are powers of two. */
typedef struct {
    uint32_t across, down, seed;
} Lattice;

/* The hashes of a cell's corners, by row and then column, and a point's offset from the first. */
typedef struct {
    vint corners[2][2];
    vfloat x, y;
} TileCell;

/* Turns the tile by the angle of (a, b), and shrinks it by that vector's length. With whole
 * numbers the result still repeats, and the lattice's axes no longer show. A noise then occurs
 * a^2 + b^2 times in the tile, so this suits only grain that is too fine to recognise. */
SIMD TilePoint turned(TilePoint at, float a, float b) {
    return (TilePoint){a * at.u + b * at.v, a * at.v - b * at.u};
}

SIMD vuint line_key(vint line, uint32_t count, uint32_t seed, uint32_t step) {
    return fold((((vuint)line & (count - 1)) + seed * 4099) * step);
}

SIMD TileCell tile_cell(TilePoint at, Lattice lattice) {
    const vfloat x = at.u * (float)lattice.across, y = at.v * (float)lattice.down;
    const vint column = vtruncate(vfloor(x)), row = vtruncate(vfloor(y));
    const vuint left = line_key(column, lattice.across, lattice.seed, NODE_STEP_X),
                right = line_key(column + 1, lattice.across, lattice.seed, NODE_STEP_X),
                top = line_key(row, lattice.down, lattice.seed, NODE_STEP_Y),
                bottom = line_key(row + 1, lattice.down, lattice.seed, NODE_STEP_Y);
    return (TileCell){
        {{(vint)((left ^ top) * NODE_STEP_Z), (vint)((right ^ top) * NODE_STEP_Z)},
         {(vint)((left ^ bottom) * NODE_STEP_Z), (vint)((right ^ bottom) * NODE_STEP_Z)}},
        x - vfloor(x),
        y - vfloor(y)};
}

SIMD vfloat ease(vfloat t) { return t * t * (3 - (t + t)); }

SIMD vfloat blend_corners(const vint corners[2], vfloat share) {
    return vmix(vto_float(corners[0]), vto_float(corners[1]), share);
}

/* From -1 to 1, with a deviation of about 0.43. */
SIMD vfloat tiling_value(TilePoint at, Lattice lattice) {
    const TileCell cell = tile_cell(at, lattice);
    const vfloat right = ease(cell.x);
    return vmix(blend_corners(cell.corners[0], right), blend_corners(cell.corners[1], right),
                ease(cell.y)) *
           0x1p-31F;
}

/* Each row of cells is a strand with a noise of its own, from -1 to 1, that runs across. */
SIMD vfloat tiling_strands(TilePoint at, Lattice lattice) {
    const TileCell cell = tile_cell(at, lattice);
    return blend_corners(cell.corners[0], ease(cell.x)) * 0x1p-31F;
}

/* Gradient noise, with a deviation of about 0.35, and its slope down the tile, with one of 0.9.
 * The slope is how the noise would look as a relief that is lit from one side. */
typedef struct {
    vfloat height, slope;
} TileRelief;

SIMD TileRelief relief_along(const vint corners[2], vfloat x, vfloat y) {
    const vfloat left = vto_float((vint)((vuint)corners[0] << 10)),
                 right = vto_float((vint)((vuint)corners[1] << 10));
    const vfloat slope = vmix(left, right, ease(x));
    return (TileRelief){vmix(vto_float(corners[0]) * x, vto_float(corners[1]) * (x - 1), ease(x)) +
                            slope * y,
                        slope};
}

SIMD TileRelief tiling_relief(TilePoint at, Lattice lattice) {
    const TileCell cell = tile_cell(at, lattice);
    const TileRelief top = relief_along(cell.corners[0], cell.x, cell.y),
                     bottom = relief_along(cell.corners[1], cell.x, cell.y - 1);
    const vfloat down = ease(cell.y), steepness = 6 * cell.y * (1 - cell.y);
    return (TileRelief){
        vmix(top.height, bottom.height, down) * 0x1p-30F,
        (vmix(top.slope, bottom.slope, down) + (bottom.height - top.height) * steepness) *
            0x1p-30F};
}

/* So many octaves of that noise's height, each `persistence` times as strong as the last. */
SIMD vfloat tiling_fractal(TilePoint at, Lattice lattice, int octaves, float persistence) {
    vfloat sum = vsplat(0);
    float strength = 1;
    for (int i = 0; i < octaves; i++) {
        sum += strength * tiling_relief(at, lattice).height;
        strength *= persistence;
        lattice = (Lattice){2 * lattice.across, 2 * lattice.down, lattice.seed + 100};
        at = (TilePoint){at.u + 0.137F, at.v + 0.291F}; /* or the octaves would share their zeros */
    }
    return sum;
}
