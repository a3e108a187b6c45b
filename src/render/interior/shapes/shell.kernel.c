/* The core and the bands. Each is a *shell*: a hollow ellipsoid, painted with stripes or a
 * picture. A beam meets it in closed form, and the stripes are box filtered analytically, as the
 * difference of their integral at the two ends of the footprint. spindle.h defines the winding
 * a(p).
 *
 * With handmade.depth, the core or the bands are three shells, one inside another, which share the
 * threads or the flecks among them. */
#include "image/color_map_simd.h"
#include "render/interior/shapes/gaps_simd.h"

enum { ALL_THE_PAINT, SOME_THREADS, ONLY_FLECKS };

BEGIN_RECIPES
typedef struct {
    const Map *image; /* NULL if it has stripes */
    Spindle spindle;
    int strands;
    float cover, mottle, relief;
    int is_mirrored; /* whether marble.mirror has turned the marble's axes left-handed */
    int part;        /* of the paint, that this shell has */
    int level;       /* counted from the outermost shell */
    Gaps gaps;       /* if it has threads */
} Shell;

enum { LEVELS = 3 };

typedef struct {
    Shell shells[LEVELS];
    int64_t count;
} Nest;
END_RECIPES

/* Chosen by eye: how many streaks and how many mottles go round the axis, and the furthest that
 * a handmade stripe wanders, in turns. */
#define STREAKS_ROUND 70.0F
#define MOTTLES_ROUND 56.0F
#define MOST_WANDER 0.05F

/* Of Perlin's noise: the width of an even spread of values with its variance, the footprint that
 * averages it away, in cells, and the furthest that it gets from 0. */
#define NOISE_SPREAD 0.95F
#define NOISE_FADE_CELLS 1.7F
#define MOST_NOISE 1.04F

/* At the full handmade.depth, each shell is this much narrower than the one round it. */
#define LEVEL_GAP 0.085

/* Hits count this far past the ends of a segment, or rounding would lose those on a shell that
 * is as large as the marble. */
#define CROSSING_SLACK 1e-4F

/* The integral of the paint from 0 to `place`, which is counted in stripes round the axis. The
 * paint of one whole stripe counts as 1. */
SIMD vfloat painted_before(const Shell *shell, vfloat place) {
    const vfloat whole = vfloor(place);
    return whole + vmin((place - whole) / (shell->cover + 1e-9F), vsplat(1));
}

/* A strand's colour. On a mottled shell, flecks of the palette's next two colours are mixed in. */
SIMD vvec3 strand_color(const Shell *shell, vfloat strand, const vfloat flecks[2]) {
    const Palette *palette = &shell->spindle.palette;
    strand = vmodulo(strand, shell->spindle.count * shell->strands);
    vvec3 color = palette_at(palette, strand);
    for (int i = 0; i < 2 && shell->mottle > 0; i++)
        color = v3_mix(color, palette_at(palette, strand + (float)(i + 1)), flecks[i]);
    return color;
}

/* How much of each of the two fleck colours shows. One lies on the peaks of a stretched noise,
 * and the other in its troughs. `width` is the footprint's, in turns.
 *
 * As the footprint widens, each octave fades, and the variance that it loses goes into the softness
 * of the flecks' edges. So the flecks keep their share of the shell at any distance. */
SIMD void find_flecks(vfloat flecks[2], const Shell *shell, vfloat turns, vfloat height,
                      vfloat width) {
    static const struct {
        float amplitude, round, along, slice;
    } OCTAVES[] = {{1, MOTTLES_ROUND, 3.5F, 11.3F}, {0.5F, 2.3F * MOTTLES_ROUND, 6, 17.7F}};
    vfloat noise = vsplat(0), squared_softness = vsplat(0.12F * 0.12F);
    for (size_t i = 0; i < LENGTH_OF(OCTAVES); i++) {
        const float amplitude = OCTAVES[i].amplitude;
        const vfloat lost = vmin(vsquare(width * (OCTAVES[i].round / NOISE_FADE_CELLS)), vsplat(1));
        squared_softness += lost * (NOISE_SPREAD * NOISE_SPREAD * amplitude * amplitude);
        if (vany(vless(lost, vsplat(1))))
            noise += amplitude * vsqrt(1 - lost) *
                     paint_noise(&shell->spindle, turns * OCTAVES[i].round,
                                 height * OCTAVES[i].along, vsplat(OCTAVES[i].slice));
    }
    const vfloat softness = vsqrt(squared_softness);
    const float threshold = 0.75F - 0.65F * shell->mottle;
    flecks[0] = share_above(noise - threshold, softness);
    flecks[1] = share_above(-noise - threshold, softness);
}

/* Shades each strand as a round rod, by bump mapping. The normal's sideways lean goes linearly
 * from -1 to 1 across a strand. The footprint starts at the share `first` of one strand and is
 * `strands` wide, and it takes the means of the lean and of its square over that range.
 * It returns the rod's depth there, as a share of its diameter. */
SIMD vfloat shade_as_rods(SurfaceHit *hit, const Shell *shell, vvec3 gradient, vfloat first,
                          vfloat strands) {
    const vfloat joints = vfloor(first + strands), a = 2 * first - 1,
                 b = 2 * (first + strands - joints) - 1;
    const vmask is_on_one = vless(joints, vsplat(1));
    const vfloat lean = shell->relief * vselect(is_on_one, (a + b) * 0.5F,
                                                vclamp((b * b - a * a) / (4 * strands), -1, 1)),
                 squared = shell->relief * shell->relief *
                           vsaturate(vselect(is_on_one, (a * a + a * b + b * b) * (1 / 3.0F),
                                             (b * b * b - a * a * a + 2 * joints) / (6 * strands)));
    const vvec3 across =
        v3_normalize(v3_along(gradient, hit->normal, -v3_dot(gradient, hit->normal)));
    hit->normal =
        v3_normalize(v3_along(v3_scale(hit->normal, vsqrt(1.01F - squared)), across, lean));
    /* Over a joint the mean lean is 0, though nothing there faces that way. */
    hit->dullness = vsaturate(6 * (squared - lean * lean));
    /* Light is lost in the grooves. */
    hit->color = v3_scale(hit->color, 1 - 0.35F * squared * squared);
    return vsqrt(1.01F - squared);
}

/* Whether a thread, by its number round the axis, lies on this shell and not on another. */
SIMD vfloat has_thread(const Shell *shell, vfloat thread) {
    const vuint hash =
        scramble(scramble((vuint)vtruncate(vmodulo(thread, shell->spindle.count)) + 1));
    return vwhere(vless(vabs(vhigh_half(hash) * (LEVELS / 65536.0F) - ((float)shell->level + 0.5F)),
                        vsplat(0.5F)),
                  vsplat(1));
}

static bool has_threads(const Shell *shell) { return !shell->image && shell->cover < 1; }

/* Whether a beam that crosses the shell at a point surely meets no thread. A footprint more than
 * half a stripe wide may have a share of every thread. */
SIMD vmask is_in_gap(const Shell *shell, const Beam *beam, vfloat distance, vvec3 point,
                     vfloat winding) {
    const vfloat room =
        vmin(room_in_gap(&shell->gaps, winding), vsplat(0.25F / (float)shell->spindle.count));
    return fits_in(room - 1e-4F, &shell->spindle, beam, distance, point);
}

/* Returns the paint's depth, for set_opacity(). */
SIMD vfloat paint_stripes(SurfaceHit *hit, const Shell *shell, vvec3 point, vfloat turns,
                          const Footprint *footprint) {
    const Spindle *spindle = &shell->spindle;
    const vvec3 gradient = winding_gradient(spindle, point);
    if (shell->spindle.wobble > 0)
        turns += shell->spindle.wobble * MOST_WANDER *
                 paint_noise(&shell->spindle, 2.3F * point.x, 2.3F * point.y, 2.3F * point.z);
    turns = vfract(turns);

    const vfloat width = vclamp(change_over(footprint, gradient), 1e-5F, 1),
                 half = width * ((float)spindle->count / 2), place = turns * (float)spindle->count;
    const vfloat from = painted_before(shell, place - half),
                 to = painted_before(shell, place + half);
    if (shell->cover < 1) hit->coverage *= vsaturate((to - from) * shell->cover / (half + half));
    if (shell->part == SOME_THREADS)
        hit->coverage *= vmix(has_thread(shell, vfloor(place + (1 - shell->cover) / 2)),
                              vsplat(1.0F / LEVELS), vsaturate(2 * half - 0.5F));
    if (!vany(vpositive(hit->coverage))) return vsplat(0);

    vfloat flecks[2] = {0};
    if (shell->mottle > 0) find_flecks(flecks, shell, turns, point.y / spindle->height, width);
    if (shell->part == ONLY_FLECKS) {
        const vfloat flecked = flecks[0] + flecks[1] - flecks[0] * flecks[1];
        hit->coverage *= flecked;
        for (int i = 0; i < 2; i++) flecks[i] /= flecked + 1e-9F;
    }
    const vfloat first = from * (float)shell->strands,
                 strands = (to - from) * (float)shell->strands + 1e-9F, strand = vfloor(first);
    hit->color =
        v3_mix(strand_color(shell, strand + 1, flecks), strand_color(shell, strand, flecks),
               vsaturate((strand + 1 - first) / strands));
    hit->color =
        v3_mix(hit->color, v3_color(spindle->palette.mean), vsaturate(strands * 0.5F - 0.5F));
    vfloat depth = vsplat(1);
    if (spindle->streaks > 0) {
        const vfloat streak =
            streaks_at(spindle, turns * STREAKS_ROUND, point.y * 1.1F, width * STREAKS_ROUND);
        hit->color = streaked(hit->color, streak);
        depth -= streak;
    }
    return shell->relief == 0
               ? depth
               : depth * shade_as_rods(hit, shell, gradient, first - strand, strands);
}

SIMD void paint_picture(SurfaceHit *hit, const Shell *shell, vvec3 point, vfloat turns,
                        const Footprint *footprint) {
    const Spindle *spindle = &shell->spindle;
    const Map *image = shell->image;
    /* Longitude runs left to right as seen from inside, so it is reversed for lettering to read
     * right from outside. Mirrored axes have reversed it already. */
    const LatLong at = {vfract(shell->is_mirrored ? turns : -turns),
                        latlong_of(to_unit_space(spindle, point)).v};
    const vfloat angle = longer_of(to_unit_space(spindle, footprint->sides[0]),
                                   to_unit_space(spindle, footprint->sides[1])),
                 twisted =
                     vabs(spindle->winding * change_over(footprint, v3_splat((Vec3){0, 1, 0})));
    const Texel texel =
        map_filter_color(image, at, (angle * PER_TURN + twisted) * (float)image->width, false);
    hit->color = texel_color(texel);
    hit->coverage *= texel.alpha;
}

static void intersect_shell(SurfaceHits *hits, const Shell *shell, const ShapeQuery *query) {
    const Beam *beam = query->beam;
    const Spindle *spindle = &shell->spindle;
    const Approach nearest = approach_to(spindle, beam);
    const Footprint section = beam_section(beam, nearest.distance);
    const vfloat out = v3_length(nearest.point),
                 blur = change_over(
                     &section, to_unit_space(spindle, v3_scale(nearest.point, 1 / (out + 1e-9F))));
    vfloat coverage = share_above(1 - out, blur);
    if (!vany(vpositive(coverage))) return;

    /* A sample on the outline is moved in to the middle of the part that is covered. */
    const vfloat inward = vmax(1 - out, 0.5F * coverage * vmin(blur, vsplat(1))),
                 half = vsqrt(inward * (2 - inward) * nearest.squared_stretch);
    for (int side = 0; side < 2; side++) {
        const vfloat distance = nearest.distance + (side ? half : -half);
        const vmask is_on_segment = vboth(vless(vsplat(-CROSSING_SLACK), distance),
                                          vless(distance, query->length + CROSSING_SLACK));
        vmask may_hit = vboth(is_on_segment, vpositive(coverage));
        if (!vany(may_hit)) continue;
        const vvec3 point = beam_point(beam, distance);
        const vfloat winding = winding_at(spindle, point);
        if (has_threads(shell))
            may_hit = vboth(may_hit, vnot(is_in_gap(shell, beam, distance, point, winding)));
        if (!vany(may_hit)) continue;

        SurfaceHit hit = {distance, vwhere(may_hit, coverage), .glow = spindle->glow};
        /* On the outline the beam is tangent to the shell, so the normal cannot tell outside
         * from inside. The order of the hits does: the first is outside. */
        hit.normal = v3_scale(v3_normalize(to_unit_space(spindle, to_unit_space(spindle, point))),
                              vsplat(side ? -1 : 1));
        hit.is_back = vpositive(vsplat((float)side));
        const Footprint footprint = footprint_on(beam, distance, hit.normal);
        if (spindle->pontil > 0) hit.coverage *= share_before_pontil(spindle, point, &footprint);
        vfloat depth = vsplat(1);
        if (shell->image) {
            paint_picture(&hit, shell, point, winding, &footprint);
        } else {
            depth = paint_stripes(&hit, shell, point, winding, &footprint);
        }
        if (!vany(vpositive(hit.coverage))) continue;
        set_opacity(&hit, spindle, beam->direction, depth);
        surface_hits_add(hits, hit);
        if (query->finds_hidden) continue;
        /* Both hits cover the same part of the beam. The far hit keeps only the part that the
         * near hit let through. */
        const vfloat left = coverage - hit.alpha;
        coverage = vwhere(vpositive(left), vsaturate(left / (1 - hit.alpha + 1e-9F)));
    }
}

/* The innermost shell goes first, since it may hide the far sides of the others. */
static void intersect(SurfaceHits *hits, const void *shape, const ShapeQuery *query) {
    const Nest *nest = shape;
    ShapeQuery visible = *query;
    for (int64_t level = nest->count - 1; level >= 0; level--) {
        intersect_shell(hits, &nest->shells[level], &visible);
        if (!query->finds_hidden && level > 0)
            visible.length = visible_length(hits, visible.length, OVERLAP);
    }
}

static ShapeBounds bounds(const void *nest) {
    return spindle_bounds(&((const Nest *)nest)->shells->spindle);
}

/* The width of the narrowest strand or gap, in radii, taken where it is half as wide as at the
 * equator. A picture may have lines of any width, so it counts as 0. */
static double thinnest_line(const Shell *shell) {
    const Spindle *spindle = &shell->spindle;
    if (shell->image) return 0;
    return PI * spindle->radius / spindle->count *
           fmin(shell->cover / (double)shell->strands, shell->cover < 1 ? 1 - shell->cover : 1) /
           hypot(1, 2 * spindle->winding * spindle->height);
}

/* Each shell has its own seed, so its threads wander and its flecks lie as no other's do. Flecks
 * float over the innermost shell, which has the ground colours and is opaque. */
static Nest nest_of(const Shell *whole, double depth) {
    if (depth == 0 || whole->image || !(has_threads(whole) || whole->mottle > 0))
        return (Nest){{*whole}, 1};
    Nest nest = {.count = LEVELS};
    for (int level = 0; level < LEVELS; level++) {
        Shell *shell = &nest.shells[level];
        *shell = *whole;
        shell->level = level;
        shell->part = has_threads(whole)   ? SOME_THREADS
                      : level + 1 < LEVELS ? ONLY_FLECKS
                                           : ALL_THE_PAINT;
        shell->spindle.radius *= (float)(1 - LEVEL_GAP * depth * level);
        shell->spindle.height *= (float)(1 - LEVEL_GAP * depth * level / 2);
        shell->spindle.seed += (uint32_t)level;
        if (shell->part == ONLY_FLECKS) shell->mottle *= 0.75F;
        if (shell->part == ALL_THE_PAINT) shell->spindle.opacity = 1;
    }
    return nest;
}

static Gaps gaps_of(const Shell *shell) {
    const Spindle *spindle = &shell->spindle;
    float threads[MAX_STRIPES];
    int count = 0;
    for (int i = 0; i < spindle->count; i++) {
        if (shell->part != SOME_THREADS || has_thread(shell, vsplat((float)i))[0] > 0)
            threads[count++] = (float)i / (float)spindle->count;
    }
    return gaps_between(threads, count, shell->cover / (float)spindle->count,
                        spindle->wobble * MOST_WANDER * MOST_NOISE);
}

static const void *acquire_shell(Lease *lease, const Shell *shell, const MarbleParams *params,
                                 Interior *interior, const char *key) {
    static const AssetKind KIND = VALUE_ASSET(Nest);
    Nest nest = nest_of(shell, params->handmade * params->handmade_depth);
    for (int level = 0; level < nest.count && has_threads(shell); level++)
        nest.shells[level].gaps = gaps_of(&nest.shells[level]);
    note_feature(interior, thinnest_line(shell));
    return lease_acquire(lease, &KIND, &nest, key);
}

/* The core and the bands have the same keys, each under its own name. */
#define DEFINE_SHELL(name)                                                                         \
    static const void *acquire_##name(Lease *lease, const InteriorSpec *spec,                      \
                                      Interior *interior) {                                        \
        const MarbleParams *params = spec->params;                                                 \
        if (!params->name) return NULL;                                                            \
        const Shell shell = {                                                                      \
            acquire_round_picture(lease, spec->images->name, spec->detail.surface,                 \
                                  #name ".image"),                                                 \
            spindle_of(params, SPINDLE_KEYS(params, name, params->name##_stripes)),                \
            params->name##_strands,                                                                \
            (float)params->name##_cover,                                                           \
            (float)params->name##_mottle,                                                          \
            (float)params->name##_relief,                                                          \
            params->mirror,                                                                        \
            .part = ALL_THE_PAINT};                                                                \
        return acquire_shell(lease, &shell, params, interior, #name);                              \
    }                                                                                              \
    const ShapeKind KERNEL(name##_shape) = {acquire_##name, .intersect = intersect,                \
                                            .bounds = bounds}

DEFINE_SHELL(core);
DEFINE_SHELL(bands);
