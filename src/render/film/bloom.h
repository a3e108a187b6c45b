/* Bright light spreads as a glow: a sum of Gaussians, each twice as wide as the last, worked out on
 * a small copy of the picture. */
#pragma once

#include "base/isa.h"
#include "image/map.h"
#include "render/core/span.h"
#include "scene/model/scene.h"

typedef struct {
    float amount;    /* 0 if there is no bloom */
    float threshold; /* in light before the exposure */
    int cell;        /* pixels along a side of the small copy's texels */
    int stride;      /* pixels from one sample of the picture to the next; it divides the cell */
    double sigma;    /* of the narrowest Gaussian, in those texels */
    Size size;       /* of the picture */
    float border;    /* the width in pixels over which a transparent glow fades out; 0 if opaque */
    Image source;
    Map glow;
} Bloom;

/* Makes room for the source, which starts black. Free the bloom even after a failure. */
marbler_status bloom_start(Bloom *bloom, const WorldParams *params, int most_stride,
                           marbler_error *error);

/* Adds one sample of each pixel, counted in strides, to the source. Threads may add to different
 * rows of cells. */
void bloom_gather(Bloom *bloom, const Channels *sums, const Pixels *pixels, Isa isa);

/* A marble's image on the film, in pixels from the top left. */
typedef struct {
    double x, y, radius;
} FilmCircle;

/* Blurs the source into the glow. On a transparent background, the glow then fades out in a circle
 * round each marble, so that the picture's edge neither cuts it off nor squares it. */
marbler_status bloom_spread(Bloom *bloom, const FilmCircle *marbles, int count, Isa isa,
                            marbler_error *error);
void bloom_free(Bloom *bloom);

DECLARE_KERNEL(keep_bright, Span3 *bright, const Channels *sums, float threshold, int count);

/* Adds `gain` times the glow to the light. */
DECLARE_KERNEL(add_bloom, Span3 *light, const Bloom *bloom, float gain, const Pixels *pixels);
