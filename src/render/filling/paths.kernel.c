#include "render/filling/lighting_simd.h"
#include "render/filling/liquid_simd.h"
#include "render/filling/media_simd.h"
#include "render/filling/paintwork_simd.h"
#include "render/filling/path_stack_simd.h"
#include "render/filling/specks_simd.h"
#include "render/medium/hits_simd.h"

/* With less weight than this a path sees no flakes, small bubbles or cast shadows, takes longer
 * steps, and is divided once less. */
#define WEAK 0.1F
#define WEAK_STEP 3

/* With less than this it is never divided. */
#define LEAST_DIVIDED 0.02F

/* A pixel that a bubble has spread wider than these, in radii, is too blurred to show an edge, and
 * to show the flakes beside its ray. */
#define WIDEST_DIVIDED 0.04F
#define WIDEST_FLAKED 0.12F

/* Then a path leaves the glass wherever it is. */
enum { MOST_LEGS = 24, MOST_BOUNCES = 12 };

/* Taken one at a time, a path never has more than this many of its kin on the stack. */
enum { RESERVE = MOST_LEGS + 8 };

/* The rotated grid, in sides of the sample. */
static const Subpixel QUARTERS[] = {
    {-0.375F, -0.125F}, {-0.125F, 0.375F}, {0.125F, -0.375F}, {0.375F, 0.125F}};

/* Starts a hit's beam, in the marble's axes, and finds the two ways that its neighbours lie. */
SIMD Beam beam_to(vvec3 sides[2], const Hits *hits, int i, const Rotation *to_marble) {
    const Silhouette *eye = hits->eye;
    Beam beam = {v3_rotate(to_marble, v3_load(&hits->point, i)),
                 .direction = v3_rotate(to_marble, v3_load(&hits->direction, i))};
    vfloat angle, way;
    if (eye) {
        const vfloat facing = vload(hits->cos_incidence + i);
        angle = vsplat((float)(eye->spacing / eye->distance));
        way = vsqrt(facing * facing + (float)(square(eye->distance) - 1)) - facing;
        sides[0] = v3_splat(rotate(*to_marble, eye->axes.x));
        sides[1] = v3_splat(rotate(*to_marble, eye->axes.y));
    } else {
        angle = vload(hits->angle + i);
        way = vload(hits->spacing + i) / angle;
        sides[0] = v3_normalize(v3_cross(beam.direction, v3_splat(to_marble->y)));
        sides[1] = v3_cross(sides[0], beam.direction);
    }
    for (int k = 0; k < 2; k++) {
        const vvec3 turn =
            v3_scale(v3_along(sides[k], beam.direction, -v3_dot(sides[k], beam.direction)), angle);
        beam.differentials[k] = (Differential){v3_scale(turn, way), turn};
    }
    return beam;
}

void KERNEL(start_paths)(PathStack *stack, const Contents *contents, const Hits *hits,
                         const Span3 *bumps) {
    const Rotation to_marble = rotation_inverse(contents->fillings->lighting.to_world);
    const float ior = contents->optics.ior;
    stack->count = 0;
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 point = v3_load(&hits->point, i),
                    normal = bumps ? v3_normalize(v3_add(point, v3_load(bumps, i))) : point;
        const vfloat facing = vload(hits->cos_incidence + i);
        vvec3 sides[2];
        const Beam beam = beam_to(sides, hits, i, &to_marble);
        const Boundary surface = {vsplat(0), v3_rotate(&to_marble, normal), vsplat(1),
                                  vsplat(1 / ior)};
        RayPath path = {
            {split_at(&beam, &surface).refracted,
             v3_grey(weighed_by_hit(hits, i, 1 - fresnel(facing, cos_inside(facing, ior), ior))),
             vsplat(1), .pixel = vto_float(vcount_from(i))}};
        path.beam.direction = v3_normalize(path.beam.direction);
        for (int k = 0; k < 2; k++)
            path.beam.differentials[k].turn =
                v3_along(path.beam.differentials[k].turn, sides[k], vsplat(-contents->blur));
        push_paths(stack, &path, vless_int(vcount_from(i), hits->count));
    }
}

/* One straight stretch of each path. */
typedef struct {
    Boundary end;
    vmask ends_on_wall, ends_on_liquid;
    vmask is_hollow, is_wet;
    vmask has_waterline;
    vfloat edge; /* the distance to the first of a bubble that needs the beam to be divided */
} Leg;

/* On its first leg, a beam is as wide as the picture is small. */
SIMD vfloat widest_of(const RayPath *path, float spread) {
    return vselect(vpositive(path->legs), spread * vsqrt(path->area), vsplat(INFINITY));
}

static void find_leg(Leg *leg, const Contents *contents, const RayPath *path) {
    const Beam *beam = &path->beam;
    const float least_for_bubbles = contents->fillings->has_large_bubbles ? 0 : WEAK;
    const Fillings *fillings = contents->fillings;
    const Boundary wall = wall_ahead(beam, contents->optics.ior);
    const vmask none = vpositive(vsplat(0));
    *leg = (Leg){wall, none, none, none, none, none, vsplat(NO_EDGE)};
    Boundary *end = &leg->end;
    if (fillings->bubbles) {
        const vmask is_strong = veither(vless(vsplat(least_for_bubbles), v3_peak(path->weight)),
                                        vless(path->bounces, path->legs)),
                    is_sharp =
                        vless(beam_width(beam, vsplat(0)), widest_of(path, contents->widest));
        leg->edge = meet_bubbles(end, fillings, contents->optics.ior, beam,
                                 vboth(is_strong, is_sharp), widest_of(path, WIDEST_DIVIDED));
    }
    const vmask ends_on_bubble = vless(end->distance, wall.distance);
    leg->is_hollow = vboth(ends_on_bubble, vless(end->curvature, vsplat(0)));
    end->normal = v3_normalize(
        v3_scale(v3_subtract(beam_point(beam, end->distance), end->normal), end->curvature));
    if (vany(ends_on_bubble))
        leg->edge = vselect(vboth(ends_on_bubble, is_critical(beam, end)),
                            vmin(leg->edge, end->distance), leg->edge);

    if (fillings->liquid.is_on) {
        const Waterline line = find_waterline(&fillings->liquid, beam, end->distance);
        leg->is_wet = vboth(line.is_wet, vnot(leg->is_hollow));
        leg->ends_on_liquid = vboth(line.crosses, vnot(leg->is_hollow));
        leg->has_waterline = line.has_edge;
        const vmask crosses = leg->ends_on_liquid;
        if (vany(crosses)) {
            const vvec3 normal =
                facing(beam, liquid_normal(&fillings->liquid, beam_point(beam, line.distance)));
            *end = (Boundary){vselect(crosses, line.distance, end->distance),
                              v3_select(crosses, normal, end->normal),
                              vselect(crosses, vsplat(0), end->curvature),
                              vselect(crosses, vsplat(1), end->ratio)};
        }
    }
    leg->ends_on_wall = vboth(vnot(vless(end->distance, wall.distance)), vnot(leg->ends_on_liquid));
}

/* The root of the waves is not exact, so each beam is put just on its own side of them. */
SIMD void leave_liquid(Split *split, const Liquid *liquid, const Leg *leg) {
    const vfloat side = vselect(leg->is_wet, vsplat(-4 * CLEARANCE), vsplat(4 * CLEARANCE));
    Beam *const beams[] = {&split->reflected, &split->refracted};
    for (int i = 0; i < 4; i++) {
        Beam *beam = beams[i % 2];
        beam->origin =
            v3_select(leg->ends_on_liquid,
                      v3_along(beam->origin, v3_splat(liquid->up),
                               (i % 2 ? -side : side) - height_above(liquid, beam->origin)),
                      beam->origin);
    }
    split->reflectance =
        vselect(leg->ends_on_liquid, liquid_reflectance(liquid, split->cos_in), split->reflectance);
}

/* Puts four narrower paths back in the place of each that needs them. */
static void divide(RayPath *path, PathStack *stack, vmask has_edge, vfloat finest) {
    const vfloat strength = v3_peak(path->weight);
    const vfloat least_area = vselect(vless(strength, vsplat(WEAK)), 4 * finest, finest);
    const vmask divides = vboth(
        has_edge, vboth(vless(vsplat(LEAST_DIVIDED), strength), vless(least_area, path->area)));
    if (!vany(divides)) return;

    const Differential *whole = path->beam.differentials;
    RayPath part = *path;
    part.area *= 0.25F;
    for (int k = 0; k < 2; k++)
        part.beam.differentials[k] = (Differential){v3_scale(whole[k].offset, vsplat(0.5F)),
                                                    v3_scale(whole[k].turn, vsplat(0.5F))};
    for (size_t i = 0; i < LENGTH_OF(QUARTERS); i++) {
        const vfloat x = vsplat(QUARTERS[i].x), y = vsplat(QUARTERS[i].y);
        const vvec3 origin =
            v3_along(v3_along(path->beam.origin, whole[0].offset, x), whole[1].offset, y);
        part.beam.origin = v3_scale(origin, 1 / vmax(v3_length(origin), vsplat(1)));
        part.beam.direction = v3_normalize(
            v3_along(v3_along(path->beam.direction, whole[0].turn, x), whole[1].turn, y));
        push_paths(stack, &part, divides);
    }
    path->weight = v3_scale(path->weight, vselect(divides, vsplat(0), vsplat(1)));
}

/* Returns the light that a leg gathers, and takes from its path's weight what it hides. */
static vvec3 gather(RayPath *path, Layers *layers, const Contents *contents, const Leg *leg) {
    const Fillings *fillings = contents->fillings;
    const Beam *beam = &path->beam;
    const vfloat length = leg->end.distance, strength = v3_peak(path->weight);
    const vfloat unhidden =
        layers->count > 0 ? layers_stack(layers, beam_width(beam, length * 0.5F)) : vsplat(1);
    Crossing crossing = {.bits = v3_along(v3_scale(v3_color(contents->optics.tint_bits),
                                                   vselect(leg->is_hollow, vsplat(0), vsplat(1))),
                                          v3_color(fillings->liquid.bits),
                                          vwhere(leg->is_wet, vsplat(1))),
                         .clear = vsplat(1)};
    if (contents->steps > 0) {
        crossing.length = vwhere(
            vboth(fillings->liquid.is_on ? leg->is_wet : vnot(leg->is_hollow), vpositive(strength)),
            length);
        crossing.length = layers_reach(layers, crossing.length, 0);
        crossing.step = vselect(vless(strength, vsplat(WEAK)), vsplat(WEAK_STEP), vsplat(1)) *
                        (2 / (float)contents->steps);
        cross_media(&crossing, layers, contents, beam);
    }

    const bool absorbs =
        fillings->liquid.is_on || color_peak(color_scale(contents->optics.tint_bits, -1)) > 0;
    vvec3 light = crossing.light;
    for (const Layer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        const vfloat share =
            vwhere(vpositive(strength), layer->shown * vmax(layer->reached, vsplat(0)));
        if (!vany(vpositive(share))) continue;
        vvec3 sent = light_from(&fillings->lighting, layer, beam, vless(vsplat(WEAK), strength));
        if (absorbs)
            sent = v3_multiply(sent, left_of(crossing.bits, vmax(layer->distance, vsplat(0))));
        light = v3_select(vpositive(share), v3_along(light, sent, share), light);
    }
    light = v3_multiply(light, path->weight);
    path->weight = v3_scale(path->weight, unhidden * crossing.clear);
    if (absorbs) path->weight = v3_multiply(path->weight, left_of(crossing.bits, length));
    return light;
}

/* A change of the index turns a ray within its plane of incidence, by the tangent of the inner
 * angle at each end of each chord. Later chords are too faint to count. */
SIMD void leave_glass(Exits *exits, int i, const Contents *contents, const RayPath *path,
                      const Leg *leg, const Split *split, vfloat share) {
    const Rotation *to_world = &contents->fillings->lighting.to_world;
    const Beam *beam = &split->refracted;
    const vvec3 direction = v3_normalize(beam->direction), normal = leg->end.normal;
    v3_store(&exits->rays.origin, i,
             v3_rotate(to_world, beam_point(&path->beam, leg->end.distance)));
    v3_store(&exits->rays.direction, i, v3_rotate(to_world, direction));
    v3_store(&exits->rays.weight, i, v3_scale(path->weight, share));
    /* One that is still trapped would have got out at last, in some direction or other. */
    vstore(exits->rays.footprint + i,
           vwhere(vless(split->cos_out, vsplat(1e-6F)), vsplat((float)PI)) +
               longer_of(beam->differentials[0].turn, beam->differentials[1].turn));
    const vfloat chords = vmin(path->bounces + 1, vsplat(2));
    v3_store(&exits->fan, i,
             v3_rotate(to_world,
                       v3_scale(v3_along(normal, direction, split->cos_out),
                                2 * chords /
                                    (vsquare(leg->end.ratio) * (split->cos_in + LEAST_FACING)))));
}

/* Rays with no weight may still be traced, and so must be finite. */
SIMD void leave_nothing(Exits *exits, int i, const RayPath *path) {
    const vvec3 zero = v3_grey(vsplat(0));
    v3_store(&exits->rays.origin, i, path->beam.origin);
    v3_store(&exits->rays.direction, i, path->beam.direction);
    v3_store(&exits->rays.weight, i, zero);
    vstore(exits->rays.footprint + i, vsplat(1));
    v3_store(&exits->fan, i, zero);
}

/* At a leg's end, some light is reflected and the rest goes through, perhaps out of the glass. */
SIMD void branch(Exits *exits, int i, PathStack *stack, const Contents *contents,
                 const RayPath *path, const Leg *leg, vfloat spread) {
    const vfloat strength = v3_peak(path->weight);
    Split split = split_at(&path->beam, &leg->end);
    if (vany(leg->ends_on_liquid)) leave_liquid(&split, &contents->fillings->liquid, leg);
    const vmask is_last = vless(vsplat(MOST_LEGS - 1.5F), path->legs),
                leaves = veither(leg->ends_on_wall, is_last),
                may_bounce =
                    vboth(vboth(vnot(is_last), vless(path->bounces, vsplat(MOST_BOUNCES))),
                          vless(vwhere(leg->ends_on_wall, spread), vsplat(contents->widest)));
    const vfloat reflected =
        vwhere(may_bounce, split.reflectance *
                               vsaturate(split.reflectance * strength * (2 / contents->faint) - 2));
    leave_glass(exits, i, contents, path, leg, &split, vwhere(leaves, 1 - reflected));

    RayPath next = {{split.reflected, v3_scale(path->weight, reflected), path->area, path->pixel,
                     path->legs + 1, path->bounces + 1}};
    push_paths(stack, &next, vpositive(reflected));
    const vmask goes_on = vboth(vnot(leaves), vless(vsplat(NO_LIGHT), strength * (1 - reflected)));
    if (!vany(goes_on)) return;
    next.beam = split.refracted;
    next.beam.direction = v3_normalize(next.beam.direction);
    next.weight = v3_scale(path->weight, 1 - reflected);
    next.bounces = path->bounces;
    push_paths(stack, &next, goes_on);
}

static void advance(Exits *exits, int i, PathStack *stack, const Contents *contents,
                    RayPath *path) {
    const Fillings *fillings = contents->fillings;
    Leg leg;
    Layers layers;
    find_leg(&leg, contents, path);
    layers_start(&layers);
    cross_paintwork(&layers, &fillings->paint, &path->beam, leg.end.distance);

    const vmask has_line = veither(layers.has_edge, leg.has_waterline),
                has_edge = veither(
                    has_line, vless(leg.edge, layers_reach(&layers, vsplat(NO_EDGE), OVERLAP)));
    const vfloat spread = vwhere(vpositive(path->legs),
                                 beam_width(&path->beam, leg.end.distance) / vsqrt(path->area));
    divide(path, stack,
           vboth(vboth(has_edge, vnot(leg.is_hollow)), vless(spread, vsplat(WIDEST_DIVIDED))),
           vselect(has_line, vsplat(FINEST_DIVISION), vsplat(contents->finest)));
    const vmask sees_flakes = vless(vsplat(WEAK), v3_peak(path->weight));
    if (fillings->flakes.tree && vany(sees_flakes))
        cross_flakes(&layers, &fillings->flakes, &path->beam,
                     vwhere(sees_flakes, layers_reach(&layers, leg.end.distance, OVERLAP)),
                     widest_of(path, WIDEST_FLAKED));
    v3_store(&exits->light, i, gather(path, &layers, contents, &leg));

    vstore(exits->area + i, path->area);
    vstore(exits->pixel + i, path->pixel);
    vstore(exits->bounces + i, path->bounces);
    if (vany(vpositive(v3_peak(path->weight)))) {
        branch(exits, i, stack, contents, path, &leg, spread);
    } else {
        leave_nothing(exits, i, path);
    }
}

/* Each path may put four back, so fewer are taken as the stack fills. */
void KERNEL(advance_paths)(Exits *exits, PathStack *stack, const Contents *contents) {
    const int count =
        clamp_int((MOST_PATHS - RESERVE - stack->count) / 3, 1, min_int(stack->count, SPAN));
    RayPath paths[SPAN / LANES];
    stack->count -= count;
    for (int i = 0; i < count; i += LANES)
        read_paths(&paths[i / LANES], stack, stack->count + i, count - i);
    for (int i = 0; i < count; i += LANES) advance(exits, i, stack, contents, &paths[i / LANES]);
    exits->rays.count = count;
}

void KERNEL(pick_exits)(Rays *restrict rays, const Exits *exits, ExitChoice choice) {
    vmask has_any = vpositive(vsplat(0));
    for (int i = 0; i < exits->rays.count; i += LANES) {
        const vvec3 fan = v3_load(&exits->fan, i), direction = v3_load(&exits->rays.direction, i);
        const vfloat picked = vselect(vpositive(vload(exits->bounces + i)), vsplat(choice.bounced),
                                      vsplat(choice.unbounced));
        const vvec3 weight = v3_multiply(v3_scale(v3_load(&exits->rays.weight, i), picked),
                                         v3_color(choice.band.share));
        const bool disperses = choice.band.ior_range != 0;
        v3_store(&rays->origin, i, v3_load(&exits->rays.origin, i));
        v3_store(&rays->direction, i,
                 disperses
                     ? v3_normalize(v3_along(direction, fan, vsplat(choice.band.ior - choice.ior)))
                     : direction);
        v3_store(&rays->weight, i, weight);
        vstore(rays->footprint + i,
               vload(exits->rays.footprint + i) * choice.sharpness +
                   (disperses ? v3_length(fan) * choice.band.ior_range : vsplat(0)));
        has_any = veither(has_any, vpositive(v3_peak(weight)));
    }
    rays->count = vany(has_any) ? exits->rays.count : 0;
}
