/* Approximates a displaced chord by a Catmull-Rom spline. The displacement is far smoother than
 * the height and costs twice as much to read, so a march on a budget reads it only at a few
 * knots. */
#pragma once

#include "render/core/chord_simd.h"
#include "render/interior/cloud/cloud_simd.h"

typedef struct {
    vvec3 terms[MOST_KNOTS][4]; /* each interval's cubic, with the constant term first */
    int count;
} Spline;

/* Fits `count` intervals, or none if that is 0. This and spline_heights() are not inlined, so
 * that their loops have all of the registers. */
__attribute__((noinline)) static void spline_fit(Spline *spline, const Cloud *cloud,
                                                 const CloudField *field, Chord chord, int count) {
    spline->count = count;
    if (count == 0) return;
    /* There is a knot past each end too. */
    vvec3 knots[MOST_KNOTS + 3], offsets[BATCH];
    for (int first = 0; first < count + 3; first += BATCH) {
        const int size = min_int(BATCH, count + 3 - first);
        vvec3 *points = knots + first;
        for (int i = 0; i < size; i++)
            points[i] = v3_along(chord.from, chord.direction,
                                 chord.length * ((float)(first + i - 1) / (float)count));
        offsets_at(offsets, cloud, field, points, size, CLOSE_TOGETHER);
        for (int i = 0; i < size; i++)
            points[i] = v3_along(points[i], offsets[i], vsplat(cloud->strength));
    }
    for (int i = 0; i < count; i++) {
        const vvec3 leaving = v3_scale(v3_subtract(knots[i + 2], knots[i]), vsplat(0.5F)),
                    arriving = v3_scale(v3_subtract(knots[i + 3], knots[i + 1]), vsplat(0.5F)),
                    bend = v3_subtract(v3_subtract(knots[i + 2], knots[i + 1]), leaving);
        const vvec3 cubic = v3_along(v3_subtract(arriving, leaving), bend, vsplat(-2));
        memcpy(spline->terms[i], (vvec3[]){knots[i + 1], leaving, v3_subtract(bend, cubic), cubic},
               sizeof spline->terms[i]);
    }
}

/* The point at a `share` of the way along the chord, which must be under 1. */
SIMD vvec3 spline_at(const Spline *spline, float share) {
    const float place = share * (float)spline->count;
    const vvec3 *terms = spline->terms[(int)place];
    const vfloat t = vsplat(place - (float)(int)place);
    return v3_along(terms[0], v3_along(terms[1], v3_along(terms[2], terms[3], t), t), t);
}

__attribute__((noinline)) static void spline_heights(vfloat *restrict heights, const Spline *spline,
                                                     const CloudField *field, float first,
                                                     float step, int count) {
    vvec3 points[BATCH];
    for (int i = 0; i < count; i++) points[i] = spline_at(spline, first + step * (float)i);
    heights_at(heights, field, points, count, CLOSE_TOGETHER);
}
