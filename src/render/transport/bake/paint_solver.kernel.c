/* Beams across a marble's paint: from a lamp, and along the solver's lines. */
#include "render/transport/bake/paint_solver.h"

#include "render/core/span_simd.h"
#include "render/interior/medium_simd.h"
#include "render/lights/lamp_simd.h"
#include "render/materials/paint_simd.h"
#include "render/transport/paint_light_simd.h"

/* A chord of the glass, by its nearest point to the centre. Places on it are distances from there.
 */
typedef struct {
    vvec3 nearest, direction;
    vfloat half_length;
} CentredChord;

/* How much of the chord, up to a place on it, lies under the liquid's level. */
SIMD vfloat submerged_length(const CentredChord *chord, const Marble *marble, vfloat place) {
    const vvec3 up = v3_splat(marble->to_marble.y);
    const vfloat height = v3_dot(chord->nearest, up) - marble->interior.media_ceiling,
                 rise = v3_dot(chord->direction, up), start = height - rise * chord->half_length,
                 end = height + rise * place;
    return (place + chord->half_length) *
           vsaturate(-vmin(start, end) / (vabs(end - start) + 1e-9F));
}

/* Finds the log2 of the transmittance from a chord's start to each of `count` places, which are the
 * middles of equal steps from -reach to reach. Media are sampled at those places only. Light that
 * they scatter counts as lost by the share `scattering_lost`. */
static void find_log2_transmittances(vvec3 *found, int count, float reach,
                                     const CentredChord *chord, const Marble *marble,
                                     float scattering_lost) {
    const Interior *interior = &marble->interior;
    const float step = 2 * reach / (float)count;
    vvec3 media = v3_grey(vsplat(0));
    vfloat states[MEDIUM_KINDS] = {0};
    for (int first = 0; first < count; first += BATCH) {
        MediumSteps steps;
        steps.count = min_int(BATCH, count - first);
        steps.starts_segment = first == 0;
        steps.occupied = steps.scattering = 0;
        for (int i = 0; i < steps.count && interior->medium_count > 0; i++) {
            const vfloat place = vsplat(reach * voxel_centre(first + i, count));
            steps.points[i] = v3_along(chord->nearest, chord->direction, place);
            steps.lengths[i] = vwhere(vless(v3_dot(steps.points[i], v3_splat(marble->to_marble.y)),
                                            vsplat(interior->media_ceiling)),
                                      vclamp(chord->half_length - vabs(place) + step / 2, 0, step));
        }
        for (int i = 0; i < interior->medium_count; i++)
            interior->media[i].kind->sample(&steps, interior->media[i].data, &states[i]);
        for (int i = 0; i < steps.count; i++) {
            vvec3 half_step = v3_grey(vsplat(0));
            if (steps.occupied >> i & 1) {
                const MediumSample *sample = &steps.samples[i];
                const vvec3 lost = v3_along(v3_grey(sample->extinction), sample->scattering,
                                            vsplat(scattering_lost - 1));
                half_step =
                    v3_scale(v3_max(lost, half_step), steps.lengths[i] * (float)(-M_LOG2E / 2));
            }
            const vfloat place =
                vmax(vmin(vsplat(reach * voxel_centre(first + i, count)), chord->half_length),
                     -chord->half_length);
            vvec3 sum = v3_along(v3_add(media, half_step),
                                 v3_color(marble->surface.optics.log2_transmittance),
                                 place + chord->half_length);
            if (absorbs(interior->submerged_log2_transmittance))
                sum = v3_along(sum, v3_color(interior->submerged_log2_transmittance),
                               submerged_length(chord, marble, place));
            found[first + i] = sum;
            media = v3_along(media, half_step, vsplat(2));
        }
    }
}

/* The paint along a chord, for a parallel beam of that width. Distances are from the chord's start.
 */
static void intersect_chord(SurfaceHits *hits, Beam *beam, const CentredChord *chord, float width,
                            const Interior *interior) {
    const vvec3 direction = chord->direction,
                across = v3_normalize(v3_cross(direction, v3_splat((Vec3){0.01, 1, 0.02})));
    *beam = (Beam){v3_along(chord->nearest, direction, -chord->half_length),
                   direction,
                   {{.origin = v3_scale(across, vsplat(width))},
                    {.origin = v3_scale(v3_cross(across, direction), vsplat(width))}}};
    surface_hits_start(hits);
    intersect_paint(hits, interior->shapes, interior->shape_count, COARSE_PAINT,
                    (ShapeQuery){beam, .length = 2 * chord->half_length, .finds_hidden = true});
}

/* What paint leaves of the light that passes it, where paint.shade scales its shadow. */
SIMD vvec3 shadow_of(const SurfaceHit *hit, const PaintMaterial *paint) {
    return v3_mix(v3_grey(vsplat(1)),
                  paint_transmittance(paint, hit->color, hit->coverage, hit->alpha),
                  vsplat(paint->shade));
}

/* ---- A lamp's volume ---- */

enum { MOST_LAMP_LAYERS = 64 };

/* The glass concentrates a lamp's light by no more than this, since the lamp's size blurs its
 * focus. */
#define MOST_CONCENTRATION 6.0F

/* A shadow's edge is as soft as the lamp makes it after about this many radii. */
#define USUAL_THROW 0.2F

/* A far lamp's ray that meets the ball at `b` from the axis, in the lamp's axes. It is refracted
 * from the angle i to the angle t, and so turns by d = i - t, and passes b / ior from the centre.
 */
typedef struct {
    CentredChord chord;
    vfloat entering;        /* the share that Fresnel's equations let in */
    vfloat ring, ring_rate; /* its distance from the axis over b: at the middle, and per radius */
    vfloat spacing_rate;    /* the same rate for its distance from the next ray out, over db */
} RefractedLight;

SIMD RefractedLight refract_lamp(vfloat x, vfloat y, float ior) {
    const vfloat b = vhypot(x, y), inward = 1 / vmax(b * 1.001F, vsplat(1)), eta = vsplat(1 / ior);
    x *= inward, y *= inward;
    const vfloat b2 = x * x + y * y, cos_i = vsqrt(1 - b2), cos_t = cos_refracted(cos_i, eta),
                 cos_d = cos_i * cos_t + b2 * eta, sin_d_by_b = cos_t - cos_i * eta;
    return (RefractedLight){{v3_scale((vvec3){x * cos_d, y * cos_d, -b2 * sin_d_by_b}, eta),
                             {-x * sin_d_by_b, -y * sin_d_by_b, -cos_d},
                             cos_t},
                            1 - fresnel(cos_i, cos_t, eta),
                            cos_d * eta,
                            -sin_d_by_b,
                            eta / cos_t - 1 / cos_i};
}

/* Radiance is kept as it would be outside the glass, so the lamp's irradiance is divided by ior^2.
 * At the ball's centre that just cancels the concentration. */
SIMD vfloat concentration_at(const RefractedLight *light, float place, float ior) {
    const vfloat area = (light->ring + light->ring_rate * place) *
                        (1 / ior + light->spacing_rate * place) * (ior * ior);
    return light->entering / vmax(vabs(area), vsplat(1 / MOST_CONCENTRATION));
}

SIMD void store_cells(uint16_t *words, vvec3 codes) {
    vuint halves[2];
    codes = v3_saturate(codes);
    vinterleave(halves, (vuint)vto_unorm16(codes.x) | (vuint)vto_unorm16(codes.y) << 16,
                (vuint)vto_unorm16(codes.z));
    memcpy(words, halves, sizeof halves);
}

void KERNEL(fill_lamp_row)(const PaintLamp *lamp, const Marble *marble, int row,
                           const Span3 *shares) {
    const Voxels *cells = &lamp->cells;
    const Interior *interior = &marble->interior;
    const Rotation to_marble = rotation_inverse(lamp->to_lamp);
    const float ior = marble->surface.optics.ior,
                per_layer = (float)cells->layers / (2 * lamp->depth),
                width = (float)length_of(1.5F * 2 * lamp->width / ior / (float)cells->columns,
                                         2 * lamp->radius * USUAL_THROW);
    const bool dims = interior->medium_count > 0 ||
                      absorbs(interior->submerged_log2_transmittance) ||
                      absorbs(marble->surface.optics.log2_transmittance);
    for (int column = 0; column < cells->columns; column += LANES) {
        const vvec3 centre = voxel_centres(column, row, 0, cells->columns);
        const RefractedLight light =
            refract_lamp(centre.x * lamp->width, centre.y * lamp->width, ior);
        const CentredChord chord = {v3_rotate(&to_marble, light.chord.nearest),
                                    v3_rotate(&to_marble, light.chord.direction),
                                    light.chord.half_length};
        Beam beam;
        SurfaceHits hits;
        vvec3 losses[MOST_HITS], log2_transmittances[MOST_LAMP_LAYERS];
        intersect_chord(&hits, &beam, &chord, width, interior);
        for (int i = 0; i < hits.count; i++)
            losses[i] = v3_subtract(shadow_of(&hits.items[i], &marble->paint), v3_grey(vsplat(1)));
        if (dims)
            find_log2_transmittances(log2_transmittances, cells->layers, lamp->depth, &chord,
                                     marble, 1);

        const vvec3 entering =
            v3_scale(v3_load(shares, column), vsplat(1 / (cells->unit * UINT16_MAX)));
        for (int step = 0; step < cells->layers; step++) {
            const float place = lamp->depth * voxel_centre(step, cells->layers);
            vvec3 value = v3_scale(entering, concentration_at(&light, place, ior));
            if (dims)
                value = v3_multiply(value, beer_lambert(log2_transmittances[step], vsplat(1)));
            for (int i = 0; i < hits.count; i++) {
                const vfloat past =
                    vsaturate((chord.half_length + place - hits.items[i].distance) * per_layer);
                value = v3_multiply(value, v3_along(v3_grey(vsplat(1)), losses[i], past));
            }
            const ptrdiff_t layer = cells->layers - 1 - step;
            store_cells(cells->words +
                            ((layer * cells->rows + row) * cells->columns + column) * COLOR_WORDS,
                        value);
        }
    }
}

/* ---- The solver's lines ---- */

enum { LINE_STEPS = 12 };

SIMD Rgb lane_of(vvec3 a, int lane) { return (Rgb){a.x[lane], a.y[lane], a.z[lane], 0}; }

/* A vector of hits with all that the solver keeps of them. */
typedef struct {
    vvec3 albedo, transmittance, places[2], lamps[2], gridded_lamps[2];
} LitHit;

static void light_hit(LitHit *lit, const SurfaceHit *hit, const Beam *beam,
                      const LineSetup *setup) {
    const Marble *marble = setup->marble;
    const vvec3 point = beam_point(beam, hit->distance);
    const Shape *shape = hit->shape;
    *lit = (LitHit){v3_scale(v3_saturate(hit->color), hit->alpha * marble->paint.shade),
                    shadow_of(hit, &marble->paint),
                    .places = {grid_place(shape, hit->is_back, point, setup->grid_side),
                               grid_place(shape, vnot(hit->is_back), point, setup->grid_side)}};
    for (int i = 0; i < setup->lamp_count; i++) {
        const PaintLamp *lamp = &setup->lamps[i];
        const LampAim aim = aim_at_lamp(lamp, marble->surface.optics.ior, point, hit->normal);
        LampSample sample;
        find_lamp_sample(&sample, lamp, marble->surface.optics.ior, &aim);
        const vvec3 color = read_lamp(lamp, &sample);
        const vfloat front = lamp_cosine(sample.cosine, lamp->radius);
        for (int side = 0; side < 2; side++) {
            const vvec3 light = v3_scale(color, side ? front - sample.cosine : front);
            lit->lamps[side] = v3_add(lit->lamps[side], light);
            if (setup->are_gridded[i])
                lit->gridded_lamps[side] = v3_add(lit->gridded_lamps[side], light);
        }
    }
}

SIMD LitLineHit line_hit_of(const LitHit *lit, int lane, int grid_side) {
    LitLineHit own = {
        .hit = {lane_of(lit->albedo, lane), .transmittance = lane_of(lit->transmittance, lane)}};
    for (int side = 0; side < 2; side++) {
        const Rgb place = lane_of(lit->places[side], lane);
        own.lamps[side] = lane_of(lit->lamps[side], lane);
        own.gridded_lamps[side] = lane_of(lit->gridded_lamps[side], lane);
        own.hit.cells[side] =
            ((int)place[2] * grid_side + (int)place[1]) * grid_side + (int)place[0];
        for (int k = 0; k < 3; k++) own.hit.blend[k] = place[k] - (float)(int)place[k];
    }
    return own;
}

/* Lists the hits that one lane has, nearest first. Returns their count. */
SIMD int sort_lane(int order[MOST_HITS], const SurfaceHits *hits, int lane) {
    int count = 0;
    for (int i = 0; i < hits->count; i++) {
        if (hits->items[i].coverage[lane] <= 0) continue;
        int place = count++;
        for (; place > 0 &&
               hits->items[order[place - 1]].distance[lane] > hits->items[i].distance[lane];
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return count;
}

/* One lane's log2 of the transmittance up to a place, between the steps at which it was found. */
SIMD Rgb depth_at(const vvec3 *log2_transmittances, int lane, float place) {
    const float step =
        (float)clamp((place + 1) * (LINE_STEPS / 2.0F) - 0.5F, 0, LINE_STEPS - 1.001);
    const Rgb before = lane_of(log2_transmittances[(int)step], lane),
              after = lane_of(log2_transmittances[(int)step + 1], lane);
    return before + (after - before) * (step - (float)(int)step);
}

/* 2^x for x of 0 or less, by a rational fit that is good to 1% where it matters. */
SIMD Rgb transmittance_of(Rgb log2_transmittance) {
    const Rgb x = log2_transmittance * (float)(-M_LN2 / 4), quarter = 1 / (1 + x * (1 + 0.5F * x)),
              half = quarter * quarter;
    return half * half;
}

static LitLineHit *trace_vector(Line *lines, LitLineHit *out, float width, const LineSetup *setup) {
    const Marble *marble = setup->marble;
    CentredChord chord;
    for (int lane = 0; lane < LANES; lane++) {
        const Float3 nearest = lines[lane].nearest;
        chord.nearest.x[lane] = nearest.x, chord.nearest.y[lane] = nearest.y,
        chord.nearest.z[lane] = nearest.z;
    }
    chord.direction = v3_float3(lines->direction);
    chord.half_length = vsqrt(vmax(1 - v3_dot(chord.nearest, chord.nearest), vsplat(1e-6F)));
    const vfloat eta = vsplat(marble->surface.optics.ior),
                 reflectance =
                     fresnel(chord.half_length, cos_refracted(chord.half_length, eta), eta);

    Beam beam;
    SurfaceHits hits;
    LitHit lit[MOST_HITS];
    vvec3 log2_transmittances[LINE_STEPS];
    intersect_chord(&hits, &beam, &chord, width, &marble->interior);
    for (int i = 0; i < hits.count; i++) light_hit(&lit[i], &hits.items[i], &beam, setup);
    find_log2_transmittances(log2_transmittances, LINE_STEPS, 1, &chord, marble, 0);

    for (int lane = 0; lane < LANES; lane++) {
        int order[MOST_HITS];
        Line *line = &lines[lane];
        line->reflectance = reflectance[lane];
        line->hit_count = sort_lane(order, &hits, lane);
        Rgb depth = {0};
        for (int k = 0; k < line->hit_count; k++, out++) {
            const SurfaceHit *hit = &hits.items[order[k]];
            const Rgb next =
                depth_at(log2_transmittances, lane, hit->distance[lane] - chord.half_length[lane]);
            *out = line_hit_of(&lit[order[k]], lane, setup->grid_side);
            out->hit.clear = transmittance_of(next - depth);
            out->hit.weight = line->area * hit->coverage[lane];
            depth = next;
        }
        line->clear = transmittance_of(depth_at(log2_transmittances, lane, 1) - depth);
    }
    return out;
}

void KERNEL(trace_lines)(Line *lines, LitLineHit *hits, float width, const LineSetup *setup) {
    for (int i = 0; i < MAX_LANES; i += LANES) hits = trace_vector(lines + i, hits, width, setup);
}

void KERNEL(aim_line_ends)(Rays *rays, const Marble *marble) {
    const Rotation to_world = rotation_inverse(marble->to_marble);
    const vfloat eta = vsplat(marble->surface.optics.ior);
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 end = v3_load(&rays->origin, i), direction = v3_load(&rays->direction, i);
        const vfloat cosine = vsaturate(v3_dot(end, direction));
        v3_store(&rays->origin, i, v3_rotate(&to_world, end));
        v3_store(
            &rays->direction, i,
            v3_rotate(&to_world, v3_normalize(refract(direction, v3_scale(end, vsplat(-1)), eta,
                                                      cosine, cos_refracted(cosine, eta)))));
    }
}
