/* Bump mapping: how scratches, ripples and chips tilt the normal of a marble's outer surface. */
#include "render/materials/surface.h"

#include "image/map_simd.h"
#include "render/core/hits_simd.h"
#include "render/materials/wear_simd.h"

static void find_scratches(Span3 *restrict offsets, const Bumps *bumps, const Rotation *to_marble,
                           const MarbleHits *hits) {
    const Map *normals = &bumps->scratches;
    const Rotation from_marble = rotation_inverse(*to_marble);
    const int vectors = divide_up(hits->count, LANES);
    vvec3 points[SPAN / LANES], tilts[SPAN / LANES];
    LatLong places[SPAN / LANES];
    Cell cells[SPAN / LANES];
    for (int v = 0; v < vectors; v++)
        points[v] = v3_rotate(to_marble, v3_load(&hits->point, v * LANES));
    latlongs_of(places, points, vectors, AIM_FINELY);
    for (int v = 0; v < vectors; v++) {
        map_find(&cells[v], normals, VECTOR_WORDS, places[v]);
        map_prefetch(normals, &cells[v], 2);
    }
    for (int v = 0; v < vectors; v++)
        tilts[v] = v3_along(v3_grey(vsplat(-1)), map_read_vector(normals, &cells[v]),
                            vsplat(2 * normals->unit));
    for (int v = 0; v < vectors; v++) {
        /* The east and north tangents are both as long as the point's distance from the polar
         * axis, so one division normalises both. */
        const vvec3 point = points[v], along_u = {-point.z, vsplat(0), point.x};
        const vfloat scale = bumps->scratch_depth / (vmax(tilts[v].z, vsplat(0.1F)) *
                                                     vsqrt(v3_dot(along_u, along_u) + 1e-30F));
        const vvec3 tilt =
            v3_along(v3_scale(along_u, tilts[v].x), v3_cross(along_u, point), tilts[v].y);
        v3_store(offsets, v * LANES, v3_rotate(&from_marble, v3_scale(tilt, scale)));
    }
}

static void add_ripples(Span3 *restrict offsets, const Bumps *bumps, const Rotation *to_marble,
                        const MarbleHits *hits) {
    const Ripples *ripples = &bumps->ripples;
    const Rotation from_marble = rotation_inverse(*to_marble);
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 point = v3_rotate(to_marble, v3_load(&hits->point, i));
        vvec3 slope = v3_grey(vsplat(0));
        for (int k = 0; k < RIPPLES; k++) {
            const vvec3 heading = v3_float3(ripples->headings[k]);
            slope = v3_along(
                slope, heading,
                vsin_turns(v3_dot(point, heading) * ripples->cycles[k] + ripples->phases[k]));
        }
        v3_accumulate(
            offsets, i,
            v3_rotate(&from_marble, v3_scale(v3_along(slope, point, -v3_dot(slope, point)),
                                             vsplat(ripples->slope))));
    }
}

static void add_chips(Span3 *restrict offsets, const Bumps *bumps, const Rotation *to_marble,
                      const MarbleHits *hits) {
    const Rotation from_marble = rotation_inverse(*to_marble);
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 point = v3_rotate(to_marble, v3_load(&hits->point, i));
        const vfloat width =
            width_at_hit(hits, i) / vmax(vload(hits->cos_incidence + i), vsplat(0.3F));
        v3_accumulate(offsets, i, v3_rotate(&from_marble, chip_slope(&bumps->wear, point, width)));
    }
}

void KERNEL(find_bumps)(Span3 *restrict offsets, const Bumps *bumps, bool with_scratches,
                        const Rotation *to_marble, const MarbleHits *hits) {
    if (with_scratches) {
        find_scratches(offsets, bumps, to_marble, hits);
    } else {
        memset(offsets, 0, sizeof *offsets);
    }
    if (bumps->ripples.slope > 0) add_ripples(offsets, bumps, to_marble, hits);
    if (bumps->wear.chip_count > 0) add_chips(offsets, bumps, to_marble, hits);
}
