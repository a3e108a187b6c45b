/* Where pixels lie on the film. */
#pragma once

#include "image/extent.h"
#include "render/camera.h"
#include "render/span.h"

/* No part of a pixel is further than this from its centre. */
#define PIXEL_REACH 0.75

/* A span of a row, in pixels from the top left. */
typedef struct {
    int x, y, count;
} Place;

static inline Samples centres_of(const Lens *lens, Place place) {
    return (Samples){(float)(place.x + 0.5 - lens->width / 2.0),
                     (float)(lens->height / 2.0 - place.y - 0.5), place.count};
}

/* The pixels of a row whose centres are within `radius` of the film's centre. */
static inline Extent disc_extent(const Lens *lens, int y, double radius) {
    const double middle = lens->width / 2.0, height = fabs(y + 0.5 - lens->height / 2.0);
    if (height >= radius) return (Extent){0, 0};
    const double half = fmin(sqrt(square(radius) - square(height)), middle);
    return (Extent){(int)ceil(middle - half - 0.5), (int)floor(middle + half + 0.5)};
}

/* Whether any of a span may be off the ball. */
static inline bool crosses_edge(const Lens *lens, Place place) {
    const double x =
        fmax(fabs(place.x - lens->width / 2.0), fabs(place.x + place.count - lens->width / 2.0));
    const double y = fabs(place.y + 0.5 - lens->height / 2.0) + PIXEL_REACH;
    return square(x + PIXEL_REACH) + square(y) > square(lens->ball_radius);
}
