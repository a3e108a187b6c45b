/* Leaving the glass. However a ray found its way through a marble, it leaves here, and here white
 * light is dispersed into its wavebands. */
#pragma once

#include "render/transport/scatter.h"

/* Rays at the moment that they leave, bent by the glass's middle index of refraction. */
typedef struct {
    Rays rays;                       /* one that stays inside has no throughput */
    float bounces[SPAN];             /* how many times each was reflected inside */
    int least_bounces, most_bounces; /* bounds on those, which let whole passes be skipped */
} Exits;

/* Hands the exits to the sink, once for each waveband, which adds what they see to `sums`. It may
 * change the exits' rays. */
void leave_glass(Channels *sums, Exits *exits, const MarbleSpan *span, const RaySink *sink);

/* Light that has been reflected this many times is too faint for its dispersion to show. */
enum { UNDISPERSED_BOUNCES = 2 };

/* Which of the exits go to the sink together, and in what light. */
typedef struct {
    bool takes_straight, takes_bounced;
    Waveband band;
    bool is_first_band; /* which carries all the light that is not dispersed */
    float ior;          /* that the exits were bent by */
} ExitChoice;

/* Sets all but the rays' spread and environment. Their count is 0 if none has any throughput. */
DECLARE_KERNEL(choose_exits, Rays *rays, const Exits *exits, const ExitChoice *choice);
