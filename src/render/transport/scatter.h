/* Scattering by one marble. Rays hit it; the light that it gives off is added up; and the rays that
 * leave it go to a sink, which may trace them on through the world or merely count them. So the
 * same code serves rays from the camera, from another marble or from a lamp. */
#pragma once

#include "render/transport/baked_light.h"

/* Takes the rays that leave a marble, whose origins are in the marble's own lengths. It adds what
 * each ray sees to that ray's entry of `sums`, and may change the rays. */
typedef struct RaySink {
    void (*accept)(Channels *sums, Rays *rays, const struct RaySink *sink);
} RaySink;

/* Where each part of a marble's light is added. They may be the same channels, and a part that has
 * none is not traced. The *reflected* light is the first part and the last. It is faint and mostly
 * smooth, but takes half of the work, so it can do with fewer samples than the direct light. */
typedef struct {
    Channels *reflection;        /* off the outside of the surface */
    Channels *direct;            /* from the inside, and through it */
    Channels *inner_reflections; /* off the inside of the surface, once or more; needs `direct` */
} MarbleSums;

static inline MarbleSums all_light_to(Channels *sums) { return (MarbleSums){sums, sums, sums}; }

typedef struct MarbleSpan MarbleSpan;
typedef struct PolarImage PolarImage;

/* Quicker ways to the same result, which accel/ supplies where they apply. {0} is none of them. */
typedef struct {
    /* In place of trace_paths(). */
    void (*trace_glass)(MarbleSums sums, const MarbleSpan *span, const RaySink *sink);

    /* In place of marching each ray through the cloud. It reads the image. */
    void (*integrate_cloud)(CloudIntegral *integral, const MarbleSpan *span);
    const PolarImage *polar_image;

    StepBudget budget; /* for whatever is marched */
} Accelerator;

/* Tells which hits' paths pass near a flake or a waterline. Both can be too thin for a sparse look
 * at the picture to find. */
typedef struct {
    /* An entry is set to 1 for each such hit. There is a row for the direct light, and one for the
     * inner reflections if those are summed apart. */
    float (*is_near)[SPAN];
    float widths; /* how many of a beam's own widths count as near */
} Lookout;

/* A span of hits on one marble, with all that it takes to scatter them. */
struct MarbleSpan {
    const Marble *marble;
    const MarbleLight *light;
    const MarbleHits *hits;
    Accelerator accelerator;
    const Quality *quality;
    const Context *context;
    bool shows_backdrop; /* in place of the environment, to rays that go straight through */
    bool ignores_glow;   /* while light is baked, since what glows lights nothing */

    const Lookout *lookout; /* may be NULL */

    const Span3 *bumps; /* scatter_marble() finds them; NULL if the surface is even */
    bool ignores_tint;  /* of the glass itself, when only its contents are being measured */
};

void scatter_marble(MarbleSums sums, MarbleSpan span, const RaySink *sink);

/* The cloud's colour and opacity along each hit's ray, or along its chords in glass. The marble
 * must hold nothing else. */
void integrate_cloud(CloudIntegral *integral, const MarbleSpan *span);

/* What a marble's contents alone do to the rays that enter it. */
typedef struct {
    Span3 color; /* the light that they give off, or a classic marble's base colour */
    Span3 transmittance;
} Contents;

void measure_contents(Contents *contents, MarbleSpan span);
