/* Points on a marble's outer surface, as its materials read them. */
#pragma once

#include "render/core/hits_simd.h"
#include "render/core/optics_simd.h"
#include "render/materials/surface.h"
#include "render/materials/thin_film_simd.h"

SIMD vvec3 shading_normal(const SurfacePoints *points, int i) {
    const vvec3 normal = v3_load(&points->hits->point, i);
    return points->bumps ? v3_normalize(v3_add(normal, v3_load(points->bumps, i))) : normal;
}

/* A hit's point, in the marble's axes. */
SIMD vvec3 point_on_marble(const SurfacePoints *points, int i) {
    return v3_rotate(points->to_marble, v3_load(&points->hits->point, i));
}

/* What a dielectric surface reflects of a ray in air. `point` is in the marble's axes. */
SIMD vvec3 outer_reflectance(const Surface *surface, vvec3 point, vfloat cos_in) {
    return surface->thin_film.reflectance
               ? thin_film_reflectance(&surface->thin_film, point, cos_in)
               : v3_grey(fresnel_from_air(cos_in, surface->optics.ior));
}
