/* Closed-form chords: an acceleration of the paths through glass, for a ball that holds no more
 * than a cloud. Nothing then turns a ray aside, so its first few chords and exits follow from its
 * angle of incidence, with no stack and no differentials. */
#pragma once

#include "render/transport/exits.h"

/* It does what trace_paths() does. */
void trace_chords(MarbleSums sums, const MarbleSpan *span, const RaySink *sink);

/* Adds the cloud's light, and finds the throughput with which a ray leaves after each chord. */
DECLARE_KERNEL(share_among_chords, Span3 *light, Span3 throughputs[CHORDS],
               const CloudIntegral *cloud, const MarbleSpan *span);

/* Sets the exits at the end of a chord, counted from 0, whose throughputs are given. */
DECLARE_KERNEL(exit_after_chord, Exits *exits, const MarbleSpan *span, const Span3 *throughputs,
               int chord);
