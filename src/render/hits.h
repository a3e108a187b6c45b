/* Where camera rays meet the sphere. */
#pragma once

#include "base/isa.h"
#include "render/camera.h"
#include "render/span.h"

/* A ray that misses is moved to the rim, so that every entry is safe to march and shade. */
typedef struct {
    Span3 point;     /* which is also the normal */
    Span3 direction; /* of unit length */
    float sin_incidence[SPAN], cos_incidence[SPAN];
    float coverage[SPAN]; /* the share of the sample's area that lies on the ball */
} Hits;

/* `footprint` is a sample's width in pixels, and so the width of the silhouette's soft edge. */
DECLARE_KERNEL(cast_rays, Hits *hits, const Lens *lens, const Moment *moment, Samples samples,
               float footprint);
