/* The classic model, after Matt Rossman's "Magical Marbles in Three.js" and Harry Alisavakis. */
#pragma once

#include "image/map_simd.h"
#include "render/cloud.h"

/* Brings u from [0, 2] into [0, 1]. */
SIMD vfloat wrap_turn(vfloat u) { return u - vto_float(vtruncate(u)); }

/* Two reads that scroll against each other, so that the cloud churns instead of sliding. */
SIMD vvec3 cloud_push(const Cloud *cloud, float scroll, LatLong at) {
    const Map *map = &cloud->displacement;
    const vvec3 ahead = map_read_vector(map, (LatLong){wrap_turn(at.u + scroll), at.v});
    const vvec3 behind = map_read_vector(map, (LatLong){wrap_turn(at.u + (1 - scroll)), 1 - at.v});
    return v3_along(v3_splat((Vec3){-1, -1, -1}), v3_add(ahead, behind), vsplat(map->unit));
}

SIMD vfloat cloud_height(const Cloud *cloud, vvec3 direction) {
    return map_read_height(&cloud->height, latlong_of(direction));
}

SIMD vfloat displaced_height(const Cloud *cloud, float scroll, vvec3 point) {
    if (cloud->strength == 0) return cloud_height(cloud, point);
    const vvec3 push = cloud_push(cloud, scroll, latlong_of(point));
    return cloud_height(cloud, v3_along(point, push, vsplat(cloud->strength)));
}

/* How much of a step is in cloud. */
SIMD vfloat step_fill(const Cloud *cloud, int step, vfloat height) {
    return vsmooth((height - (1 - step_progress(cloud, step))) * cloud->sharpness);
}

SIMD vfloat march_ray(const Cloud *cloud, float scroll, vvec3 entry, vvec3 direction) {
    vfloat sum = vsplat(0);
    for (int step = 0; step < cloud->steps; step++) {
        const vfloat travelled = vsplat(cloud->depth * step_progress(cloud, step));
        const vvec3 point = v3_along(entry, direction, travelled);
        sum += step_fill(cloud, step, displaced_height(cloud, scroll, point));
    }
    return sum / (float)cloud->steps;
}
