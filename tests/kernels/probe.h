/* Shapes and media speak in vectors, which only code that is built for one instruction set can
 * hold. These two kernels put questions to them, and store the answers as plain arrays. */
#pragma once

#include "render/world/marble.h"

/* What thin rays inside a marble meet first: paint, or else the end of their segment. */
typedef struct {
    float distance[SPAN];
    Span3 normal;
    float alpha[SPAN]; /* 0 if it is not paint */
    Span3 color;       /* of the paint */
    float eta[SPAN];   /* of the interface at the segment's end */
    Span3 log2_transmittance;
} Sightings;

DECLARE_KERNEL(probe_shapes, Sightings *seen, const Marble *marble, const Rays *rays);

typedef struct {
    float extinction[SPAN];
    Span3 emission, scattering;
} Coefficients;

DECLARE_KERNEL(probe_medium, Coefficients *found, Medium medium, const Span3 *points, int count);
