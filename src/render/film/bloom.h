/* Bright light spreads as a glow: a sum of Gaussians, each twice as wide as the last, worked out on
 * a small copy of the picture. */
#pragma once

#include "base/isa.h"
#include "image/map.h"
#include "render/span.h"
#include "scene/scene.h"

typedef struct {
    float amount;    /* 0 if there is no bloom */
    float threshold; /* in light before the exposure */
    int cell;        /* pixels along a side of the small copy's texels */
    int stride;      /* pixels from one sample of the picture to the next; it divides the cell */
    double sigma;    /* of the narrowest Gaussian, in those texels */
    Image source;
    Map glow;
} Bloom;

/* Makes room for the source, which starts black. Free the bloom even after a failure. */
marbler_status bloom_start(Bloom *bloom, const marbler_scene *now, marbler_error *error);

/* Adds samples from column x of row y, counted in strides, to the source. Threads may add to
 * different rows of cells. */
void bloom_gather(Bloom *bloom, Span3 *light, int x, int y, int count, Isa isa);

marbler_status bloom_spread(Bloom *bloom, marbler_error *error);
void bloom_free(Bloom *bloom);

DECLARE_KERNEL(keep_bright, Span3 *light, float threshold, int count);

/* Finds `gain` times the glow. */
DECLARE_KERNEL(read_bloom, Span3 *glow, const Bloom *bloom, float gain, int x, int y, int count);

DECLARE_KERNEL(add_span, Span3 *sums, const Span3 *more, int count);
