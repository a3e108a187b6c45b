/* The way of light through glass, whatever the glass holds. It is Whitted's ray tree, traced with
 * beams: a path goes one straight segment at a time, gathers the light of the paint and the media
 * on it, and splits by Fresnel's equations at its end. Nothing is random. Where a beam straddles an
 * edge that cannot be filtered, it is divided into four. */
#pragma once

#include "render/transport/exits.h"

/* Adds all the light that reaches a span's hits from inside the glass. */
void trace_paths(Channels *sums, const MarbleSpan *span, const RaySink *sink);

/* ---- Between paths.c and its kernels ---- */

/* What all of a span's paths share. */
typedef struct {
    const Marble *marble;
    const Interior *interior;
    const MarbleLight *light;
    const PathQuality *quality;
    Optics optics;
    Rotation to_marble, to_world;
    bool ignores_glow, is_from_eye;
    int steps;               /* through media, along a diameter */
    float reflection_cutoff; /* the one of the quality's that suits this marble */
    float widest_reflected;  /* the quality's, or infinity if nothing blurs a beam */

    /* A rough surface widens beams by the interior's blur. Rays that leave carry their roughness
     * as a spread instead, so their footprints are scaled back by this. */
    float sharpness;
} PathSetup;

enum { PATH_FLOATS = 25, MOST_PATHS = 6 * SPAN };

/* The paths that have further to go, packed so that their vectors stay full. */
typedef struct {
    alignas(64) float floats[PATH_FLOATS][MOST_PATHS + MAX_LANES];
    int count;
} PathStack;

/* What one segment of each of some paths came to, along the world's axes. */
typedef struct {
    Span3 light; /* that it gathered */
    Exits exits;
    float hit[SPAN]; /* the index of the hit that the path began at */

    /* The share of that hit's sample that the path stands for. It is kept out of the throughput,
     * or the many small parts of a divided beam would be dropped as too faint. */
    float area[SPAN];
} PathResults;

DECLARE_KERNEL(start_paths, PathStack *stack, const PathSetup *setup, const MarbleHits *hits,
               const Span3 *bumps);

/* Takes some paths off the stack, follows each for one segment, and puts back what goes on. */
DECLARE_KERNEL(advance_paths, PathResults *results, PathStack *stack, const PathSetup *setup);
