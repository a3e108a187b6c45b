/* What the noises share: the integer lattice, a hash of each of its nodes, and smooth
 * interpolation between the nodes. */
#pragma once

#include "base/maths_simd.h"

/* A Node stores its coordinates multiplied by these, which is all that its hash needs, so a
 * neighbour is one addition away. They are primes from xxHash32. */
#define NODE_STEP_X 0x9e3779b1U
#define NODE_STEP_Y 0x85ebca77U
#define NODE_STEP_Z 0xc2b2ae3dU

typedef struct {
    vuint x, y, z;
} Node;

/* The lowest node of a point's cell, and the point's offset from it. */
typedef struct {
    Node node;
    vvec3 offset;
} LatticePoint;

SIMD Node node_at(vuint x, vuint y, vuint z, uint32_t seed) {
    return (Node){x * NODE_STEP_X, y * NODE_STEP_Y, z * NODE_STEP_Z + seed};
}

SIMD LatticePoint lattice_point(vvec3 point, uint32_t seed) {
    const vvec3 low = {vfloor(point.x), vfloor(point.y), vfloor(point.z)};
    return (LatticePoint){
        node_at((vuint)vtruncate(low.x), (vuint)vtruncate(low.y), (vuint)vtruncate(low.z), seed),
        v3_subtract(point, low)};
}

/* The same point, relative to the node that is (x, y, z) further on. */
SIMD LatticePoint from_node(LatticePoint at, int x, int y, int z) {
    return (LatticePoint){{at.node.x + (uint32_t)x * NODE_STEP_X,
                           at.node.y + (uint32_t)y * NODE_STEP_Y,
                           at.node.z + (uint32_t)z * NODE_STEP_Z},
                          {at.offset.x - (float)x, at.offset.y - (float)y, at.offset.z - (float)z}};
}

SIMD vuint fold(vuint bits) { return bits ^ (bits >> 15); }

/* A quick hash, whose high bits are the best mixed. */
SIMD vuint scramble(vuint bits) { return fold(bits) * 0x27d4eb2fU; }

/* Equal to scramble(x ^ y ^ z). Folding each axis separately lets a cell's nodes share the work. */
SIMD vuint node_hash(Node node) {
    return (fold(node.x) ^ (fold(node.y) ^ fold(node.z))) * 0x27d4eb2fU;
}

SIMD vfloat fade(vfloat t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/* Interpolates a function of a LatticePoint over a cell's eight nodes, by Perlin's quintic fade. */
#define BLEND_EDGE(function, at, y, z)                                                             \
    vmix(function(from_node(at, 0, y, z)), function(from_node(at, 1, y, z)), fade((at).offset.x))
#define BLEND_FACE(function, at, z)                                                                \
    vmix(BLEND_EDGE(function, at, 0, z), BLEND_EDGE(function, at, 1, z), fade((at).offset.y))
#define BLEND_CELL(function, at)                                                                   \
    vmix(BLEND_FACE(function, at, 0), BLEND_FACE(function, at, 1), fade((at).offset.z))
