/* h(p), the displaced height that both models march through. It is that of Matt Rossman's "Magical
 * Marbles in Three.js", after Harry Alisavakis. */
#pragma once

#include "image/map_simd.h"
#include "render/march/cloud.h"

/* Brings u from [0, 2] into [0, 1]. */
SIMD vfloat wrap_turn(vfloat u) { return u - vto_float(vtruncate(u)); }

/* The displacement is two reads that scroll against each other, so that the cloud churns instead of
 * sliding. */
typedef struct {
    Cell ahead, behind;
} PushCells;

SIMD void find_push(PushCells *cells, const Cloud *cloud, const Scroll *scroll, vvec3 direction) {
    const LatLong ahead =
        latlong_of(scroll->wobbles ? v3_rotate(&scroll->ahead, direction) : direction);
    const LatLong behind =
        scroll->wobbles ? latlong_of(v3_rotate(&scroll->behind, direction)) : ahead;
    map_find(&cells->ahead, &cloud->displacement, VECTOR_WORDS,
             (LatLong){wrap_turn(ahead.u + scroll->turns), ahead.v});
    map_find(&cells->behind, &cloud->displacement, VECTOR_WORDS,
             (LatLong){wrap_turn(behind.u + (1 - scroll->turns)), 1 - behind.v});
}

SIMD vvec3 read_push(const Cloud *cloud, const PushCells *cells) {
    const Map *map = &cloud->displacement;
    const vvec3 sum =
        v3_add(map_read_vector(map, &cells->ahead), map_read_vector(map, &cells->behind));
    return v3_along(v3_splat((Vec3){-1, -1, -1}), sum, vsplat(map->unit));
}

SIMD void find_height(Cell *cell, const Cloud *cloud, vvec3 direction) {
    map_find(cell, &cloud->height, HEIGHT_WORDS, latlong_of(direction));
}

/* Points are taken a batch at a time, through one stage after another. A single point's stages wait
 * on each other, but the CPU can overlap those of different points. */
enum { BATCH = 16 };

/* A table's points lie texels apart, and a pixel's beside those of the pixel before. */
typedef enum { CLOSE_TOGETHER, FAR_APART } Spacing;

SIMD void pushes_at(vvec3 *pushes, const Cloud *cloud, const Scroll *scroll,
                    const vvec3 *directions, int count, Spacing spacing) {
    if (cloud->strength == 0) {
        memset(pushes, 0, (size_t)count * sizeof *pushes);
        return;
    }
    PushCells cells[BATCH];
    for (int i = 0; i < count; i++) {
        find_push(&cells[i], cloud, scroll, directions[i]);
        if (spacing == CLOSE_TOGETHER) continue;
        map_prefetch(&cloud->displacement, &cells[i].ahead);
        map_prefetch(&cloud->displacement, &cells[i].behind);
    }
    for (int i = 0; i < count; i++) pushes[i] = read_push(cloud, &cells[i]);
}

SIMD void heights_at(vfloat *heights, const Cloud *cloud, const vvec3 *directions, int count,
                     Spacing spacing) {
    Cell cells[BATCH];
    for (int i = 0; i < count; i++) {
        find_height(&cells[i], cloud, directions[i]);
        if (spacing == FAR_APART) map_prefetch(&cloud->height, &cells[i]);
    }
    for (int i = 0; i < count; i++) heights[i] = map_read_height(&cloud->height, &cells[i]);
}

/* h(p) of the model. It moves the points. */
SIMD void displaced_heights_at(vfloat *heights, const Cloud *cloud, const Scroll *scroll,
                               vvec3 *points, int count, Spacing spacing) {
    vvec3 pushes[BATCH];
    pushes_at(pushes, cloud, scroll, points, count, spacing);
    for (int i = 0; i < count; i++)
        points[i] = v3_along(points[i], pushes[i], vsplat(cloud->strength));
    heights_at(heights, cloud, points, count, spacing);
}

/* How much of a step is in cloud. */
SIMD vfloat fill_of(const Cloud *cloud, vfloat height, vfloat cutoff) {
    return vsmooth((height - cutoff) * cloud->sharpness);
}

/* In glass, the cloud is where the height is above this. */
SIMD vfloat cutoff_at(const Cloud *cloud, vvec3 point) {
    return 1 - (1 - vsqrt(v3_dot(point, point))) * (1 / (cloud->depth + 1e-6F));
}
