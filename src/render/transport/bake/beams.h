/* Fixed patterns of rays. They belong to a marble or a lamp, so nothing flickers as those move. */
#pragma once

#include "render/core/hits.h"

/* Points spread evenly over the unit disc, on Vogel's spiral. */
typedef struct {
    int index, count;
    double cosine, sine; /* of the present point's angle */
} Spiral;

static inline Spiral spiral_from(int first, int count) {
    const double angle = 2 * PI * fract(first * GOLDEN_FRACTION);
    return (Spiral){first, count, cos(angle), sin(angle)};
}

typedef struct {
    double x, y;
    double radius;
} DiscPoint;

static inline DiscPoint spiral_next(Spiral *spiral) {
    const double step_cosine = -0.7373688780783197,
                 step_sine = -0.6754902942615238, /* the golden angle's */
        radius = sqrt((spiral->index++ + 0.5) / spiral->count), cosine = spiral->cosine,
                 sine = spiral->sine;
    spiral->cosine = cosine * step_cosine - sine * step_sine;
    spiral->sine = sine * step_cosine + cosine * step_sine;
    return (DiscPoint){radius * cosine, radius * sine, radius};
}

/* The distance between the points of a spiral. */
static inline double spiral_spacing(int count) { return sqrt(PI / count); }

/* Beams that cover a marble's disc evenly, from one place. */
typedef struct {
    Rotation axes;   /* whose z points from the marble's centre to that place */
    double distance; /* in radii; infinite for parallel beams */
    int count;       /* a multiple of MAX_LANES */
} BeamBundle;

/* Appends `count` of a bundle's beams, from the `first` on, as hits with a throughput of 1. */
void add_bundle_hits(MarbleHits *hits, const BeamBundle *bundle, int first, int count);
