/* The mirror ray that a marble's outer surface sends out. */
#include "render/materials/surface_simd.h"

void KERNEL(aim_reflections)(Rays *restrict reflected, const SurfacePoints *points,
                             float widening) {
    const MarbleHits *hits = points->hits;
    reflected->spread = points->surface->reflection_spread;
    reflected->count = hits->count;
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 ray = v3_load(&hits->direction, i), normal = shading_normal(points, i);
        v3_store(&reflected->origin, i, v3_load(&hits->point, i));
        v3_store(&reflected->direction, i, reflect(ray, normal, vabs(v3_dot(ray, normal))));
        /* A mirror ray turns twice as fast as the normal does. */
        vstore(reflected->footprint + i, exit_angle(hits, i, vsplat(2), widening));
    }
}

void KERNEL(reflect_from_dielectric)(Rays *restrict reflected, const SurfacePoints *points) {
    const MarbleHits *hits = points->hits;
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 reflectance = outer_reflectance(points->surface, point_on_marble(points, i),
                                                    vload(hits->cos_incidence + i));
        v3_store(&reflected->throughput, i, v3_times_throughput(hits, i, reflectance));
    }
}
