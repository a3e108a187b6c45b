/* How a march samples the media inside a marble: a batch of steps at a time, so that the CPU can
 * overlap their reads. */
#pragma once

#include "base/maths_simd.h"
#include "render/interior/interior.h"

/* A medium's coefficients at one point, for each unit of length. */
typedef struct {
    vfloat extinction;
    vvec3 emission;
    vvec3 scattering; /* multiplies the light that arrives there, averaged over all directions */
} MediumSample;

struct MediumSteps {
    int count;
    bool starts_segment;
    vvec3 points[BATCH];   /* in the middle of each step */
    vfloat lengths[BATCH]; /* 0 in a lane whose segment has ended */

    /* Most steps are empty. Only those with a bit in `occupied` have a sample. */
    unsigned occupied;
    unsigned scattering; /* the steps among those that need the light from outside */
    MediumSample samples[BATCH];
};

struct MediumProbe {
    vvec3 point, direction;
    vfloat clearance; /* in radii, along the ray; 0 or less if a medium may be at the point */
};

/* Adds one medium's share to a step. */
SIMD void medium_steps_add(MediumSteps *steps, int step, MediumSample sample) {
    const MediumSample *earlier = &steps->samples[step];
    if (steps->occupied >> step & 1)
        sample = (MediumSample){sample.extinction + earlier->extinction,
                                v3_add(sample.emission, earlier->emission),
                                v3_add(sample.scattering, earlier->scattering)};
    steps->samples[step] = sample;
    steps->occupied |= 1U << step;
}
