/* Stream compaction for paths: packs the live lanes onto a stack and reads them back, so that
 * vectors stay full as paths split and end. */
#pragma once

#include "render/core/beam_simd.h"
#include "render/transport/paths.h"

typedef union {
    struct {
        Beam beam;
        vvec3 throughput;         /* the share of the light found that reaches the pixel */
        vfloat area;              /* the share of its sample that it stands for */
        vfloat sum;               /* that it adds to, as in PathResults */
        vfloat segments, bounces; /* so far */
    };
    vfloat floats[PATH_FLOATS];
} GlassPath;
_Static_assert(sizeof(GlassPath) == PATH_FLOATS * sizeof(vfloat), "its floats are all of it");

/* Pushes only the lanes in the mask. */
static void push_paths(PathStack *stack, const GlassPath *path, vmask mask) {
    if (!vany(mask)) return;
    const int top = stack->count;
    if (!vany(vnot(mask))) {
#pragma GCC unroll PATH_FLOATS
        for (int i = 0; i < PATH_FLOATS; i++) vstore(stack->floats[i] + top, path->floats[i]);
        stack->count = top + LANES;
        return;
    }
    const vint order = vset_lanes(mask);
#pragma GCC unroll PATH_FLOATS
    for (int i = 0; i < PATH_FLOATS; i++)
        vstore(stack->floats[i] + top, vpermute(path->floats[i], order));
    stack->count = top + __builtin_popcount(vbits(mask));
}

/* Reads a vector of paths from index `first`. Lanes past `count` copy the first path, with no
 * throughput. */
static void read_paths(GlassPath *path, const PathStack *stack, int first, int count) {
    if (count >= LANES) {
#pragma GCC unroll PATH_FLOATS
        for (int i = 0; i < PATH_FLOATS; i++) path->floats[i] = vload(stack->floats[i] + first);
        return;
    }
    const vmask is_real = vless_int(vcount_from(0), count);
    const vint order = vtruncate(vwhere(is_real, vto_float(vcount_from(0))));
#pragma GCC unroll PATH_FLOATS
    for (int i = 0; i < PATH_FLOATS; i++)
        path->floats[i] = vpermute(vload(stack->floats[i] + first), order);
    path->throughput = v3_scale(path->throughput, vwhere(is_real, vsplat(1)));
}
