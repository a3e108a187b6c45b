/* Second-order Butterworth filters, by the formulas of Robert Bristow-Johnson's Audio EQ Cookbook.
 * They work in double precision, since in single precision a very low corner drifts. */
#pragma once

#include "base/maths.h"

/* y[n] = b0 x[n] + b1 x[n-1] + b0 x[n-2] - a1 y[n-1] - a2 y[n-2], in transposed direct form II. */
typedef struct {
    double b0, b1, a1, a2;
    double state[2][2]; /* of the left and the right */
} Biquad;

typedef enum { LOW_PASS, HIGH_PASS } BiquadKind;

/* `corner` is in cycles a sample, above 0 and below 0.5. */
static inline Biquad biquad_make(BiquadKind kind, double corner) {
    const double cosine = cos(2 * PI * corner), alpha = sin(2 * PI * corner) / sqrt(2);
    const double b1 = (kind == LOW_PASS ? 1 - cosine : -1 - cosine) / (1 + alpha);
    return (Biquad){fabs(b1) / 2, b1, -2 * cosine / (1 + alpha), .a2 = (1 - alpha) / (1 + alpha)};
}

/* Filters the next sample of one side. */
static inline double biquad_step(Biquad *filter, int side, double x) {
    double *state = filter->state[side];
    const double y = filter->b0 * x + state[0];
    state[0] = filter->b1 * x - filter->a1 * y + state[1];
    state[1] = filter->b0 * x - filter->a2 * y;
    return y;
}
