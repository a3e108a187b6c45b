/* Where camera rays meet the sphere. */
#pragma once

#include "base/isa.h"
#include "render/camera.h"
#include "render/motion.h"
#include "render/span.h"

/* A ray that misses is moved to the rim, so that every entry is safe to march and shade. */
typedef struct {
    Span3 point;     /* which is also the normal */
    Span3 direction; /* of unit length */
    float sin_incidence[SPAN], cos_incidence[SPAN];
    float coverage[SPAN]; /* the share of the pixel that lies on the ball */
    float spacing;        /* between samples at the ball's centre, in radii */
} Hits;

/* The area over which the silhouette is smoothed: its width, and its centre from the sample. */
typedef struct {
    float width, x, y;
} Aperture;

DECLARE_KERNEL(cast_rays, Hits *hits, const Lens *lens, const Moment *moment, Samples samples,
               Aperture aperture);
