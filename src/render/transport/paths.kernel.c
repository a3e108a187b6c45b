/* Starts paths at a marble's surface, and follows them one segment at a time. See paths.h. */
#include "render/materials/surface_simd.h"
#include "render/transport/haze_simd.h"
#include "render/transport/path_stack_simd.h"
#include "render/transport/segment_simd.h"

/* Total internal reflection can trap a path. After this many segments it is let out wherever it is,
 * and after this many reflections it is reflected no more. */
enum { MAX_SEGMENTS = 24, MAX_BOUNCES = 12 };

/* A diffuse path is marked by this count of reflections, which no other reaches. */
enum { DIFFUSE_BOUNCES = MAX_BOUNCES + 1 };

/* Followed one at a time, a path never has more than this many of its offspring on the stack. */
enum { STACK_RESERVE = 2 * MAX_SEGMENTS + 8 };

/* Where the four parts of a divided beam lie, in sides of its sample: a rotated grid. */
static const Subpixel QUARTERS[] = {
    {-0.375F, -0.125F}, {0.375F, 0.125F}, {-0.125F, 0.375F}, {0.125F, -0.375F}};

/* The beam that arrives at a hit, in the marble's axes. `sides` gets the two directions in which
 * the neighbouring samples lie. */
SIMD Beam arriving_beam(vvec3 sides[2], const MarbleHits *hits, int i, const Rotation *to_marble) {
    const MarbleCamera *eye = hits->eye;
    Beam beam = {v3_rotate(to_marble, v3_load(&hits->point, i)),
                 .direction = v3_rotate(to_marble, v3_load(&hits->direction, i))};
    vfloat angle, travelled;
    if (eye) {
        const vfloat cosine = vload(hits->cos_incidence + i);
        angle = vsplat((float)(eye->spacing / eye->distance));
        travelled = vsqrt(cosine * cosine + (float)(square(eye->distance) - 1)) - cosine;
        sides[0] = v3_splat(rotate(*to_marble, eye->axes.x));
        sides[1] = v3_splat(rotate(*to_marble, eye->axes.y));
    } else {
        angle = vload(hits->angle + i);
        travelled = vload(hits->spacing + i) / angle;
        /* Any two sides will do. Beams may be exactly upright, so they are crossed with a skew
         * line. */
        sides[0] = v3_normalize(
            v3_cross(beam.direction, v3_splat(rotate(*to_marble, (Vec3){0.013, 1, 0.029}))));
        sides[1] = v3_cross(sides[0], beam.direction);
    }
    vvec3 across[2];
    for (int k = 0; k < 2; k++) {
        across[k] = v3_along(sides[k], beam.direction, -v3_dot(sides[k], beam.direction));
        const vvec3 turn = v3_scale(across[k], angle);
        beam.differentials[k] = (Differential){v3_scale(turn, travelled), turn};
    }
    /* A lens's cone is laid a quarter turn from the pixel's. Then their widths add in quadrature at
     * every depth, and never cancel. */
    for (int k = 0; eye && eye->lens_width > 0 && k < 2; k++) {
        const vvec3 side =
            v3_scale(across[1 - k], vsplat((float)(k ? -eye->share_inside : eye->share_inside)));
        Differential *each = &beam.differentials[k];
        each->origin = v3_along(each->origin, side,
                                (float)eye->lens_width + (float)eye->lens_slope * travelled);
        each->direction = v3_along(each->direction, side, vsplat((float)eye->lens_slope));
    }
    return beam;
}

void KERNEL(start_paths)(PathStack *stack, const PathSetup *setup, const MarbleHits *hits,
                         const Span3 *bumps) {
    const float ior = setup->optics.ior;
    stack->count = 0;
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 point = v3_load(&hits->point, i),
                    normal = bumps ? v3_normalize(v3_add(point, v3_load(bumps, i))) : point;
        vvec3 sides[2];
        const Beam beam = arriving_beam(sides, hits, i, &setup->to_marble);
        const vvec3 entering =
            v3_subtract(v3_grey(vsplat(1)), outer_reflectance(&setup->marble->surface, beam.origin,
                                                              vload(hits->cos_incidence + i)));
        const Interface surface = {.point = beam.origin,
                                   .normal = v3_rotate(&setup->to_marble, normal),
                                   .curvature = vsplat(1),
                                   .eta = vsplat(1 / ior)};
        GlassPath path = {{.beam = split_at(&beam, &surface).refracted,
                           .throughput = v3_times_throughput(hits, i, entering),
                           .area = vsplat(1),
                           .sum = vto_float(vcount_from(i))}};
        path.beam.direction = v3_normalize(path.beam.direction);
        for (int k = 0; k < 2; k++)
            path.beam.differentials[k].direction = v3_along(
                path.beam.differentials[k].direction, sides[k], vsplat(-setup->interior->blur));
        push_paths(stack, &path, vless_int(vcount_from(i), hits->count));
    }
}

/* Whether a path is strong enough to be divided, and not yet as fine as `finest`. */
SIMD vmask may_divide(const GlassPath *path, vfloat finest, const PathQuality *quality) {
    const vfloat strength = v3_peak(path->throughput),
                 least_area =
                     vselect(vless(strength, vsplat(quality->weak_below)), 4 * finest, finest);
    return vboth(vless(vsplat(quality->undivided_below), strength), vless(least_area, path->area));
}

/* Puts four narrower paths on the stack in the place of each that has an edge, if it may be
 * divided. Where quarters would be finer than that, two opposite ones
 * stand for a half each. */
static void divide(GlassPath *path, PathStack *stack, vmask has_edge, vfloat finest,
                   const PathQuality *quality) {
    const vmask divides = vboth(has_edge, may_divide(path, finest, quality)),
                in_four = may_divide(path, 2 * finest, quality);
    if (!vany(divides)) return;
    const Differential *whole = path->beam.differentials;
    GlassPath part = *path;
    part.area *= vselect(in_four, vsplat(0.25F), vsplat(0.5F));
    for (int k = 0; k < 2; k++)
        part.beam.differentials[k] = (Differential){v3_scale(whole[k].origin, vsplat(0.5F)),
                                                    v3_scale(whole[k].direction, vsplat(0.5F))};
    for (size_t i = 0; i < LENGTH_OF(QUARTERS); i++) {
        const vmask takes = i < 2 ? divides : vboth(divides, in_four);
        if (!vany(takes)) break;
        const vfloat x = vsplat(QUARTERS[i].x), y = vsplat(QUARTERS[i].y);
        const vvec3 origin =
            v3_along(v3_along(path->beam.origin, whole[0].origin, x), whole[1].origin, y);
        part.beam.origin =
            v3_scale(origin, 1 / vmax(v3_length(origin) * (1 + CLEARANCE), vsplat(1)));
        part.beam.direction = v3_normalize(
            v3_along(v3_along(path->beam.direction, whole[0].direction, x), whole[1].direction, y));
        push_paths(stack, &part, takes);
    }
    path->throughput = v3_scale(path->throughput, vselect(divides, vsplat(0), vsplat(1)));
}

/* A beam from nearby, such as one from the floor or a bubble, may leave the glass wide but
 * parallel. A cone has no width at its origin, so it must be that wide after one radius. */
SIMD vfloat exit_cone(const Beam *beam, const PathSetup *setup) {
    return setup->is_from_eye ? cone_angle(beam)
                              : vmax(beam_angle(beam), beam_width(beam, vsplat(0)));
}

SIMD vmask is_diffuse(const GlassPath *path) { return vless(vsplat(MAX_BOUNCES), path->bounces); }

/* A path that is still trapped would have got out at last, in some direction or other, so it leaves
 * as a ray that is half a turn wide. In rough glass, a ray keeps whatever width it has beyond its
 * spread, since that comes of the bubbles that it has passed. */
SIMD void store_exit(Rays *rays, int i, const PathSetup *setup, vvec3 point, const Split *split,
                     vvec3 throughput, vmask is_diffuse) {
    const vfloat trapped = vwhere(vless(split->cos_out, vsplat(1e-6F)), vsplat((float)PI)),
                 angle = vselect(is_diffuse, vsplat(DIFFUSE_ANGLE),
                                 trapped + exit_cone(&split->refracted, setup));
    v3_store(&rays->origin, i, v3_rotate(&setup->to_world, point));
    v3_store(&rays->direction, i,
             v3_rotate(&setup->to_world, v3_normalize(split->refracted.direction)));
    v3_store(&rays->throughput, i, throughput);
    vstore(rays->footprint + i,
           vmax(angle * setup->sharpness, angle - setup->marble->surface.refraction_spread));
}

/* A ray with no throughput may still be traced along with others, so it must be finite. */
SIMD void store_no_exit(Rays *rays, int i, const Beam *beam) {
    v3_store(&rays->origin, i, beam->origin);
    v3_store(&rays->direction, i, beam->direction);
    v3_store(&rays->throughput, i, v3_grey(vsplat(0)));
    vstore(rays->footprint + i, vsplat(1));
}

/* The reflectance at a segment's end, with the thin film if that is the marble's surface. */
SIMD vvec3 reflectance_at_end(const Segment *segment, const Split *split, const ThinFilm *film) {
    const vvec3 bare = v3_grey(split->reflectance);
    if (!film->reflectance) return bare;
    return v3_select(vboth(segment->ends_on_surface, vpositive(split->cos_out)),
                     thin_film_reflectance(film, segment->end.point, split->cos_out), bare);
}

/* At a segment's end some light is reflected, and the rest goes through, perhaps out of the glass.
 * `sample_width` is how wide the path's whole sample has been spread. */
SIMD void branch(Rays *exits, int i, PathStack *stack, const PathSetup *setup,
                 const GlassPath *path, const Segment *segment, vfloat sample_width) {
    const vfloat strength = v3_peak(path->throughput);
    const Split split = split_at(&path->beam, &segment->end);
    const vmask is_last = vless(vsplat(MAX_SEGMENTS - 1.5F), path->segments),
                leaves = veither(segment->ends_on_surface, is_last),
                may_bounce = vboth(vboth(vnot(is_last), vless(path->bounces, vsplat(MAX_BOUNCES))),
                                   vless(vwhere(segment->ends_on_surface, sample_width),
                                         vsplat(setup->widest_reflected)));
    /* A reflection fades out between one and a half times the cut-off and the cut-off itself. */
    const vvec3 reflectance =
        reflectance_at_end(segment, &split, &setup->marble->surface.thin_film);
    const vfloat cutoff = vmax(vsplat(setup->reflection_cutoff),
                               vwhere(vless(path->area, vsplat(1)),
                                      setup->reflection_cutoff_of_parts / path->area)),
                 kept = vwhere(may_bounce,
                               vsaturate(v3_peak(reflectance) * strength * (2 / cutoff) - 2));
    const vvec3 reflected = v3_scale(reflectance, kept),
                passed = v3_subtract(v3_grey(vsplat(1)), reflected),
                refracted = v3_multiply(path->throughput, passed);
    const vmask bounces = vpositive(v3_peak(reflected));
    store_exit(exits, i, setup, segment->end.point, &split,
               v3_select(leaves, refracted, v3_grey(vsplat(0))), is_diffuse(path));

    GlassPath next = {{split.reflected, v3_multiply(path->throughput, reflected), path->area,
                       path->sum, path->segments + 1, path->bounces + 1}};
    next.sum += vwhere(vboth(segment->ends_on_surface, vless(path->sum, vsplat(SPAN))),
                       vsplat(setup->reflected_offset));
    push_paths(stack, &next,
               setup->omits_reflected ? vboth(bounces, vnot(segment->ends_on_surface)) : bounces);

    const vmask goes_on =
        vboth(vnot(leaves), vless(vsplat(NEGLIGIBLE_TRANSMITTANCE), v3_peak(refracted)));
    if (!vany(goes_on)) return;
    next.beam = split.refracted;
    next.beam.direction = v3_normalize(next.beam.direction);
    next.throughput = refracted;
    next.bounces = path->bounces;
    push_paths(stack, &next, goes_on);
}

/* Aims the path that a segment's haze scatters, if it has any. Only light that has not been
 * reflected is scattered, so no path is scattered twice. */
static bool meet_haze(GlassPath *scattered, SurfaceHits *hits, Segment *segment,
                      const GlassPath *path, const Interior *interior, ShapeQuery query) {
    soften_interface(&segment->end, &path->beam, query.is_diffuse);
    const vmask scatters = vboth(vboth(vless(path->bounces, vsplat(1)), vnot(segment->is_hollow)),
                                 vpositive(v3_peak(path->throughput)));
    query.length = vwhere(scatters, segment->end.distance);
    *scattered =
        (GlassPath){{.area = path->area, path->sum, path->segments + 1, vsplat(DIFFUSE_BOUNCES)}};
    return intersect_haze(hits, &scattered->beam, interior, &query);
}

static void advance(PathResults *results, int i, PaintQueue *paint, PathStack *stack,
                    const PathSetup *setup, GlassPath *path) {
    const Interior *interior = setup->interior;
    const PathQuality *quality = setup->quality;
    const vmask is_first = vless(path->segments, vsplat(1));
    ShapeQuery query = {.beam = &path->beam,
                        .quality = quality,
                        .throughput = v3_peak(path->throughput),
                        .has_refracted = vless(path->bounces, path->segments),
                        .is_diffuse = is_diffuse(path),
                        .width_allowance = vselect(is_first, vsplat(INFINITY), vsqrt(path->area)),
                        .may_divide = may_divide(path, vsplat(setup->finest_at_line), quality),
                        .lookout = setup->lookout};
    Segment segment;
    SurfaceHits hits;
    find_segment(&segment, interior, &setup->optics, query);
    query.length = segment.end.distance;
    surface_hits_start(&hits);
    intersect_paint(&hits, interior->shapes, interior->shape_count, COARSE_PAINT, query);

    const vfloat sample_width = beam_width(&path->beam, query.length) / query.width_allowance;
    const vmask has_line = veither(hits.has_edge, segment.has_line),
                has_outline = vless(segment.outline_distance,
                                    visible_length(&hits, vsplat(FAR_AWAY), OVERLAP)),
                is_sharp = vboth(vnot(veither(segment.is_hollow, query.is_diffuse)),
                                 vless(sample_width, vsplat(quality->widest_divided)));
    divide(path, stack, vboth(veither(has_line, has_outline), is_sharp),
           vselect(has_line, vsplat(setup->finest_at_line), vsplat(quality->finest_at_outline)),
           quality);

    /* Fine paint is looked for only now, so that a beam which has just been divided skips it. */
    query.length =
        vwhere(vless(vsplat(quality->weak_below), v3_peak(path->throughput)), query.length);
    if (vany(vpositive(query.length)))
        intersect_paint(&hits, interior->shapes, interior->shape_count, FINE_PAINT, query);

    GlassPath scattered;
    const bool is_hazy =
        interior->has_haze && meet_haze(&scattered, &hits, &segment, path, interior, query);

    v3_store(&results->light, i,
             integrate_segment(path, is_hazy ? &scattered.throughput : NULL, paint, &segment, &hits,
                               setup));
    if (is_hazy)
        push_paths(stack, &scattered,
                   vless(vsplat(NEGLIGIBLE_TRANSMITTANCE), v3_peak(scattered.throughput)));
    vstore(results->ends.area + i, path->area);
    vstore(results->ends.sum + i, path->sum);
    if (setup->lookout > 0)
        vstore(results->is_near_hairline + i,
               vwhere(veither(hits.is_near_hairline, segment.is_near_hairline), vsplat(1)));
    vstore(results->ends.exits.bounces + i, path->bounces);
    if (vany(vpositive(v3_peak(path->throughput)))) {
        branch(&results->ends.exits.rays, i, stack, setup, path, &segment, sample_width);
    } else {
        store_no_exit(&results->ends.exits.rays, i, &path->beam);
    }
}

/* Each path may put four back, so fewer are taken as the stack fills. */
void KERNEL(advance_paths)(PathResults *results, PaintQueue *paint, PathStack *stack,
                           const PathSetup *setup) {
    const int count =
        clamp_int((MOST_PATHS - STACK_RESERVE - stack->count) / 3, 1, min_int(stack->count, SPAN));
    GlassPath paths[SPAN / LANES];
    stack->count -= count;
    for (int i = 0; i < count; i += LANES)
        read_paths(&paths[i / LANES], stack, stack->count + i, count - i);
    for (int i = 0; i < count; i += LANES)
        advance(results, i, paint, stack, setup, &paths[i / LANES]);
    results->ends.exits.rays.count = count;
}
