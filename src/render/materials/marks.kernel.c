/* Lays decals and frost over the base colour of a classic marble. */
#include "render/materials/decals_simd.h"
#include "render/materials/surface_simd.h"
#include "render/materials/wear_simd.h"

/* What one sample covers of the surface round a hit, in the marble's axes. */
SIMD Footprint footprint_of_hit(const SurfacePoints *points, int i, vvec3 point) {
    const vvec3 ray = v3_rotate(points->to_marble, v3_load(&points->hits->direction, i)),
                across = perpendicular_to(ray);
    const vfloat width = width_at_hit(points->hits, i);
    const Beam beam = {
        point,
        ray,
        {{.origin = v3_scale(across, width)}, {.origin = v3_scale(v3_cross(across, ray), width)}}};
    return footprint_on(&beam, vsplat(0), point);
}

void KERNEL(lay_marks)(Span3 *restrict base_colors, float *restrict covers,
                       const SurfacePoints *points) {
    const Surface *surface = points->surface;
    for (int i = 0; i < points->hits->count; i += LANES) {
        const vvec3 point = point_on_marble(points, i);
        const Footprint footprint = footprint_of_hit(points, i, point);
        Texel marks = surface->decals ? decals_at(surface->decals, point, &footprint) : (Texel){0};
        if (surface->bumps.wear.frost > 0) {
            const vfloat frost = frost_at(&surface->bumps.wear, point,
                                          longer_of(footprint.sides[0], footprint.sides[1]));
            marks = texel_over((Texel){v3_scale(v3_color(FROST_COLOR), frost), frost}, marks);
        }
        v3_store(base_colors, i, v3_along(marks.color, v3_load(base_colors, i), 1 - marks.alpha));
        vstore(covers + i, marks.alpha);
    }
}
