/* Sends one exit ray out for each chord. */
#include "render/accel/chords.h"

void trace_chords(MarbleSums sums, const MarbleSpan *span, const RaySink *sink) {
    const Isa isa = span->context->isa;
    CloudIntegral cloud;
    Span3 throughputs[CHORDS];
    integrate_cloud(&cloud, span);
    RUN_KERNEL(isa, share_among_chords, &sums.direct->light, throughputs, &cloud, span);
    for (int chord = 0; chord < CHORDS; chord++) {
        Channels *own = chord == 0 ? sums.direct : sums.inner_reflections;
        if (!own) return;
        Exits exits;
        RUN_KERNEL(isa, exit_after_chord, &exits, span, &throughputs[chord], chord);
        leave_glass(own, &exits, span, sink);
    }
}
