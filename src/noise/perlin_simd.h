/* Ken Perlin's improved gradient noise (2002), with a seeded hash in place of his table. */
#pragma once

#include "base/maths_simd.h"

/* The products of a node's coordinates with these are all that its hash needs. Neighbours differ
 * by an addition. They are the primes of xxHash32. */
#define NODE_STEP_X 0x9e3779b1U
#define NODE_STEP_Y 0x85ebca77U
#define NODE_STEP_Z 0xc2b2ae3dU

/* Picks one of the twelve vectors from a cube's centre to its edges, and projects `offset` on it.
 */
SIMD vfloat edge_gradient(vuint node, vvec3 offset) {
    const vuint hash = (node ^ (node >> 15)) * 0x27d4eb2fU;
    const vuint edge = ((hash >> 16) * 12) >> 16;
    const vfloat number = vto_float((vint)edge);
    const vfloat first = vselect(vless(number, vsplat(8)), offset.x, offset.y);
    const vfloat second = vselect(vless(number, vsplat(4)), offset.y, offset.z);
    return vflip_sign(first, edge << 31) + vflip_sign(second, edge << 30);
}

SIMD vfloat fade(vfloat t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/* Blends the two nodes of a cell's edge along x. `yz` is the part of their hash that they share. */
SIMD vfloat perlin_edge(vuint x, vuint yz, vvec3 offset) {
    const vvec3 from_next = {offset.x - 1, offset.y, offset.z};
    return vmix(edge_gradient(x ^ yz, offset), edge_gradient((x + NODE_STEP_X) ^ yz, from_next),
                fade(offset.x));
}

SIMD vfloat perlin_face(vuint x, vuint y, vuint z, vvec3 offset) {
    const vvec3 from_next = {offset.x, offset.y - 1, offset.z};
    return vmix(perlin_edge(x, y ^ z, offset), perlin_edge(x, (y + NODE_STEP_Y) ^ z, from_next),
                fade(offset.y));
}

/* About -1 to 1, and 0 at every node. */
SIMD vfloat perlin(vvec3 point, uint32_t seed) {
    const vvec3 node = {vfloor(point.x), vfloor(point.y), vfloor(point.z)};
    const vvec3 offset = v3_subtract(point, node), from_next = {offset.x, offset.y, offset.z - 1};
    const vuint x = (vuint)vtruncate(node.x) * NODE_STEP_X;
    const vuint y = (vuint)vtruncate(node.y) * NODE_STEP_Y;
    const vuint z = (vuint)vtruncate(node.z) * NODE_STEP_Z + seed;
    return vmix(perlin_face(x, y, z, offset), perlin_face(x, y, z + NODE_STEP_Z, from_next),
                fade(offset.z));
}
