/* Decals and frost on a glass marble. They are paint on a sphere just under the surface, so the
 * gloss lies over them, and their backs show through the glass. */
#include "render/interior/shape_simd.h"
#include "render/materials/decals_simd.h"
#include "render/materials/wear_simd.h"

/* The sphere's radius. It is small enough that rounding loses no hit at a segment's ends. */
#define SKIN 0.9997F

/* The colour of a point on the sphere, premultiplied by the share that is painted. */
typedef Texel PaintSkin(const void *shape, vvec3 point, const Footprint *footprint);

SIMD void intersect_skin(SurfaceHits *hits, const void *shape, const ShapeQuery *query,
                         PaintSkin *paint) {
    const Beam *beam = query->beam;
    const vfloat nearest = -v3_dot(beam->origin, beam->direction);
    const vvec3 middle = beam_point(beam, nearest);
    const vfloat squared = SKIN * SKIN - v3_dot(middle, middle),
                 half = vsqrt(vmax(squared, vsplat(0)));
    for (int side = -1; side <= 1; side += 2) {
        const vfloat distance = nearest + (float)side * half;
        const vmask is_on_segment =
            vboth(vpositive(squared), vboth(vpositive(distance), vless(distance, query->length)));
        if (!vany(is_on_segment)) continue;
        SurfaceHit hit = {.distance = vwhere(is_on_segment, distance)};
        const vvec3 point = v3_normalize(beam_point(beam, hit.distance));
        set_normal(&hit, beam, point);
        const Footprint footprint = footprint_on(beam, hit.distance, hit.normal);
        const Texel texel = paint(shape, point, &footprint);
        hit.color = texel_color(texel);
        hit.alpha = hit.coverage = vwhere(is_on_segment, texel.alpha);
        surface_hits_add(hits, hit);
    }
}

static Texel paint_decals(const void *decals, vvec3 point, const Footprint *footprint) {
    return decals_at(decals, point, footprint);
}

static Texel paint_frost(const void *wear, vvec3 point, const Footprint *footprint) {
    const vfloat frost = frost_at(wear, point, longer_of(footprint->sides[0], footprint->sides[1]));
    return (Texel){v3_scale(v3_color(FROST_COLOR), frost), frost};
}

static void intersect_decals(SurfaceHits *hits, const void *decals, const ShapeQuery *query) {
    intersect_skin(hits, decals, query, paint_decals);
}

static void intersect_frost(SurfaceHits *hits, const void *wear, const ShapeQuery *query) {
    intersect_skin(hits, wear, query, paint_frost);
}

static const void *acquire_decal_shape(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    const Decals *decals = acquire_decals(lease, spec->params, spec->images, spec->detail.surface);
    if (decals) note_feature(interior, decals->thinnest);
    return decals;
}

static const void *acquire_frost(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Wear);
    const Wear wear = wear_of(spec->params);
    if (wear.frost == 0) return NULL;
    note_feature(interior, 0);
    return lease_acquire(lease, &KIND, &wear, "handmade.wear");
}

const ShapeKind KERNEL(decals_shape) = {acquire_decal_shape, .intersect = intersect_decals};
const ShapeKind KERNEL(frost_shape) = {acquire_frost, .intersect = intersect_frost,
                                       .is_fine = true};
