/* Liquid, which is both a shape and a medium.
 *
 * The shape is the liquid's surface: a height field of three sine waves, plus a meniscus where
 * it climbs the glass. A beam finds it by sampling for a change of sign, and then by regula
 * falsi. Below the surface, light is tinted by the Beer-Lambert law, and cloud and smoke exist
 * only there.
 *
 * The medium is the liquid's glow, which is the same everywhere. */
#include "base/hash.h"
#include "render/interior/medium_simd.h"
#include "render/interior/shape_simd.h"

enum { LIQUID_WAVES = 3 };

BEGIN_RECIPES
typedef struct {
    Float3 up;
    float level;     /* the surface's height, along `up` */
    float amplitude; /* the surface is never further than this from that level */
    struct {
        Float3 cycles; /* in one radius */
        float phase;
    } waves[LIQUID_WAVES];
    float gloss;
    Color log2_transmittance; /* of one radius */
} Liquid;
END_RECIPES

/* Chosen by eye: the highest wave in radii, and each wave's cycles in a radius and in a second. */
#define MOST_AMPLITUDE 0.2
static const double WAVE_NUMBERS[LIQUID_WAVES] = {0.3, 0.62, 1.05},
                    WAVE_RATES[LIQUID_WAVES] = {0.45, 0.7, 0.95};

/* The glow is smooth, so this many steps along a diameter are enough for it. */
enum { GLOW_STEPS = 16 };

/* Each wave's share of the amplitude. With the meniscus's, they add up to 1. */
static const float WAVE_SHARES[LIQUID_WAVES] = {0.45F, 0.2F, 0.1F};
#define MENISCUS_SHARE 0.25F

/* About how thin a lamp's glint on a wave is, in radii. One on the meniscus may be far thinner. */
#define GLINT_WIDTH 0.01

/* The search for the surface takes up to this many samples along the part of a segment that waves
 * can reach, and then this many steps of regula falsi. */
enum { WAVE_SAMPLES = 8, WAVE_REFINEMENTS = 2 };

/* In radii. Samples need be no closer than this to find the meniscus. */
#define WAVE_SPACING 0.06F

SIMD vfloat wave_phase(const Liquid *liquid, int wave, vvec3 point) {
    return v3_dot(point, v3_float3(liquid->waves[wave].cycles)) + liquid->waves[wave].phase;
}

/* |p|^14, for a point p. The meniscus is |p|^16, and its gradient is 16 |p|^14 p. */
SIMD vfloat meniscus_rise(vvec3 point) {
    const vfloat squared = vclamp(v3_dot(point, point), 0.01F, 1);
    return vsquare(vsquare(squared) * squared) * squared;
}

SIMD vfloat height_above(const Liquid *liquid, vvec3 point) {
    const vfloat height = v3_dot(point, v3_float3(liquid->up)) - liquid->level;
    if (liquid->amplitude == 0) return height;
    vfloat swell = MENISCUS_SHARE * meniscus_rise(point) * v3_dot(point, point);
    for (int i = 0; i < LIQUID_WAVES; i++)
        swell += WAVE_SHARES[i] * vsin_turns(wave_phase(liquid, i, point));
    return height - liquid->amplitude * swell;
}

SIMD vvec3 height_gradient(const Liquid *liquid, vvec3 point) {
    vvec3 slope = v3_scale(point, 16 * MENISCUS_SHARE * meniscus_rise(point));
    for (int i = 0; i < LIQUID_WAVES; i++)
        slope =
            v3_along(slope, v3_float3(liquid->waves[i].cycles),
                     (float)(2 * PI) * WAVE_SHARES[i] * vcos_turns(wave_phase(liquid, i, point)));
    return v3_along(v3_float3(liquid->up), slope, vsplat(-liquid->amplitude));
}

/* Two distances along a segment that have the surface between them. A depth is how far the point
 * there is from the surface, and is positive on the side where the segment began. */
typedef struct {
    vfloat near, far, near_depth, far_depth;
} Bracket;

/* Where the depth would be 0 if it were linear between the two ends. */
SIMD vfloat bracket_root(const Bracket *bracket) {
    return vmix(
        bracket->near, bracket->far,
        vsaturate(bracket->near_depth / (vabs(bracket->near_depth - bracket->far_depth) + 1e-12F)));
}

/* How a segment meets the liquid's surface. */
typedef struct {
    vmask is_wet;    /* whether the segment begins in the liquid */
    vmask crosses;   /* whether it crosses the surface before it ends */
    vmask has_edge;  /* whether the beam straddles an outline of the surface */
    vfloat distance; /* to the crossing, or else the segment's length */
} Waterline;

static Waterline find_waterline(const Liquid *liquid, const Beam *beam, vfloat length) {
    const vfloat height = v3_dot(beam->origin, v3_float3(liquid->up)) - liquid->level,
                 width = beam_width(beam, length * 0.5F), reach = liquid->amplitude + width + 1e-4F;
    const vmask starts_in_slab = vless(vabs(height), reach);
    const vfloat start = vany(starts_in_slab)
                             ? vselect(starts_in_slab, height_above(liquid, beam->origin), height)
                             : height;
    const vuint side = (vuint)start;
    /* Only the part of the segment within a slab round the level can cross. */
    const vfloat rise = v3_dot(beam->direction, v3_float3(liquid->up)),
                 per_rise = 1 / (vabs(rise) + 1e-9F),
                 middle = vflip_sign(-height * per_rise, (vuint)rise), half = reach * per_rise;
    const vfloat first = vmin(vmax(middle - half, vsplat(0)), length),
                 last = vmin(vmax(middle + half, vsplat(0)), length);
    Waterline line = {vless(start, vsplat(0)), vpositive(vsplat(0)), vpositive(vsplat(0)), length};
    if (!vany(vless(first, last))) return line;

    const vfloat spacing = liquid->amplitude > 0
                               ? vmax((last - first) * (1.0F / WAVE_SAMPLES), vsplat(WAVE_SPACING))
                               : vsplat(FAR_AWAY);
    Bracket bracket = {.near = first,
                       .near_depth =
                           vflip_sign(height_above(liquid, beam_point(beam, first)), side)};
    vfloat least_depth = vsplat(1);
    /* A lane that has reached its last place, or has dived well under, learns nothing more. */
    for (vfloat place = first; vany(vboth(vless(place, last), vless(-width, least_depth)));) {
        place = vmin(place + spacing, last);
        const vfloat depth = vflip_sign(height_above(liquid, beam_point(beam, place)), side);
        bracket.far = vselect(line.crosses, bracket.far, place);
        bracket.far_depth = vselect(line.crosses, bracket.far_depth, depth);
        line.crosses = veither(line.crosses, vless(depth, vsplat(0)));
        bracket.near = vselect(line.crosses, bracket.near, place);
        bracket.near_depth = vselect(line.crosses, bracket.near_depth, depth);
        least_depth = vmin(least_depth, depth);
    }
    for (int i = 0; i < WAVE_REFINEMENTS && liquid->amplitude > 0 && vany(line.crosses); i++) {
        const vfloat place = bracket_root(&bracket),
                     depth = vflip_sign(height_above(liquid, beam_point(beam, place)), side);
        const vmask is_past = vless(depth, vsplat(0));
        bracket =
            (Bracket){vselect(is_past, bracket.near, place), vselect(is_past, place, bracket.far),
                      vselect(is_past, bracket.near_depth, depth),
                      vselect(is_past, depth, bracket.far_depth)};
    }
    const vmask is_in_slab = vless(first, last),
                is_on_glass = vless(vsplat(0.999F), v3_dot(beam->origin, beam->origin));
    line.crosses = vboth(line.crosses, is_in_slab);
    line.distance = vselect(line.crosses, bracket_root(&bracket), length);
    /* A beam straddles an outline if it comes within its own width of the surface without a
     * clean crossing: where the surface meets the glass, or over the crest of a wave. */
    line.has_edge = vboth(is_in_slab, veither(is_within(least_depth, width),
                                              vboth(is_on_glass, is_within(start, width))));
    return line;
}

/* The interface at a crossing. The crossing is only approximate, so two Newton steps move the
 * point onto the surface. The next segment starts just off that point, and must be on the right
 * side. */
SIMD Interface surface_at(const Liquid *liquid, const Beam *beam, vfloat distance) {
    vvec3 point = beam_point(beam, distance);
    const vvec3 gradient = height_gradient(liquid, point),
                step = v3_scale(gradient, -1 / v3_dot(gradient, gradient));
    for (int i = 0; i < 2; i++) point = v3_along(point, step, height_above(liquid, point));
    return (Interface){distance, point, face_forward(beam, v3_normalize(gradient)),
                       .eta = vsplat(1), .gloss = vsplat(liquid->gloss)};
}

/* Whether a segment ends at the waterline, within the query's lookout. */
SIMD vmask ends_near_waterline(const Liquid *liquid, const ShapeQuery *query) {
    return is_within(height_above(liquid, beam_point(query->beam, query->length)),
                     query->lookout * beam_width(query->beam, query->length));
}

/* Whether the meniscus turns a beam's reflection so quickly that a tube of light is a hairline in
 * it. The beam's own blur adds a pixel to that line. The second derivative of |p|^16 is 240 |p|^14.
 */
SIMD vmask narrows_glints(const Liquid *liquid, const Beam *beam, const Interface *surface) {
    const vfloat curvature =
                     240 * MENISCUS_SHARE * liquid->amplitude * meniscus_rise(surface->point),
                 cosine = vabs(v3_dot(beam->direction, surface->normal));
    return vless((float)(THINNEST_LAMP / (HAIRLINE - 1)) * cosine,
                 2 * curvature * beam_width(beam, surface->distance));
}

static void clip(Segment *segment, const void *shape, const ShapeQuery *query) {
    const Liquid *liquid = shape;
    const Waterline line = find_waterline(liquid, query->beam, query->length);
    const vmask is_wet = vboth(line.is_wet, vnot(segment->is_hollow)),
                crosses = vboth(line.crosses, vnot(segment->is_hollow));
    segment->holds_media = is_wet;
    segment->log2_transmittance =
        v3_along(segment->log2_transmittance, v3_color(liquid->log2_transmittance),
                 vwhere(is_wet, vsplat(1)));
    segment->has_line = veither(segment->has_line, line.has_edge);
    /* A weak path's glints are faint, so it does no harm to overlook one. */
    const vmask is_strong = vless(vsplat(query->quality->weak_below), query->throughput);
    const bool looks_out = query->lookout > 0 && vany(is_strong);
    if (looks_out) segment->is_near_hairline = vboth(is_strong, ends_near_waterline(liquid, query));
    if (!vany(crosses)) return;
    const Interface surface = surface_at(liquid, query->beam, line.distance);
    segment_end_at(segment, crosses, &surface);
    if (looks_out)
        segment->is_near_hairline = veither(
            segment->is_near_hairline,
            vboth(vboth(is_strong, crosses), narrows_glints(liquid, query->beam, &surface)));
}

static const void *acquire_surface(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Liquid);
    const MarbleParams *params = spec->params;
    if (!params->liquid) return NULL;
    /* Waves shrink as the surface nears a pole, so that a level of 1 is full and 0 is empty. */
    const double level = 2 * params->liquid_level - 1, loop = spec->progress.loop;
    Liquid liquid = {float3_of(spec->to_marble.y), (float)(level * 1.0001),
                     (float)(MOST_AMPLITUDE * params->liquid_waves * (1 - square(level))),
                     .gloss = (float)params->liquid_gloss,
                     .log2_transmittance = log2_transmittance_of(params->liquid_color)};
    const uint64_t seed = hash_text(params->seed.chars) ^ hash_text("liquid");
    for (int i = 0; i < LIQUID_WAVES && liquid.amplitude > 0; i++) {
        const double heading = 2 * PI * (hash_unit(seed, 0) + i * GOLDEN_FRACTION),
                     rate = loop > 0 ? fmax(round(WAVE_RATES[i] * loop), 1) / loop : WAVE_RATES[i];
        liquid.waves[i].cycles = float3_of(rotate(
            spec->to_marble, vec3_scale((Vec3){cos(heading), 0, sin(heading)}, WAVE_NUMBERS[i])));
        liquid.waves[i].phase =
            (float)fract(hash_unit(seed, i + 1) + rate * spec->progress.seconds);
    }
    note_feature(interior, GLINT_WIDTH);
    interior->has_waterline = true;
    interior->media_ceiling = liquid.level;
    interior->submerged_log2_transmittance = liquid.log2_transmittance;
    return lease_acquire(lease, &KIND, &liquid, "liquid");
}

const ShapeKind KERNEL(liquid_shape) = {acquire_surface, .clip = clip};

static const void *acquire_glow(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Color);
    const Color glow = color_scale(spec->params->liquid_color, spec->params->liquid_glow);
    if (!spec->params->liquid || color_peak(glow) == 0) return NULL;
    interior->march_steps = max_int(interior->march_steps, GLOW_STEPS);
    return lease_acquire(lease, &KIND, &glow, "liquid.glow");
}

static void sample_glow(MediumSteps *steps, const void *glow, void *state) {
    (void)state;
    for (int i = 0; i < steps->count; i++)
        medium_steps_add(steps, i, (MediumSample){.emission = v3_color(*(const Color *)glow)});
}

const MediumKind KERNEL(liquid_medium) = {acquire_glow, sample_glow, .is_uniform = true};
