/* What the noises share: a lattice of hashed nodes. */
#pragma once

#include "base/maths_simd.h"

/* The products of a node's coordinates with these are all that its hash needs. Neighbours differ
 * by an addition. They are the primes of xxHash32. */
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

/* The same point, seen from another node. */
SIMD LatticePoint from_node(LatticePoint at, int x, int y, int z) {
    return (LatticePoint){{at.node.x + (uint32_t)x * NODE_STEP_X,
                           at.node.y + (uint32_t)y * NODE_STEP_Y,
                           at.node.z + (uint32_t)z * NODE_STEP_Z},
                          {at.offset.x - (float)x, at.offset.y - (float)y, at.offset.z - (float)z}};
}

SIMD vuint fold(vuint bits) { return bits ^ (bits >> 15); }

/* Its high bits are the best. */
SIMD vuint scramble(vuint bits) { return fold(bits) * 0x27d4eb2fU; }

/* This is scramble(x ^ y ^ z). Folding the axes apart lets a cell's nodes share the work. */
SIMD vuint node_hash(Node node) {
    return (fold(node.x) ^ (fold(node.y) ^ fold(node.z))) * 0x27d4eb2fU;
}

SIMD vfloat fade(vfloat t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/* Blends what each of a cell's eight nodes says of a point. */
#define BLEND_EDGE(says, at, y, z)                                                                 \
    vmix(says(from_node(at, 0, y, z)), says(from_node(at, 1, y, z)), fade((at).offset.x))
#define BLEND_FACE(says, at, z)                                                                    \
    vmix(BLEND_EDGE(says, at, 0, z), BLEND_EDGE(says, at, 1, z), fade((at).offset.y))
#define BLEND_CELL(says, at)                                                                       \
    vmix(BLEND_FACE(says, at, 0), BLEND_FACE(says, at, 1), fade((at).offset.z))
