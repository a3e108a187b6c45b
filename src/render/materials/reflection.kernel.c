/* The mirror ray that a marble's outer surface sends out. */
#include "render/core/optics_simd.h"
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
    const float ior = points->surface->optics.ior;
    for (int i = 0; i < hits->count; i += LANES) {
        const vfloat reflectance = fresnel_from_air(vload(hits->cos_incidence + i), ior);
        v3_store(&reflected->throughput, i, v3_grey(times_throughput(hits, i, reflectance)));
    }
}
