/* Leaving the glass. However a ray found its way through a marble, it leaves here, and here white
 * light is dispersed into its wavebands. */
#pragma once

#include "render/transport/scatter.h"

/* Rays at the moment that they leave, bent by the glass's middle index of refraction. */
typedef struct {
    Rays rays;           /* one that stays inside has no throughput */
    float bounces[SPAN]; /* how many times each was reflected inside */
    int least_bounces;   /* of any of them */
    bool see_backdrop;   /* in place of the environment */
} Exits;

/* Hands the exits to the sink, once for each waveband, which adds what they see to `sums`. It may
 * change the exits' rays. */
void leave_glass(Channels *sums, Exits *exits, const MarbleSpan *span, const RaySink *sink);

/* Light that has been reflected this many times is too faint for its dispersion to show. */
enum { UNDISPERSED_BOUNCES = 2 };

/* Sets the rays of one waveband, all but their spread and environment. `ior` is the index that the
 * exits were bent by. The first band carries all the light that is not dispersed. */
DECLARE_KERNEL(disperse_exits, Rays *rays, const Exits *exits, float ior, const Waveband *band,
               bool is_first_band);
