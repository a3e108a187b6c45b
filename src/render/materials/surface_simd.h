/* The shading normal of a marble's outer surface. */
#pragma once

#include "render/core/hits_simd.h"
#include "render/materials/surface.h"

SIMD vvec3 shading_normal(const SurfacePoints *points, int i) {
    const vvec3 normal = v3_load(&points->hits->point, i);
    return points->bumps ? v3_normalize(v3_add(normal, v3_load(points->bumps, i))) : normal;
}
