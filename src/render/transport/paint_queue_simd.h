/* Puts hits on paint into the queue of paint_queue.h, and reads them back. */
#pragma once

#include "render/transport/paint_light_simd.h"
#include "render/transport/paint_queue.h"

/* The layer of the paint's grids that stands for having none. Fine paint is scattered through the
 * glass, so its light is read by direction and not by place. */
#define NO_GRID (-1.0F)

/* A vector of hits on paint, in the marble's axes. */
typedef union {
    struct {
        vvec3 point, normal, ray;
        vvec3 place;  /* in the paint's grids; z is NO_GRID for fine paint */
        vvec3 albedo; /* as a SurfaceHit's colour */
        vvec3 weight; /* the share of its radiance that reaches the sample */
        vfloat glow;
        vfloat gloss; /* the share of the paint's sheen that it has, or -1 if it is metal */
        vfloat sum;   /* the index of the sum that it adds to */
    };
    vfloat floats[PAINT_POINT_FLOATS];
} PaintPoint;
_Static_assert(sizeof(PaintPoint) == PAINT_POINT_FLOATS * sizeof(vfloat), "all of it is floats");

/* The weight and the sum are left for the caller to set. */
SIMD PaintPoint paint_point_at(const SurfaceHit *hit, const Beam *beam, const PaintLight *light) {
    const vvec3 point = beam_point(beam, hit->distance);
    const bool has_grid = !hit->shape->kind->is_fine && light->grids.words;
    return (PaintPoint){{point, hit->normal, beam->direction,
                         has_grid
                             ? grid_place(hit->shape, hit->is_back, point, light->grids.columns)
                             : v3_splat((Vec3){0, 0, hit->shape->kind->is_fine ? NO_GRID : 0}),
                         hit->color, .glow = vsplat(hit->glow),
                         .gloss = hit->is_metal ? vsplat(-1) : 1 - hit->dullness}};
}

/* Appends the lanes in the mask. A queue that has no room for them is shaded first. */
SIMD void enqueue_paint(PaintQueue *queue, const PaintPoint *points, vmask mask) {
    const int added = __builtin_popcount(vbits(mask));
    if (queue->count + added > SPAN) KERNEL(shade_paint)(queue);
    const vint order = vset_lanes(mask);
    const int end = queue->count;
#pragma GCC unroll PAINT_POINT_FLOATS
    for (int i = 0; i < PAINT_POINT_FLOATS; i++)
        vstore(queue->floats[i] + end, vpermute(points->floats[i], order));
    queue->count = end + added;
}

/* Reads a vector of points from index `first`. Lanes past the queue's end are zeros. */
SIMD void read_paint_points(PaintPoint *points, const PaintQueue *queue, int first) {
    const vmask is_real = vless_int(vcount_from(first), queue->count);
#pragma GCC unroll PAINT_POINT_FLOATS
    for (int i = 0; i < PAINT_POINT_FLOATS; i++)
        points->floats[i] = vwhere(is_real, vload(queue->floats[i] + first));
}
