/* Bubbles: spheres of another index of refraction, which the seed places or the scene lists. */
#include "render/interior/shapes/specks.h"
#include "render/interior/shapes/specks_simd.h"

/* Chosen by eye: the smallest bubble, as a share of the mean, and how far from the centre they lie.
 * The glass's own refraction would hide any that lay further out. */
#define LEAST_BUBBLE 0.35
#define BUBBLE_ROOM 0.88

/* Bubbles are large if their mean radius is over the first of these, unless they are so many that
 * a chord meets more than the second. Large ones would be missed from even a faint reflection. */
#define LARGE_RADIUS 0.05
#define FROTHY 0.75

/* Past this many bubbles to a chord, their edges take up much of the marble. */
#define MANY_EDGES 0.25

/* A bubble whose index is within this share of the glass's has a faint outline, or none. */
#define FAINT_CONTRAST 0.02

/* Rough glass turns a bubble into haze between these blurs, which are measured at the marble's
 * centre: in the bubble's radii, and in the marble's. Under either range, the parts of a divided
 * beam lie close enough together to blur the bubble themselves. */
#define SHARP_BLUR 0.3F
#define HAZY_BLUR 0.4F
#define SHARP_WIDTH 0.008
#define HAZY_WIDTH 0.016

/* Chosen by eye, beside bubbles that were traced with hundreds of rays for each pixel: how far a
 * hazy bubble's edge fades to each side, in the beam's widths and at least in its own radii, and
 * how far that edge deflects light. */
#define FADE_IN_WIDTHS 0.55F
#define LEAST_FADE 0.25F
#define EDGE_DEFLECTION 1.0F

BEGIN_RECIPES
typedef struct {
    uint64_t seed;
    double size;
    int count;
    Spheres listed;
} BubbleRecipe;

typedef struct {
    const Bvh *bvh;
    float eta;  /* for a beam that enters one */
    float blur; /* the interior's, or less while it is too slight to make any haze */
    int32_t are_large, have_outlines;
} Bubbles;
END_RECIPES

/* Each bubble has random numbers of its own, so a change of their count or size moves no other.
 * Most are small, and a few are large. */
static Ball bubble_of(const void *bytes, int index) {
    const BubbleRecipe *recipe = bytes;
    if (recipe->listed.count > 0) {
        const float *place = recipe->listed.places[index];
        return (Ball){{place[0], place[1], place[2]}, place[3]};
    }
    const uint64_t own = hash_at(recipe->seed, index);
    const double radius =
        recipe->size * mix(LEAST_BUBBLE, 3 - 2 * LEAST_BUBBLE, square(hash_unit(own, 0)));
    const double out = greater(BUBBLE_ROOM - radius, 0) * cbrt(hash_unit(own, 1));
    return (Ball){vec3_scale(any_direction(own, 2), out), radius};
}

static marbler_status make_bvh(void *bvh, const void *recipe, const Context *context,
                               marbler_error *error) {
    (void)context;
    return bvh_create(bvh, bubble_of, recipe, ((const BubbleRecipe *)recipe)->count, error);
}

/* The bubbles' cross-sections over the ball's, which is about how many of them a chord meets. */
static double crowding_of(const BubbleRecipe *recipe) {
    double sum = recipe->listed.count > 0 ? 0 : recipe->count * square(recipe->size);
    for (int i = 0; i < recipe->listed.count; i++) sum += square(recipe->listed.places[i][3]);
    return sum;
}

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind BVH = {sizeof(Bvh), sizeof(BubbleRecipe), make_bvh,
                                  .free = free_bvh_asset},
                           KIND = VALUE_ASSET(Bubbles);
    const MarbleParams *params = spec->params;
    if (!params->bubbles) return NULL;
    const int listed = params->bubbles_at.count;
    const BubbleRecipe recipe = {hash_text(params->seed.chars) ^ hash_text("bubbles"),
                                 params->bubbles_size, listed ? listed : params->bubbles_count,
                                 params->bubbles_at};
    const float eta = spec->optics.ior / (float)params->bubbles_ior;
    const double visibility = smoothstep(0, FAINT_CONTRAST, fabsf(eta - 1)),
                 froth = crowding_of(&recipe) * visibility;
    const bool are_large = froth < FROTHY && (listed > 0 || recipe.size > LARGE_RADIUS);

    interior->froth += (float)froth;
    interior->has_many_edges |= froth > MANY_EDGES;
    interior->has_small_lenses |= recipe.count > 0 && !are_large;
    if (listed == 0) note_feature(interior, 2 * LEAST_BUBBLE * recipe.size);
    for (int i = 0; i < listed; i++) note_feature(interior, 2 * recipe.listed.places[i][3]);
    const float blur = interior->blur * (float)smoothstep(SHARP_WIDTH, HAZY_WIDTH, interior->blur);
    interior->has_haze |= blur > 0;
    const Bubbles bubbles = {lease_acquire(lease, &BVH, &recipe, "bubbles"), eta, blur, are_large,
                             (bool)(visibility > 0.5)};
    return lease_acquire(lease, &KIND, &bubbles, "bubbles");
}

/* How much of a bubble is haze, from 0 to 1. What is left of it has that much less contrast with
 * the glass. */
SIMD float haziness(const Bubbles *bubbles, const BvhNode *bubble) {
    return (float)smoothstep(SHARP_BLUR, HAZY_BLUR, bubbles->blur / bubble->radius);
}

/* Small bubbles are hidden from a weak reflection, and from a beam that one has already blurred. */
SIMD vmask sees_bubbles(const Bubbles *bubbles, const ShapeQuery *query) {
    if (bubbles->are_large) return veither(vpositive(query->throughput), query->has_refracted);
    return vboth(
        veither(vless(vsplat(query->quality->weak_below), query->throughput), query->has_refracted),
        vless(beam_width(query->beam, vsplat(0)),
              query->width_allowance * query->quality->widest_reflected));
}

/* The nearest bubble's surface along a beam, from outside or inside. */
typedef struct {
    vfloat distance;
    vvec3 centre;
    vfloat curvature;
    vfloat eta;              /* for a beam that enters it */
    vfloat outline_distance; /* to the first bubble whose outline lies within the beam */
} BubbleHit;

/* Shortens the bounds to a hit, since no bubble behind it matters. */
SIMD void intersect_bubble(BubbleHit *nearest, BeamBounds *bounds, vmask is_near,
                           const BvhNode *bubble, float eta) {
    const vvec3 centre = v3_float3(bubble->centre), to_centre = v3_subtract(centre, bounds->origin);
    const vfloat along = v3_dot(to_centre, bounds->direction),
                 aside = v3_length(v3_along(to_centre, bounds->direction, -along)),
                 inset = bubble->radius - aside,
                 half_chord = vsqrt(vmax(inset * (bubble->radius + aside), vsplat(0)));
    const vmask is_ahead = vless(half_chord, along);
    const vfloat distance = vselect(is_ahead, along - half_chord, along + half_chord);
    const vmask is_hit = vboth(vboth(is_near, vpositive(inset)),
                               vboth(vpositive(distance), vless(distance, nearest->distance)));
    nearest->distance = vselect(is_hit, distance, nearest->distance);
    bounds->length = vselect(is_hit, distance, bounds->length);
    nearest->centre = v3_select(is_hit, centre, nearest->centre);
    nearest->eta = vselect(is_hit, vsplat(eta), nearest->eta);
    nearest->curvature =
        vselect(is_hit, vselect(is_ahead, vsplat(1 / bubble->radius), vsplat(-1 / bubble->radius)),
                nearest->curvature);
    nearest->outline_distance =
        vselect(vboth(vboth(is_near, is_ahead), is_within(inset, bounds->radius)),
                vmin(nearest->outline_distance, along), nearest->outline_distance);
}

static void clip(Segment *segment, const void *shape, const ShapeQuery *query) {
    const Bubbles *bubbles = shape;
    const Beam *beam = query->beam;
    const vmask sees = vboth(sees_bubbles(bubbles, query), vnot(query->is_diffuse));
    if (!vany(sees)) return;
    BeamBounds bounds = speck_bounds(beam, vwhere(sees, query->length),
                                     query->width_allowance * query->quality->widest_divided);
    BubbleHit nearest = {query->length, .curvature = vsplat(1), .eta = vsplat(1),
                         .outline_distance = vsplat(FAR_AWAY)};
    BvhTraversal traversal;
    bvh_start_bundle(&traversal, *bubbles->bvh, &bounds);
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, BUNDLE));) {
        const vmask is_near = bounds_touch(&bounds, CYLINDERS, leaf);
        if (!vany(is_near)) continue;
        const float haze = bubbles->blur > 0 ? haziness(bubbles, leaf) : 0;
        if (haze < 1)
            intersect_bubble(&nearest, &bounds, is_near, leaf,
                             bubbles->eta + (1 - bubbles->eta) * haze);
    }

    const vmask is_hit = vless(nearest.distance, query->length);
    if (vany(is_hit)) {
        const vmask is_leaving = vless(nearest.curvature, vsplat(0));
        const vvec3 point = beam_point(beam, nearest.distance);
        const Interface interface = {
            nearest.distance, point,
            v3_normalize(v3_scale(v3_subtract(point, nearest.centre), nearest.curvature)),
            nearest.curvature, .eta = vselect(is_leaving, 1 / nearest.eta, nearest.eta)};
        segment_end_at(segment, is_hit, &interface);
        segment->is_hollow = is_leaving;
        segment->holds_media = vboth(segment->holds_media, vnot(is_leaving));
        segment->log2_transmittance =
            v3_select(is_leaving, v3_grey(vsplat(0)), segment->log2_transmittance);
        const vmask is_hidden = vboth(is_hit, vless(nearest.distance + 2 / vabs(nearest.curvature),
                                                    nearest.outline_distance));
        nearest.outline_distance = vselect(is_hidden, vsplat(FAR_AWAY), nearest.outline_distance);
        nearest.outline_distance =
            vselect(vboth(is_hit, straddles_critical_angle(beam, &interface)),
                    vmin(nearest.outline_distance, nearest.distance), nearest.outline_distance);
    }
    if (bubbles->have_outlines) segment->outline_distance = nearest.outline_distance;
}

/* A hazy bubble is a disc with a soft edge. It is no narrower than the beam, and is faint enough
 * that it covers as much in all as the bubble did. `strength` is the share of that which scatters.
 */
SIMD void add_hazy_bubble(Haze *haze, const ShapeQuery *query, const SurfaceHits *paint,
                          const BvhNode *bubble, float strength, float bend) {
    const Beam *beam = query->beam;
    const vvec3 to_centre = v3_subtract(v3_float3(bubble->centre), beam->origin);
    const vfloat along = v3_dot(to_centre, beam->direction), width = beam_width(beam, along),
                 fade = vmax(FADE_IN_WIDTHS * width, vsplat(LEAST_FADE * bubble->radius)),
                 radius = vmax(fade, vsplat(bubble->radius));
    const vvec3 inward = v3_along(to_centre, beam->direction, -along);
    const vfloat inside = share_above(radius - v3_length(inward), 2 * fade),
                 peak = bubble->radius * bubble->radius / (radius * radius + 0.2F * fade * fade),
                 within_segment = vsaturate(vmin(along, query->length - along) / bubble->radius),
                 coverage = strength * peak * inside * inside * (3 - 2 * inside) * within_segment *
                            share_past_paint(paint, along, 2 * radius);
    haze->coverage += coverage;
    haze->distance += coverage * along;
    haze->deflection =
        v3_along(haze->deflection, inward, coverage * -bend * bubble->radius / (radius * radius));
}

static void add_haze(Haze *haze, const void *shape, const ShapeQuery *query,
                     const SurfaceHits *paint) {
    const Bubbles *bubbles = shape;
    const Beam *beam = query->beam;
    /* The ratio squared is the share of a bubble's disc that lies within the critical angle, and
     * that share of it again is taken to let light by unscattered. A bubble of air spreads light,
     * and one that is denser than the glass gathers it. */
    const float ratio = fminf(bubbles->eta, 1 / bubbles->eta),
                strength = 1 - ratio * ratio * ratio * ratio,
                bend = bubbles->eta > 1 ? EDGE_DEFLECTION : -EDGE_DEFLECTION;
    const vfloat width = vmax(beam_width(beam, vsplat(0)), beam_width(beam, query->length));
    const BeamBounds bounds = {beam->origin, beam->direction,
                               vselect(vpositive(query->length), query->length, vsplat(-1)),
                               .radius = vmax(2 * FADE_IN_WIDTHS * width,
                                              vsplat(LEAST_FADE / SHARP_BLUR * bubbles->blur))};
    BvhTraversal traversal;
    bvh_start_bundle(&traversal, *bubbles->bvh, &bounds);
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, BUNDLE));) {
        const float share = haziness(bubbles, leaf);
        if (share > 0) add_hazy_bubble(haze, query, paint, leaf, strength * share, bend);
    }
}

const ShapeKind KERNEL(bubbles_shape) = {acquire, .clip = clip, .add_haze = add_haze};
