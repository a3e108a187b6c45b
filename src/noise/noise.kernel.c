/* One octave of Perlin noise at points that are given as doubles. Each coordinate is split into
 * a cell and an offset in double precision, and the rest is done in floats. */
#include "noise/noise.h"

#include "noise/perlin_simd.h"

/* A register of doubles has half the lanes. */
enum { HALF = LANES / 2 };
typedef double vdouble __attribute__((vector_size(8 * HALF)));

/* EVEN_LANES picks the low word of each double. AVX2 shuffles quickly only within each 16 bytes,
 * so there the points stay out of order until IN_ORDER() puts the results back. */
#if LANES == 16
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define IN_ORDER(x) (x)
#elif LANES == 8
#define EVEN_LANES 0, 2, 8, 10, 4, 6, 12, 14
#define IN_ORDER(x) ((vfloat)__builtin_shufflevector((vdouble)(x), (vdouble)(x), 0, 2, 1, 3))
#else
#define EVEN_LANES 0, 2, 4, 6
#define IN_ORDER(x) (x)
#endif

/* Adding this rounds a double below 2^51 to a whole number, which is then its low bits. */
#define ROUNDER 0x1.8p52

/* The same for a fraction, whose low bits then count steps of 2^-30. */
#define FRACTION_ROUNDER 0x1.8p22

SIMD vuint low_words(const vdouble halves[2]) {
    return (vuint)__builtin_shufflevector((vfloat)halves[0], (vfloat)halves[1], EVEN_LANES);
}

/* A coordinate's cell and its offset in that cell. The split is done in doubles, so that a
 * distant point is as exact as a near one. A point on a node may come out at offset 1 in the
 * cell before, where the noise is the same. */
typedef struct {
    vuint cell;
    vfloat offset;
} SplitCoordinate;

SIMD SplitCoordinate split(const double *coordinates, double frequency, bool tiles) {
    vdouble cells[2], offsets[2];
    for (ptrdiff_t half = 0; half < 2; half++) {
        vdouble x;
        memcpy(&x, coordinates + half * HALF, sizeof x);
        if (tiles) x -= ((x - 0.5) + ROUNDER) - ROUNDER;
        x *= frequency;
        cells[half] = (x - 0.5) + ROUNDER;
        offsets[half] = (x - (cells[half] - ROUNDER)) + FRACTION_ROUNDER;
    }
    return (SplitCoordinate){low_words(cells), vto_float((vint)low_words(offsets)) * 0x1p-30F};
}

/* Wraps a cell from the range -1 to `period` into 0 to `period` - 1. A period of 0 changes
 * nothing. */
SIMD vuint wrap(vuint cell, double period) {
    const int count = (int)period;
    return cell + (vuint)(((vint)cell < 0) & count) - (vuint)(((vint)cell >= count) & count);
}

SIMD void add_to(float *values, const PlainOctave *octave, vfloat noise) {
    vstore(values, vload(values) + IN_ORDER(noise) * octave->amplitude);
}

SIMD void add_flat(float *values, const PlainOctave *octave, const double *x, const double *y) {
    const SplitCoordinate across = split(x, octave->frequency, octave->tiles),
                          up = split(y, octave->y_frequency, octave->tiles);
    vuint columns[2], rows[2];
    for (unsigned side = 0; side < 2; side++) {
        columns[side] = wrap(across.cell + side, octave->tiles * octave->frequency) * NODE_STEP_X;
        rows[side] =
            wrap(up.cell + side, octave->tiles * octave->y_frequency) * NODE_STEP_Y + octave->seed;
    }
    add_to(values, octave, flat_perlin(columns, rows, across.offset, up.offset));
}

SIMD LatticePoint split_point(const PlainOctave *octave, const double *x, const double *y,
                              const double *z) {
    const SplitCoordinate a = split(x, octave->frequency, false),
                          b = split(y, octave->frequency, false),
                          c = split(z, octave->frequency, false);
    return (LatticePoint){node_at(a.cell, b.cell, c.cell, octave->seed),
                          {a.offset, b.offset, c.offset}};
}

enum { BATCH = 8 * LANES };

/* Adds noise at up to BATCH points, in whole vectors. The CPU overlaps the work of two short
 * loops better than that of one long one. */
static void add_batch(float *restrict values, const PlainOctave *octave, const double *x,
                      const double *y, const double *z, size_t count) {
    if (!z) {
        for (size_t i = 0; i < count; i += LANES) add_flat(values + i, octave, x + i, y + i);
        return;
    }
    LatticePoint points[BATCH / LANES];
    for (size_t i = 0; i < count; i += LANES)
        points[i / LANES] = split_point(octave, x + i, y + i, z + i);
    for (size_t i = 0; i < count; i += LANES) add_to(values + i, octave, perlin(points[i / LANES]));
}

void KERNEL(add_noise)(float *restrict values, const PlainOctave *octave, const double *x,
                       const double *y, const double *z, size_t count) {
    const size_t rest = count % LANES, whole = count - rest;
    for (size_t i = 0; i < whole; i += BATCH)
        add_batch(values + i, octave, x + i, y + i, z ? z + i : NULL,
                  whole - i < BATCH ? whole - i : BATCH);
    if (rest == 0) return;
    /* The caller's arrays have no slack, so the last few points are copied out. */
    double last[3][LANES] = {0};
    float sums[LANES] = {0};
    memcpy(last[0], x + whole, rest * sizeof *x);
    memcpy(last[1], y + whole, rest * sizeof *y);
    if (z) memcpy(last[2], z + whole, rest * sizeof *z);
    add_batch(sums, octave, last[0], last[1], z ? last[2] : NULL, LANES);
    for (size_t i = 0; i < rest; i++) values[whole + i] += sums[i];
}
