/* The one traversal of a Bvh. It is a stream traversal: up to a span of beams go down the tree
 * together, with a bit for each that still touches the node. At each node, the lanes hold either
 * the beams or the children, whichever takes fewer tests. So beams that diverge cost only what each
 * touches.
 *
 *     BvhTraversal traversal;
 *     bvh_start(&traversal, bvh, bounds, vectors);
 *     for (const BvhNode *leaf; (leaf = bvh_next_leaf(&traversal, CONES));) ...
 */
#pragma once

#include "base/maths_simd.h"
#include "render/core/bvh.h"
#include "render/core/span.h"

/* A volume that holds each lane's beam. Shortening it between leaves prunes the rest of the walk.
 */
typedef struct {
    vvec3 origin, direction;
    vfloat length; /* a lane with a negative length touches nothing */
    vfloat radius; /* at the origin */
    vfloat slope;  /* the radius gained over one unit of length; used only for CONES */
} BeamBounds;

/* Callers pass a constant, so that each pays only for what it has. A BUNDLE is a single vector of
 * cylinders. */
typedef enum { CYLINDERS, CONES, BUNDLE } BoundsShape;

SIMD vmask bounds_touch_sphere(const BeamBounds *bounds, BoundsShape shape, vvec3 centre,
                               vfloat radius) {
    const vvec3 to_centre = v3_subtract(centre, bounds->origin);
    const vfloat along =
        vmin(vmax(v3_dot(to_centre, bounds->direction), vsplat(0)), bounds->length);
    const vvec3 aside = v3_along(to_centre, bounds->direction, -along);
    vfloat reach = radius + bounds->radius;
    if (shape == CONES) reach += bounds->slope * (along + radius);
    return vboth(vless(v3_dot(aside, aside), reach * reach),
                 vnot(vless(bounds->length, vsplat(0))));
}

SIMD vmask bounds_touch(const BeamBounds *bounds, BoundsShape shape, const BvhNode *node) {
    return bounds_touch_sphere(bounds, shape, v3_float3(node->centre), vsplat(node->radius));
}

SIMD vfloat dot_loosely(vvec3 a, vvec3 b) {
    return vfuse_loosely(a.x, b.x, vfuse_loosely(a.y, b.y, a.z * b.z));
}

/* Whether bounds_touch() may hold, for a sphere in each lane. It takes half of the work, by
 * expanding the squared distance. That loses digits, so the distance is taken to be a little less.
 */
SIMD vmask may_touch(const BeamBounds *bounds, BoundsShape shape, vvec3 centre, vfloat radius) {
    const vvec3 to_centre = v3_subtract(centre, bounds->origin);
    const vfloat along = dot_loosely(to_centre, bounds->direction),
                 nearest = vmin(vmax(along, vsplat(0)), bounds->length),
                 squared = vfuse_loosely(nearest, vfuse_loosely(along, vsplat(-2), nearest),
                                         dot_loosely(to_centre, to_centre) * (1 - 2e-5F));
    vfloat reach = radius + bounds->radius;
    if (shape == CONES) reach = vfuse_loosely(bounds->slope, nearest + radius, reach);
    return vless(squared, reach * reach);
}

/* A tree of a billion leaves is 8 levels deep, and each level leaves fewer than BVH_WIDTH nodes
 * waiting. */
enum { BVH_STACK = 8 * BVH_WIDTH };

/* A set of beams is some words with a bit for each. */
enum { WORD_BEAMS = 32, WORD_VECTORS = WORD_BEAMS / LANES, BEAM_WORDS = SPAN / WORD_BEAMS };
typedef uint32_t BeamSet __attribute__((vector_size(BEAM_WORDS * sizeof(uint32_t))));
_Static_assert(BEAM_WORDS == 4, "sets are written out as four words");
#define VECTOR_BITS ((1U << LANES) - 1)

/* How many of a set's words can have a bit. */
SIMD int words_in_use(BoundsShape shape) { return shape == BUNDLE ? 1 : BEAM_WORDS; }

typedef struct {
    Bvh bvh;
    const BeamBounds *bounds;
    BeamBounds capsule; /* which `bounds` points to, if one stands in for a bundle */
    unsigned touching;  /* a bit for each vector that may touch the leaf which was returned last */
    int count;
    struct {
        const BvhNode *node;
        BeamSet beams;
    } stack[BVH_STACK];
} BvhTraversal;

/* `vectors` has a bit for each entry of `bounds` that takes part. */
SIMD void bvh_start(BvhTraversal *traversal, Bvh bvh, const BeamBounds *bounds, unsigned vectors) {
    uint32_t beams[BEAM_WORDS] = {0};
    traversal->bvh = bvh;
    traversal->bounds = bounds;
    traversal->stack[0].node = bvh.nodes;
    FOR_EACH_BIT(v, vectors)
        beams[v / WORD_VECTORS] |= vbits(vnot(vless(bounds[v].length, vsplat(0))))
                                   << v % WORD_VECTORS * LANES;
    traversal->stack[0].beams = (BeamSet){beams[0], beams[1], beams[2], beams[3]};
    traversal->count = vectors != 0 && bvh.nodes->children > 0;
}

/* A capsule that is wider than this share of the tree would touch more nodes than it saves. */
#define WIDEST_CAPSULE 0.1F

/* A *capsule* is a cylinder with round ends. This one holds those of a bundle that have some
 * length, of which there must be one, and is the same in every lane. */
SIMD BeamBounds capsule_round(const BeamBounds *bounds) {
    const vmask takes_part = vpositive(bounds->length);
    const unsigned lanes = vbits(takes_part);
    const int a = __builtin_ctz(lanes), b = 31 - __builtin_clz(lanes);
    const vvec3 ends[] = {bounds->origin,
                          v3_along(bounds->origin, bounds->direction, bounds->length)};
    Float3 middles[2];
    for (int i = 0; i < 2; i++)
        middles[i] = (Float3){(ends[i].x[a] + ends[i].x[b]) / 2, (ends[i].y[a] + ends[i].y[b]) / 2,
                              (ends[i].z[a] + ends[i].z[b]) / 2};
    const vvec3 origin = v3_float3(middles[0]), way = v3_subtract(v3_float3(middles[1]), origin);
    const vfloat length = v3_length(way) + 1e-9F;
    const vvec3 direction = v3_scale(way, 1 / length);
    vfloat squared = vsplat(0);
    for (int i = 0; i < 2; i++) {
        const vvec3 to_end = v3_subtract(ends[i], origin),
                    aside = v3_along(to_end, direction,
                                     -vmin(vmax(v3_dot(to_end, direction), vsplat(0)), length));
        squared = vmax(squared, v3_dot(aside, aside));
    }
    const vfloat reach = vwhere(takes_part, vsqrt(squared) + bounds->radius);
    float radius = 0;
    for (int lane = 0; lane < LANES; lane++) radius = reach[lane] > radius ? reach[lane] : radius;
    return (BeamBounds){origin, direction, length, .radius = vsplat(radius + 1e-4F)};
}

/* Whether a bundle's beams all end within some distance of the first one's end. */
SIMD bool ends_lie_within(const BeamBounds *bounds, float distance) {
    const vmask takes_part = vpositive(bounds->length);
    const int first = __builtin_ctz(vbits(takes_part));
    const vvec3 ends = v3_along(bounds->origin, bounds->direction, bounds->length),
                apart = v3_subtract(
                    ends, v3_float3((Float3){ends.x[first], ends.y[first], ends.z[first]}));
    return !vany(vboth(takes_part, vless(vsplat(distance * distance), v3_dot(apart, apart))));
}

/* Starts a traversal by a BUNDLE. If its beams lie close together, their capsule goes down the tree
 * in their place. A tree with only one level is quicker to search than a capsule is to find. */
SIMD void bvh_start_bundle(BvhTraversal *traversal, Bvh bvh, const BeamBounds *bounds) {
    bvh_start(traversal, bvh, bounds, vany(vpositive(bounds->length)));
    const float widest = WIDEST_CAPSULE * bvh.nodes->radius;
    if (traversal->count == 0 || bvh.count <= 1 + BVH_WIDTH || !ends_lie_within(bounds, 3 * widest))
        return;
    traversal->capsule = capsule_round(bounds);
    if (traversal->capsule.radius[0] > widest) return;
    traversal->bounds = &traversal->capsule;
    traversal->stack[0].beams = (BeamSet){1};
}

/* One lane's bounds, in every lane. */
SIMD BeamBounds one_beam(const BeamBounds *all, unsigned lane, BoundsShape shape) {
    const vvec3 *origin = &all->origin, *direction = &all->direction;
    return (BeamBounds){
        {vsplat(origin->x[lane]), vsplat(origin->y[lane]), vsplat(origin->z[lane])},
        {vsplat(direction->x[lane]), vsplat(direction->y[lane]), vsplat(direction->z[lane])},
        vsplat(all->length[lane]),
        vsplat(all->radius[lane]),
        vsplat(shape == CONES ? all->slope[lane] : 0)};
}

/* The next two push those children of a node that some of the beams may touch, in order. This one
 * has the children in its lanes, and takes one beam at a time. */
SIMD void push_by_beams(BvhTraversal *traversal, const BvhNode *node, BeamSet beams,
                        BoundsShape shape) {
    const BvhFamily *family = &traversal->bvh.families[node->family];
    for (int k = 0; k < node->children; k += LANES) {
        const vvec3 centres = {vload(family->x + k), vload(family->y + k), vload(family->z + k)};
        const vfloat radii = vload(family->radius + k);
        vuint found[BEAM_WORDS] = {0};
        vmask is_touched = vless(radii, radii);
#pragma GCC unroll BEAM_WORDS
        for (int word = 0; word < words_in_use(shape); word++) {
            vuint own = {0};
            for (uint32_t rest = beams[word]; rest; rest &= rest - 1) {
                const unsigned beam = (unsigned)(word * WORD_BEAMS + __builtin_ctz(rest));
                const BeamBounds one = shape == BUNDLE ? one_beam(traversal->bounds, beam, shape)
                                                       : one_beam(&traversal->bounds[beam / LANES],
                                                                  beam % LANES, shape);
                const vmask touches = may_touch(&one, shape, centres, radii);
                own = (vuint)vselect(touches, (vfloat)(own | (rest & -rest)), (vfloat)own);
                is_touched = veither(is_touched, touches);
            }
            found[word] = own;
        }
        for (unsigned rest = vbits(vboth(is_touched, vless_int(vcount_from(k), node->children)));
             rest; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            traversal->stack[traversal->count].node =
                traversal->bvh.nodes + node->first_child + k + lane;
            traversal->stack[traversal->count++].beams =
                (BeamSet){found[0][lane], found[1][lane], found[2][lane], found[3][lane]};
        }
    }
}

/* This one has the beams in its lanes, which suits many beams and few children. `vectors` has a bit
 * for each vector with one of the beams. */
SIMD void push_by_children(BvhTraversal *traversal, const BvhNode *node, BeamSet beams,
                           unsigned vectors, BoundsShape shape) {
    const BvhNode *children = traversal->bvh.nodes + node->first_child;
    uint32_t found[BEAM_WORDS][BVH_WIDTH] = {0};
    FOR_EACH_BIT(v, vectors) {
        const BeamBounds bounds = traversal->bounds[v];
        uint32_t *words = found[v / WORD_VECTORS];
        for (int k = 0; k < node->children; k++)
            words[k] |= vbits(may_touch(&bounds, shape, v3_float3(children[k].centre),
                                        vsplat(children[k].radius)))
                        << v % WORD_VECTORS * LANES;
    }
    int count = traversal->count;
    for (int k = 0; k < node->children; k++) {
        const uint32_t own[] = {found[0][k] & beams[0], found[1][k] & beams[1],
                                found[2][k] & beams[2], found[3][k] & beams[3]};
        traversal->stack[count].node = children + k;
        traversal->stack[count].beams = (BeamSet){own[0], own[1], own[2], own[3]};
        count += (own[0] | own[1] | own[2] | own[3]) != 0;
    }
    traversal->count = count;
}

/* A bit for each vector that has one of the beams. */
SIMD unsigned vectors_of(BeamSet beams) {
    unsigned vectors = 0;
#pragma GCC unroll 32
    for (int v = 0; v < SPAN / LANES; v++)
        vectors |=
            (unsigned)((beams[v / WORD_VECTORS] >> v % WORD_VECTORS * LANES & VECTOR_BITS) != 0)
            << v;
    return vectors;
}

/* The next leaf that some beam may touch, or NULL after the last. Leaves come in an order that
 * depends on the tree alone, so a lane's result never depends on the other lanes. */
SIMD const BvhNode *bvh_next_leaf(BvhTraversal *traversal, BoundsShape shape) {
    while (traversal->count > 0) {
        const BvhNode *node = traversal->stack[--traversal->count].node;
        BeamSet beams = traversal->stack[traversal->count].beams;
        if (shape == BUNDLE) beams = (BeamSet){beams[0]};
        const unsigned vectors = shape == BUNDLE ? 1 : vectors_of(beams);
        if (node->children == 0) {
            traversal->touching = vectors;
            return node;
        }
        int count = 0;
        for (int word = 0; word < BEAM_WORDS; word++) count += __builtin_popcount(beams[word]);
        if (count * divide_up(node->children, LANES) <
            __builtin_popcount(vectors) * node->children) {
            push_by_beams(traversal, node, beams, shape);
        } else {
            push_by_children(traversal, node, beams, vectors, shape);
        }
    }
    return NULL;
}
