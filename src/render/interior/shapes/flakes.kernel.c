/* Flakes: metal discs that flash as they turn, or round matt crumbs. A beam finds the flakes
 * near it in a BVH, and each covers a share of the beam's footprint. A flake smaller than the
 * footprint is widened and faded, as in phone-wire antialiasing, so it does not flicker. */
#include "render/interior/shapes/flakes.h"
#include "render/interior/shapes/specks_simd.h"

BEGIN_RECIPES
typedef struct {
    const FlakeField *field;
    Color color;
    float glow;
    int64_t are_metal;
} Flakes;
END_RECIPES

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Flakes);
    const MarbleParams *params = spec->params;
    if (!params->flakes || params->flakes_count == 0) return NULL;
    const Flakes flakes = {acquire_flake_field(lease, spec), params->flakes_color,
                           (float)params->flakes_glow, params->flakes_finish == FINISH_METAL};
    interior->thinnest_flake =
        flakes.are_metal ? 0 : params->flakes_size; /* a disc can be edge on */
    if (flakes.are_metal) interior->metal_roughness = (float)params->flakes_roughness;
    return lease_acquire(lease, &KIND, &flakes, "flakes");
}

typedef struct {
    vfloat distance, alpha;
    vvec3 normal;
} FlakeHit;

SIMD FlakeHit hit_select(vmask mask, FlakeHit a, FlakeHit b) {
    return (FlakeHit){vselect(mask, a.distance, b.distance), vselect(mask, a.alpha, b.alpha),
                      v3_select(mask, a.normal, b.normal)};
}

/* The squared radius at which to draw a flake's edge, for a beam of that `width`. Filtering
 * turns the edge into a ramp one beam wide, which adds width^2 / 12 to the squared radius, so
 * that much is taken off first. The ramp needs a radius of at least half a width. */
SIMD vfloat drawn_squared(vfloat radius, vfloat width) {
    return vmax(radius * radius - width * width * (1 / 12.0F), width * width * 0.25F);
}

/* Where a beam meets one flake, and how much of the beam the flake stops. A disc is seen as an
 * ellipse, and a crumb as a circle. A flake that is narrower than the beam is drawn as wide as
 * the beam and fainter, so that its total light is the same wherever it lies. */
SIMD FlakeHit hit_on(const BvhNode *flake, Float3 axis, bool is_disc, const Beam *beam,
                     float widest) {
    const vvec3 to_centre = v3_subtract(v3_float3(flake->centre), beam->origin),
                normal = v3_float3(axis);
    const vfloat along = v3_dot(to_centre, beam->direction),
                 width = vmin(beam_width(beam, along), vsplat(widest));
    const vvec3 offset = v3_along(to_centre, beam->direction, -along);
    const vfloat cosine = is_disc ? vabs(v3_dot(normal, beam->direction)) : vsplat(1),
                 squared = v3_dot(offset, offset),
                 minor_offset_squared =
                     vmin(vsquare(v3_dot(offset, normal)) / (1.0001F - cosine * cosine), squared);
    const vfloat major_squared = drawn_squared(vsplat(flake->radius), width),
                 minor_squared = drawn_squared(flake->radius * cosine, width),
                 ramp = width * width * (1 / 12.0F);
    const vfloat x = (squared - minor_offset_squared) / major_squared,
                 y = minor_offset_squared / minor_squared, radial = vsqrt(x + y) + 1e-9F;
    const vfloat alpha =
        share_above(1 - radial,
                    width * vsqrt(x / major_squared + y / minor_squared) / radial + 1e-9F) *
        (flake->radius * flake->radius) * cosine /
        vsqrt((major_squared + ramp) * (minor_squared + ramp));
    /* A crumb is a sphere, so its hit lies in front of its centre and its normal varies. */
    return (FlakeHit){
        is_disc ? along : along - vsqrt(vmax(flake->radius * flake->radius - squared, vsplat(0))),
        alpha,
        is_disc ? face_forward(beam, normal)
                : v3_normalize(v3_along(v3_scale(beam->direction, -vsqrt(major_squared)), offset,
                                        vsplat(-1)))};
}

/* Reports the nearest MOST_HITS_flakes flakes in each lane, which an insertion sort keeps. */
static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Flakes *flakes = shape;
    const FlakeHit none = {vsplat(FAR_AWAY), vsplat(0), v3_splat((Vec3){0, 1, 0})};
    FlakeHit nearest[MOST_HITS_flakes];
    for (int i = 0; i < MOST_HITS_flakes; i++) nearest[i] = none;

    BeamBounds bounds = speck_bounds(query->beam, query->length,
                                     query->width_allowance * query->quality->widest_with_flakes);
    bounds.radius = vmin(bounds.radius, vsplat(flakes->field->widest_filter));
    BeamBounds searched = bounds;
    if (query->lookout > 1) searched.radius *= query->lookout;
    BvhTraversal traversal;
    bvh_start_bundle(&traversal, flakes->field->bvh, &searched);
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, BUNDLE));) {
        const vmask touches = bounds_touch(&bounds, CYLINDERS, leaf);
        if (query->lookout > 0)
            hits->is_near_hairline =
                veither(hits->is_near_hairline, bounds_touch(&searched, CYLINDERS, leaf));
        if (!vany(touches)) continue;
        FlakeHit hit = hit_on(leaf, flakes->field->normals[leaf->primitive], flakes->are_metal,
                              query->beam, flakes->field->widest_filter);
        const vmask is_on_segment =
            vboth(vpositive(hit.distance), vless(hit.distance, query->length));
        hit = hit_select(vboth(vboth(is_on_segment, vpositive(hit.alpha)), touches), hit, none);
        for (int i = 0; i < MOST_HITS_flakes; i++) {
            const vmask is_nearer = vless(hit.distance, nearest[i].distance);
            const FlakeHit further = hit_select(is_nearer, nearest[i], hit);
            nearest[i] = hit_select(is_nearer, hit, nearest[i]);
            hit = further;
        }
    }
    for (int i = 0; i < MOST_HITS_flakes; i++)
        surface_hits_add(hits,
                         (SurfaceHit){nearest[i].distance, .coverage = nearest[i].alpha,
                                      .alpha = nearest[i].alpha, .color = v3_color(flakes->color),
                                      .normal = nearest[i].normal, .glow = flakes->glow,
                                      .is_metal = flakes->are_metal});
}

const ShapeKind KERNEL(flakes_shape) = {acquire, .intersect = intersect, .is_fine = true};
