/* Most of a picture is too dim to bloom. So a *scout* first looks at it through wider beams, and
 * the samples that bloom is made from are taken only where the scout's may hide a bright one. */
#pragma once

#include "render/frame/batch.h"

/* One of the scout's samples covers this many of bloom's, along each side. */
enum { SCOUT_SPACING = 2 };

typedef struct {
    Image peaks;          /* each sample's brightest channel; infinite where that cannot be known */
    float threshold;      /* bloom's */
    float faintest_glint; /* the peak of the dimmest lone sample that must not be overlooked */
} BloomScout;

/* For a scout with samples of that `size`, which start black. It may overlook a lone sample of
 * which bloom would keep only a `negligible` radiance. */
marbler_status bloom_scout_create(BloomScout *scout, Size size, float threshold, float negligible,
                                  marbler_error *error);
void bloom_scout_free(BloomScout *scout);

/* Records the `light` of some of the scout's samples. NULL says that it may be of any brightness.
 */
void bloom_scout_record(BloomScout *scout, const Pixels *pixels, const Span3 *light);

/* Hands over those of bloom's samples in a `box` that may be bright enough to matter. The box must
 * start on one of the scout's samples. */
void bloom_scout_choose(Batcher *batcher, const BloomScout *scout, Box box);
