/* Vanes: sheets at whole values of count * a(p). Along a ray, a is an arctangent plus a line. It
 * turns back at most twice, so the ray falls into stretches in each of which every whole value
 * between the ends is crossed just once. */
#include "render/interior/shapes/spindle_simd.h"

/* The ray's nearest point to the axis ends a stretch too, so that each bends only one way. */
enum { STRETCHES = 4, ROOT_STEPS = 5 };

/* After a step of Newton's as short as this, the error is about its square. */
#define SETTLED 3e-3F

/* These were chosen by eye: how far in a wavy edge comes, and how many streaks a vane has. */
#define MOST_SCALLOP 0.45F
#define STREAKS_ACROSS 9.0F

/* count * a along a ray, by the distance from its nearest point to the axis. */
typedef struct {
    vfloat nearest; /* that point's distance along the ray */
    vfloat middle;  /* the value there */
    vfloat miss;    /* its distance from the axis, with the sign of the way round */
    vfloat speed;   /* of the ray, seen from above */
    vfloat rise;    /* the line's slope */
    float count;
} Course;

SIMD Course course_of(const Spindle *vanes, const Beam *beam) {
    const vvec3 origin = beam->origin, ray = beam->direction;
    const vfloat speed = vhypot(ray.x, ray.z) + 1e-6F,
                 nearest =
                     vclamp(-(origin.x * ray.x + origin.z * ray.z) / (speed * speed), -1e3F, 1e3F);
    const vvec3 point = beam_point(beam, nearest);
    const float count = (float)vanes->count;
    return (Course){
        nearest,
        count * winding_at(vanes, point),
        vflip_sign(vhypot(point.x, point.z) + 1e-7F, (vuint)(point.x * ray.z - point.z * ray.x)),
        speed,
        count * vanes->winding * ray.y,
        count};
}

SIMD vfloat course_at(const Course *course, vfloat past) {
    const vfloat turns = vquadrant_turns(past * course->speed, course->miss);
    return course->middle + course->count * vflip_sign(turns, (vuint)past ^ (vuint)course->miss) +
           course->rise * past;
}

SIMD vfloat course_slope(const Course *course, vfloat past) {
    return course->rise + course->count * PER_TURN * course->miss * course->speed /
                              (vsquare(course->miss) + vsquare(past * course->speed));
}

/* How far on each side of the nearest point that slope is 0, or 0 if it never is. */
SIMD vfloat course_turn(const Course *course) {
    const vfloat rise = vflip_sign(vabs(course->rise) + 1e-6F, (vuint)course->rise);
    const vfloat squared =
        -course->count * PER_TURN * course->miss * course->speed / rise - vsquare(course->miss);
    return vsqrt(vmax(squared, vsplat(0))) / course->speed;
}

/* Newton's method from a guess, which halves the bracket whenever it would leave it. */
SIMD vfloat course_root(const Course *course, vfloat sheet, vfloat low, vfloat high, vfloat guess,
                        vmask rises, vmask is_sought) {
    vmask is_off = is_sought;
    for (int i = 0; i < ROOT_STEPS && vany(is_off); i++) {
        const vfloat error = course_at(course, guess) - sheet, slope = course_slope(course, guess);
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

/* The ends of the stretches, and each lane's way along them. */
typedef struct {
    vfloat places[STRETCHES + 1], values[STRETCHES + 1];
    vfloat stretch, place, value;
    vfloat wedge; /* the whole number under the value */
} Passage;

/* Moves each lane on to its next sheet. Those that have none are not in the mask. */
SIMD vmask next_sheet(Passage *passage, const Course *course, vmask is_going) {
    vfloat stretch = vsplat(STRETCHES), low = passage->place, high = low, from = passage->value,
           to = from + 1;
    for (int i = STRETCHES - 1; i >= 0; i--) {
        const vmask leaves =
            vboth(vless(passage->stretch, vsplat((float)i + 0.5F)),
                  vless(vsplat(0.5F), vabs(vfloor(passage->values[i + 1]) - passage->wedge)));
        const vmask is_later = vless(passage->stretch, vsplat((float)i - 0.5F));
        stretch = vselect(leaves, vsplat((float)i), stretch);
        low = vselect(leaves, vselect(is_later, passage->places[i], passage->place), low);
        from = vselect(leaves, vselect(is_later, passage->values[i], passage->value), from);
        high = vselect(leaves, passage->places[i + 1], high);
        to = vselect(leaves, passage->values[i + 1], to);
    }
    const vmask crosses = vboth(is_going, vless(stretch, vsplat(STRETCHES))),
                rises = vless(passage->wedge, vfloor(to));
    if (!vany(crosses)) return crosses;
    const vfloat sheet = passage->wedge + vwhere(rises, vsplat(1));
    passage->place = course_root(
        course, sheet, low, high,
        vmix(low, high, vsaturate(vabs(sheet - from) / (vabs(to - from) + 1e-9F))), rises, crosses);
    passage->stretch = stretch;
    passage->value = sheet;
    passage->wedge += vselect(rises, vsplat(1), vsplat(-1));
    return crosses;
}

/* The sheet's own angle gives its normal even on the axis. */
SIMD SurfaceHit vane_at(const Spindle *vanes, const Beam *beam, vfloat distance, vfloat sheet,
                        vfloat margin) {
    const vvec3 point = beam_point(beam, distance), unit = squashed(vanes, point);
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
    hit.coverage = share_above(
        edge - reach, vmin(change_over(&footprint, squashed(vanes, unit)) / reach, 2 * margin));
    hit.color = palette_at(&vanes->palette, number);
    if (vanes->streaks == 0) return hit;

    const vvec3 outward = {cosine, vsplat(0), sine};
    const vfloat across = per_breadth * STREAKS_ACROSS,
                 streak = streaks_at(
                     vanes, out * across + number * 31, unit.y * 0.7F,
                     across * change_over(&footprint,
                                          (vvec3){cosine,
                                                  unit.y * vsquare(per_breadth * vanes->radius) *
                                                      out / vanes->height,
                                                  sine}));
    hit.color = streaked(hit.color, streak);
    hit.normal = v3_normalize(v3_along(hit.normal, outward, 0.5F * streak));
    return hit;
}

/* The axis, and the fold where a ray grazes a sheet, have no distance to filter by. */
SIMD vmask has_vane_edge(const Spindle *vanes, const Course *course, const Passage *passage,
                         vfloat turn, vfloat width) {
    const vfloat first = passage->places[0], last = passage->places[STRETCHES];
    vmask has_edge = vboth(is_within(course->miss, width), vless(first * last, vsplat(0)));
    const vfloat change =
        width * course->count *
        vhypot(PER_TURN / vhypot(course->miss, turn * course->speed), vsplat(vanes->winding));
    for (int i = 1; i < STRETCHES; i += 2) {
        const vmask is_inside =
            vboth(vless(first, passage->places[i]), vless(passage->places[i], last));
        has_edge =
            veither(has_edge, vboth(vboth(is_inside, vpositive(turn)),
                                    is_within(vfract(passage->values[i] + 0.5F) - 0.5F, change)));
    }
    /* A sheet seen edge on is left or missed within a sample of where it was entered. */
    const vfloat swept = vabs(passage->values[STRETCHES] - passage->values[0]),
                 end_change = width * course->count * PER_TURN /
                              vhypot(course->miss, (first + last) * 0.5F * course->speed);
    return veither(has_edge,
                   vboth(vboth(vless(first, last), vless(swept, 3 * end_change)),
                         is_within(vfract(passage->values[0] + 0.5F) - 0.5F, 3 * end_change)));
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
                     nearest.slowness);
    const vfloat entry = vmax(nearest.distance - half, vsplat(0)),
                 exit = vmax(vmin(nearest.distance + half, query->length), entry);
    vmask is_going = vless(entry, exit);
    if (!vany(is_going)) return;

    const Course course = course_of(vanes, beam);
    const vfloat first = entry - course.nearest, last = exit - course.nearest,
                 turn = course_turn(&course);
    Passage passage = {{first, -turn, vsplat(0), turn, last}, .place = first};
    for (int i = 0; i <= STRETCHES; i++) {
        passage.places[i] = vmin(vmax(passage.places[i], first), last);
        passage.values[i] = course_at(&course, passage.places[i]);
    }
    passage.value = passage.values[0];
    passage.wedge = vfloor(passage.value);
    hits->has_edge = veither(hits->has_edge, has_vane_edge(vanes, &course, &passage, turn, width));

    vfloat clear = vsplat(1);
    for (int i = 0; i < MOST_HITS_vanes && vany(is_going = next_sheet(&passage, &course, is_going));
         i++) {
        SurfaceHit hit =
            vane_at(vanes, beam, passage.place + course.nearest, passage.value, margin);
        hit.coverage = vwhere(is_going, hit.coverage);
        hit.alpha = hit.coverage * vanes->opacity;
        surface_hits_add(hits, hit);
        if (!query->finds_hidden) clear *= 1 - hit.alpha;
        is_going = vboth(is_going, vless(vsplat(1e-3F), clear));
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
