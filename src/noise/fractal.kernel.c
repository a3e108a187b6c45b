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

SIMD void warp(vvec3 *points, int count, const Octave warps[3]) {
    vfloat shifts[3][BATCH] = {0};
    for (int axis = 0; axis < 3; axis++)
        add_octave(shifts[axis], &warps[axis], points, count, NOISE_PERLIN, FOLD_NONE);
    for (int i = 0; i < count; i++)
        points[i] = v3_add(points[i], (vvec3){shifts[0][i], shifts[1][i], shifts[2][i]});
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

/* The 16-bit code at each point. The warp overwrites the points. */
SIMD void fractal_at(vint *codes, const Fractal *fractal, vvec3 *points, int count) {
    const FractalRecipe *recipe = &fractal->recipe;
    if (fractal->warps->amplitude != 0) warp(points, count, fractal->warps);
    vfloat sums[BATCH] = {0};
    for (int i = 0; i < recipe->octaves; i++)
        add_octave(sums, &fractal->octaves[i], points, count, recipe->noise, recipe->fold);
    for (int i = 0; recipe->wave != WAVE_NONE && i < count; i++)
        sums[i] = wave_at(recipe, points[i], sums[i]);
    for (int i = 0; i < count; i++) codes[i] = vto_unorm16(apply_levels(&recipe->levels, sums[i]));
}

void KERNEL(fractal_along)(const Fractal *fractal, const MapRow *row, uint16_t *codes, int stride) {
    for (int first = 0; first < row->count; first += BATCH * LANES) {
        const int count = min_int(BATCH * LANES, row->count - first);
        vvec3 points[BATCH];
        vint noise[BATCH] = {0};
        for (int i = 0; i < count; i += LANES)
            points[i / LANES] =
                (vvec3){vload(row->cos_longitude + first + i) * row->radius, vsplat(row->y),
                        vload(row->sin_longitude + first + i) * row->radius};
        fractal_at(noise, fractal, points, divide_up(count, LANES));
        for (int i = 0; i < count; i++, codes += stride)
            *codes = (uint16_t)noise[i / LANES][i % LANES];
    }
}

void KERNEL(level_values)(const Levels *levels, const float *values, int count, uint16_t *codes) {
    for (int i = 0; i < count; i += LANES) {
        const vint level = vto_unorm16(apply_levels(levels, 2 * vload(values + i) - 1));
        for (int lane = 0; lane < min_int(LANES, count - i); lane++)
            *codes++ = (uint16_t)level[lane];
    }
}
