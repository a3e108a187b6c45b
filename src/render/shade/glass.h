/* The glass model: one ray in, a reflection and a ray for each chord out. */
#pragma once

#include "light/spectrum.h"
#include "render/march/cloud.h"
#include "render/shade/rays.h"

/* Light from later chords is too faint for its dispersion to show. */
enum { DISPERSED_CHORDS = 2 };

/* How much roughness spreads a ray through two faces, for each unit that it spreads a mirror ray. A
 * facet's tilt turns the one by sqrt(2) (ior - 1) times as much, and the other by twice. */
static inline double spread_through(double ior) { return (ior - 1) / M_SQRT2; }

/* What a span's rays have in common. `bumps` may be NULL. */
typedef struct {
    const Cloud *cloud;
    const Hits *hits;
    const Volume *volume;
    const Span3 *bumps;
    int count;
} GlassSpan;

/* Adds the part of the cloud's light that gets out, and aims the reflection. */
DECLARE_KERNEL(meet_glass, Span3 *sums, Rays *mirrored, const GlassSpan *span,
               const Span3 *emitted);

/* Aims the rays that leave at the end of a chord, counted from 0. */
DECLARE_KERNEL(leave_glass, Rays *rays, const GlassSpan *span, int chord, Waveband band);
