/* Ken Perlin's improved gradient noise (2002), with a seeded hash in place of his table. */
#pragma once

#include "noise/lattice_simd.h"

/* Picks one of the twelve vectors from a cube's centre to its edges, and projects the offset on it.
 * The hash's size picks the axes, and two bits from its middle the signs. */
SIMD vfloat edge_gradient(LatticePoint at) {
    const vuint hash = node_hash(at.node);
    const vfloat first = vselect(vless_int((vint)hash, INT32_MAX / 3), at.offset.x, at.offset.y);
    const vfloat second = vselect(vless_int((vint)hash, INT32_MIN / 3), at.offset.y, at.offset.z);
    return vflip_sign(first, hash << 7) + vflip_sign(second, hash << 8);
}

/* 3D noise, from about -1 to 1. It is 0 at every node. */
SIMD vfloat perlin(LatticePoint at) { return BLEND_CELL(edge_gradient, at); }

/* Projects an offset on one of the four axis unit vectors. */
SIMD vfloat axis_gradient(vuint node, vfloat x, vfloat y) {
    const vuint hash = scramble(scramble(node));
    return vflip_sign(vselect(vless_int((vint)hash, 0), x, y), hash << 1);
}

/* 2D noise, within 0.54 of 0. The caller gives the hash keys of both columns and both rows of
 * the cell, since in a tile they may wrap round. */
SIMD vfloat flat_perlin(const vuint columns[2], const vuint rows[2], vfloat x, vfloat y) {
    const vfloat below = vmix(axis_gradient(columns[0] ^ rows[0], x, y),
                              axis_gradient(columns[1] ^ rows[0], x - 1, y), fade(x));
    const vfloat above = vmix(axis_gradient(columns[0] ^ rows[1], x, y - 1),
                              axis_gradient(columns[1] ^ rows[1], x - 1, y - 1), fade(x));
    return vmix(below, above, fade(y));
}
