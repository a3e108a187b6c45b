/* Evaluates fractal noise at points: the domain warp, the octaves, the wave, and then the
 * levels. */
#include "noise/fractal.h"

#include "noise/other_noises_simd.h"

/* A ridged or billowy octave takes the noise's absolute value. Subtracting this mean and
 * applying this gain gives it the mean and the deviation of plain noise again. */
#define MEAN_MAGNITUDE 0.22F
#define MAGNITUDE_GAIN 1.7F

/* At the default contrast, a wave of this amplitude spans the map's whole range. */
#define WAVE_AMPLITUDE 0.31F

/* How many vectors go through each short loop together, so that the CPU can overlap their work. */
enum { BATCH = 16 };

static void add_octave(vfloat *restrict sums, const Octave *octave, const vvec3 *points, int count,
                       Noise noise, Fold fold) {
    vvec3 scaled[BATCH];
    LatticePoint at[BATCH];
    for (int i = 0; i < count; i++) {
        scaled[i] = v3_along(v3_splat(octave->offset), points[i], vsplat(octave->frequency));
        at[i] = lattice_point(scaled[i], octave->seed);
    }
    for (int i = 0; i < count; i++) {
        const vfloat plain = noise == NOISE_PERLIN    ? perlin(at[i])
                             : noise == NOISE_VALUE   ? value_noise(at[i])
                             : noise == NOISE_SIMPLEX ? simplex_noise(scaled[i], octave->seed)
                                                      : cellular_noise(at[i]);
        const vfloat folded = (vabs(plain) - MEAN_MAGNITUDE) * MAGNITUDE_GAIN;
        sums[i] += (fold == FOLD_NONE     ? plain
                    : fold == FOLD_BILLOW ? folded
                                          : -folded) *
                   octave->amplitude;
    }
}

/* A batch of vectors along one row of a band. */
SIMD void find_points(vvec3 *points, const MapBand *band, int row, int first, int count) {
    for (int i = 0, x = first; i < count; i++, x += LANES)
        points[i] = (vvec3){vload(band->cos_longitude + x) * band->cos_latitude[row],
                            vsplat(band->sin_latitude[row]),
                            vload(band->sin_longitude + x) * band->cos_latitude[row]};
}

/* How far the warp moves a batch of points along each axis, on each knot's row. */
typedef struct {
    vfloat shifts[WARP_KNOTS][3][BATCH];
} WarpKnots;

SIMD void find_warp_knots(WarpKnots *knots, const Octave warps[3], const MapBand *band, int first,
                          int count) {
    *knots = (WarpKnots){0};
    for (int knot = 0; knot < WARP_KNOTS; knot++) {
        vvec3 points[BATCH];
        find_points(points, band, knot * band->knot_spacing, first, count);
        for (int axis = 0; axis < 3; axis++)
            add_octave(knots->shifts[knot][axis], &warps[axis], points, count, NOISE_PERLIN,
                       FOLD_NONE);
    }
}

/* Warps the points of a row that lies at `t`, counted in knots, by Lagrange's cubic. */
SIMD void warp(vvec3 *points, int count, const WarpKnots *knots, float t) {
    const float weights[WARP_KNOTS] = {(1 - t) * (2 - t) * (3 - t) / 6, t * (2 - t) * (3 - t) / 2,
                                       t * (t - 1) * (3 - t) / 2, t * (t - 1) * (t - 2) / 6};
    for (int i = 0; i < count; i++) {
        vvec3 point = points[i];
#pragma GCC unroll WARP_KNOTS
        for (int knot = 0; knot < WARP_KNOTS; knot++) {
            const vfloat(*shifts)[BATCH] = knots->shifts[knot];
            point = v3_along(point, (vvec3){shifts[0][i], shifts[1][i], shifts[2][i]},
                             vsplat(weights[knot]));
        }
        points[i] = point;
    }
}

SIMD vfloat wave_at(const FractalRecipe *recipe, vvec3 point, vfloat noise) {
    const vvec3 axis = v3_splat(recipe->wave_axis), across = v3_cross(point, axis);
    const vfloat turns =
        recipe->wave == WAVE_BANDS ? v3_dot(point, axis) : vsqrt(v3_dot(across, across));
    return vsin_turns(turns + noise * (float)recipe->distortion) * WAVE_AMPLITUDE;
}

SIMD vfloat apply_levels(const Levels *levels, vfloat noise) {
    const vfloat plain =
        vsaturate(noise * (float)(levels->contrast / 2) + (float)(0.5 + levels->bias));
    const double range = levels->white_level - levels->black_level;
    const float gain = (float)(1 / copysign(fabs(range) + 1e-9, range));
    vfloat level = vsaturate((plain - (float)levels->black_level) * gain);
    if (levels->gamma != 1) level = vsaturate(vpow(level, vsplat((float)(1 / levels->gamma))));
    return levels->invert ? 1 - level : level;
}

/* The 16-bit code at each point, which has been warped already. */
SIMD void fractal_at(vint *codes, const Fractal *fractal, const vvec3 *points, int count) {
    const FractalRecipe *recipe = &fractal->recipe;
    vfloat sums[BATCH] = {0};
    for (int i = 0; i < recipe->octaves; i++)
        add_octave(sums, &fractal->octaves[i], points, count, recipe->noise, recipe->fold);
    for (int i = 0; recipe->wave != WAVE_NONE && i < count; i++)
        sums[i] = wave_at(recipe, points[i], sums[i]);
    for (int i = 0; i < count; i++) codes[i] = vto_unorm16(apply_levels(&recipe->levels, sums[i]));
}

void KERNEL(fractal_over)(const Fractal *fractal, const MapBand *band, uint16_t *codes,
                          int stride) {
    const bool is_warped = fractal->warps->amplitude != 0;
    for (int first = 0; first < band->columns; first += BATCH * LANES) {
        const int columns = min_int(BATCH * LANES, band->columns - first),
                  count = divide_up(columns, LANES);
        WarpKnots knots;
        if (is_warped) find_warp_knots(&knots, fractal->warps, band, first, count);
        for (int row = 0; row < band->rows; row++) {
            vvec3 points[BATCH];
            union {
                vint vectors[BATCH];
                int32_t lanes[BATCH * LANES];
            } noise = {0};
            find_points(points, band, row, first, count);
            if (is_warped) warp(points, count, &knots, (float)row / (float)band->knot_spacing);
            fractal_at(noise.vectors, fractal, points, count);
            uint16_t *own = codes + ((ptrdiff_t)row * band->columns + first) * stride;
#pragma GCC unroll 8
            for (ptrdiff_t i = 0; i < columns; i++) own[i * stride] = (uint16_t)noise.lanes[i];
        }
    }
}

void KERNEL(level_values)(const Levels *levels, const float *values, int count, uint16_t *codes) {
    for (int i = 0; i < count; i += LANES) {
        const vint level = vto_unorm16(apply_levels(levels, 2 * vload(values + i) - 1));
        for (int lane = 0; lane < min_int(LANES, count - i); lane++)
            *codes++ = (uint16_t)level[lane];
    }
}
