/* Vanes: twisted sheets (helicoids) that reach from the axis to an ellipsoid. A sheet lies
 * wherever the *phase*, count * a(p), is a whole number. spindle.h defines the winding a(p).
 *
 * Along a ray, the phase is an arctangent plus a linear term, so it has at most two turning
 * points. Those cut the ray into monotonic *stretches*, and a stretch crosses each whole number
 * between its ends exactly once. Newton's method, safeguarded by bisection, finds each crossing. */
#include "render/interior/shapes/spindle_simd.h"

/* The ray's nearest point to the axis is the phase's inflection. It ends a stretch too, so that
 * each stretch bends only one way, which suits Newton's method. */
enum { STRETCHES = 4, ROOT_STEPS = 5 };

/* A Newton step this short ends the search, since the error left is about its square. */
#define SETTLED 3e-3F

/* These were chosen by eye: how far in a wavy edge comes, and how many streaks a vane has. */
#define MOST_SCALLOP 0.45F
#define STREAKS_ACROSS 9.0F

/* The phase along one ray, as a function of `past`: the distance past the ray's nearest point to
 * the axis. */
typedef struct {
    vfloat nearest; /* that point's distance along the ray */
    vfloat middle;  /* the phase there */
    vfloat miss;    /* its distance from the axis, signed by the side that the ray passes */
    vfloat speed;   /* of the ray, seen from above */
    vfloat rise;    /* the slope of the phase's linear term */
    float count;
} RayPhase;

SIMD vfloat phase_at(const RayPhase *phase, vfloat past) {
    const vfloat turns = vquadrant_turns(past * phase->speed, phase->miss);
    return phase->middle + phase->count * vflip_sign(turns, (vuint)past ^ (vuint)phase->miss) +
           phase->rise * past;
}

/* A ray may pass so near the axis that the angle of its nearest point is only rounding error. So
 * the phase there is worked out from the one at the ray's origin. */
SIMD RayPhase ray_phase_of(const Spindle *vanes, const Beam *beam) {
    const vvec3 origin = beam->origin, ray = beam->direction;
    const vfloat speed = vhypot(ray.x, ray.z) + 1e-6F,
                 nearest =
                     vclamp(-(origin.x * ray.x + origin.z * ray.z) / (speed * speed), -1e3F, 1e3F);
    const vvec3 point = beam_point(beam, nearest);
    const float count = (float)vanes->count;
    RayPhase phase = {
        nearest,
        vsplat(0),
        vflip_sign(vhypot(point.x, point.z) + 1e-7F, (vuint)(point.x * ray.z - point.z * ray.x)),
        speed,
        count * vanes->winding * ray.y,
        count};
    phase.middle = count * winding_at(vanes, origin) - phase_at(&phase, -nearest);
    return phase;
}

SIMD vfloat phase_slope(const RayPhase *phase, vfloat past) {
    return phase->rise + phase->count * PER_TURN * phase->miss * phase->speed /
                             (vsquare(phase->miss) + vsquare(past * phase->speed));
}

/* The phase has its turning points at plus and minus this `past`. It is 0 if there are none. */
SIMD vfloat phase_turning_point(const RayPhase *phase) {
    const vfloat rise = vflip_sign(vabs(phase->rise) + 1e-6F, (vuint)phase->rise);
    const vfloat squared =
        -phase->count * PER_TURN * phase->miss * phase->speed / rise - vsquare(phase->miss);
    return vsqrt(vmax(squared, vsplat(0))) / phase->speed;
}

/* Finds the `past` between `low` and `high` at which the phase equals `sheet`. A Newton step
 * that would leave that bracket is replaced by bisection. */
SIMD vfloat phase_root(const RayPhase *phase, vfloat sheet, vfloat low, vfloat high, vfloat guess,
                       vmask rises, vmask is_sought) {
    vmask is_off = is_sought;
    for (int i = 0; i < ROOT_STEPS && vany(is_off); i++) {
        const vfloat error = phase_at(phase, guess) - sheet, slope = phase_slope(phase, guess);
        const vmask is_past = vpositive(vselect(rises, error, -error));
        low = vselect(is_past, low, guess);
        high = vselect(is_past, guess, high);
        const vfloat next = guess - error / vflip_sign(vabs(slope) + 1e-9F, (vuint)slope);
        const vmask stays = vboth(vless(low - 1e-5F, next), vless(next, high + 1e-5F)),
                    settles = vboth(stays, vless(vabs(next - guess), vsplat(SETTLED)));
        guess = vselect(is_off, vselect(stays, next, (low + high) * 0.5F), guess);
        is_off = vboth(is_off, vnot(settles));
    }
    return guess;
}

/* A walk along a ray from one sheet to the next. A place is a `past`, and a value is a phase. */
typedef struct {
    vfloat places[STRETCHES + 1], values[STRETCHES + 1]; /* at the ends of the stretches */
    vfloat stretch, place, value;                        /* where each lane has got to */
    vfloat wedge; /* each lane is between the sheets `wedge` and `wedge + 1` */
} SheetWalk;

/* Moves each lane on to its next sheet. Returns the lanes that had one. */
SIMD vmask next_sheet(SheetWalk *walk, const RayPhase *phase, vmask is_going) {
    vfloat stretch = vsplat(STRETCHES), low = walk->place, high = low, from = walk->value,
           to = from + 1;
    for (int i = STRETCHES - 1; i >= 0; i--) {
        const vmask leaves =
            vboth(vless(walk->stretch, vsplat((float)i + 0.5F)),
                  vless(vsplat(0.5F), vabs(vfloor(walk->values[i + 1]) - walk->wedge)));
        const vmask is_later = vless(walk->stretch, vsplat((float)i - 0.5F));
        stretch = vselect(leaves, vsplat((float)i), stretch);
        low = vselect(leaves, vselect(is_later, walk->places[i], walk->place), low);
        from = vselect(leaves, vselect(is_later, walk->values[i], walk->value), from);
        high = vselect(leaves, walk->places[i + 1], high);
        to = vselect(leaves, walk->values[i + 1], to);
    }
    const vmask crosses = vboth(is_going, vless(stretch, vsplat(STRETCHES))),
                rises = vless(walk->wedge, vfloor(to));
    if (!vany(crosses)) return crosses;
    const vfloat sheet = walk->wedge + vwhere(rises, vsplat(1));
    walk->place = phase_root(
        phase, sheet, low, high,
        vmix(low, high, vsaturate(vabs(sheet - from) / (vabs(to - from) + 1e-9F))), rises, crosses);
    walk->stretch = stretch;
    walk->value = sheet;
    walk->wedge += vselect(rises, vsplat(1), vsplat(-1));
    return crosses;
}

/* The hit on one sheet. The normal comes from the sheet's number and not from the point, whose
 * angle is undefined on the axis. */
SIMD SurfaceHit vane_at(const Spindle *vanes, const Beam *beam, vfloat distance, vfloat sheet,
                        vfloat margin) {
    const vvec3 point = beam_point(beam, distance), unit = to_unit_space(vanes, point);
    const vfloat turns = sheet / (float)vanes->count - 0.5F - vanes->winding * point.y,
                 cosine = vcos_turns(turns), sine = vsin_turns(turns),
                 out = vhypot(point.x, point.z);
    SurfaceHit hit = {distance, .glow = vanes->glow};
    set_normal(&hit, beam, v3_normalize((vvec3){-sine, out * (vanes->winding / PER_TURN), cosine}));
    const Footprint footprint = footprint_on(beam, distance, hit.normal);
    const vfloat number = vmodulo(sheet, vanes->count), reach = v3_length(unit) + 1e-9F,
                 per_breadth =
                     1 / (vanes->radius * vsqrt(vmax(1 - vsquare(unit.y), vsplat(0.01F))));
    vfloat edge = vsplat(1);
    if (vanes->wobble > 0)
        edge -= vanes->wobble * MOST_SCALLOP * vsquare(out / vanes->radius) *
                vsaturate(0.5F + paint_noise(vanes, unit.y * 2.2F, number * 3.7F, vsplat(2.5F)));
    hit.coverage =
        share_above(edge - reach,
                    vmin(change_over(&footprint, to_unit_space(vanes, unit)) / reach, 2 * margin));
    if (vanes->pontil > 0) hit.coverage *= share_before_pontil(vanes, point, &footprint);
    hit.color = palette_at(&vanes->palette, number);

    const vvec3 outward = {cosine, vsplat(0), sine};
    const vfloat across = per_breadth * STREAKS_ACROSS,
                 streak =
                     vanes->streaks == 0
                         ? vsplat(0)
                         : streaks_at(
                               vanes, out * across + number * 31, unit.y * 0.7F,
                               across * change_over(
                                            &footprint,
                                            (vvec3){cosine,
                                                    unit.y * vsquare(per_breadth * vanes->radius) *
                                                        out / vanes->height,
                                                    sine}));
    /* In section, a solid vane is half of a lens: thickest at the axis, and rounded at its edge. */
    const vfloat towards_edge = vsquare(vmin(reach / edge, vsplat(1)));
    set_opacity(&hit, vanes, beam->direction,
                (1.3F * (1 - towards_edge) + 0.3F * vsqrt(1.05F - towards_edge)) * (1 - streak) +
                    0.15F);
    if (vanes->streaks == 0 && vanes->thickness == 0) return hit;
    hit.color = streaked(hit.color, streak * (1 - 0.6F * vanes->thickness));
    hit.normal = v3_normalize(
        v3_along(hit.normal, outward, 0.5F * streak + vanes->thickness * vsquare(towards_edge)));
    return hit;
}

/* Whether a beam straddles an edge that coverage cannot filter, and so should be divided. Those
 * are the axis, where all sheets meet, and a fold, where the ray grazes a sheet at a turning
 * point of the phase. */
SIMD vmask has_vane_edge(const Spindle *vanes, const RayPhase *phase, const SheetWalk *walk,
                         vfloat turn, vfloat width) {
    const vfloat first = walk->places[0], last = walk->places[STRETCHES];
    vmask has_edge = vboth(is_within(phase->miss, width), vless(first * last, vsplat(0)));
    const vfloat change =
        width * phase->count *
        vhypot(PER_TURN / vhypot(phase->miss, turn * phase->speed), vsplat(vanes->winding));
    for (int i = 1; i < STRETCHES; i += 2) {
        const vmask is_inside = vboth(vless(first, walk->places[i]), vless(walk->places[i], last));
        has_edge =
            veither(has_edge, vboth(vboth(is_inside, vpositive(turn)),
                                    is_within(vfract(walk->values[i] + 0.5F) - 0.5F, change)));
    }
    /* A sheet seen edge on is an edge too: the phase then stays near one whole number all the
     * way along the ray. */
    const vfloat swept = vabs(walk->values[STRETCHES] - walk->values[0]),
                 end_change = width * phase->count * PER_TURN /
                              vhypot(phase->miss, (first + last) * 0.5F * phase->speed);
    return veither(has_edge,
                   vboth(vboth(vless(first, last), vless(swept, 3 * end_change)),
                         is_within(vfract(walk->values[0] + 0.5F) - 0.5F, 3 * end_change)));
}

static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Spindle *vanes = shape;
    const Beam *beam = query->beam;
    const Approach nearest = approach_to(vanes, beam);
    /* The ellipsoid is grown by a margin, in which the sheets' edges fade out. */
    const vfloat width = beam_width(beam, nearest.distance),
                 margin = vmin(
                     width * (2 / (vanes->radius < vanes->height ? vanes->radius : vanes->height)),
                     vsplat(0.5F)),
                 half = vsqrt(
                     vmax(vsquare(1 + margin) - v3_dot(nearest.point, nearest.point), vsplat(0)) *
                     nearest.squared_stretch);
    const vfloat entry = vmax(nearest.distance - half, vsplat(0)),
                 exit = vmax(vmin(nearest.distance + half, query->length), entry);
    vmask is_going = vless(entry, exit);
    if (!vany(is_going)) return;

    const RayPhase phase = ray_phase_of(vanes, beam);
    const vfloat first = entry - phase.nearest, last = exit - phase.nearest,
                 turn = phase_turning_point(&phase);
    SheetWalk walk = {{first, -turn, vsplat(0), turn, last}, .place = first};
    for (int i = 0; i <= STRETCHES; i++) {
        walk.places[i] = vmin(vmax(walk.places[i], first), last);
        walk.values[i] = phase_at(&phase, walk.places[i]);
    }
    walk.value = walk.values[0];
    walk.wedge = vfloor(walk.value);
    hits->has_edge = veither(hits->has_edge, has_vane_edge(vanes, &phase, &walk, turn, width));

    vfloat transmittance = vsplat(1);
    for (int i = 0; i < MOST_HITS_vanes && vany(is_going = next_sheet(&walk, &phase, is_going));
         i++) {
        SurfaceHit hit = vane_at(vanes, beam, walk.place + phase.nearest, walk.value, margin);
        hit.coverage = vwhere(is_going, hit.coverage);
        hit.alpha = vwhere(is_going, hit.alpha);
        surface_hits_add(hits, hit);
        if (!query->finds_hidden) transmittance *= 1 - hit.alpha;
        is_going = vboth(is_going, vless(vsplat(1e-3F), transmittance));
    }
}

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Spindle);
    const MarbleParams *params = spec->params;
    (void)interior;
    if (!params->vanes) return NULL;
    const Spindle vanes = spindle_of(params, SPINDLE_KEYS(params, vanes, params->vanes_count));
    return lease_acquire(lease, &KIND, &vanes, "vanes");
}

const ShapeKind KERNEL(vanes_shape) = {acquire, .intersect = intersect, .bounds = spindle_bounds};
