/* Sends one exit ray out for each chord. */
#include "render/accel/chords.h"

void trace_chords(Channels *sums, const MarbleSpan *span, const RaySink *sink) {
    const Isa isa = span->context->isa;
    CloudIntegral cloud;
    Span3 throughputs[CHORDS];
    integrate_cloud(&cloud, span);
    RUN_KERNEL(isa, share_among_chords, &sums->light, throughputs, &cloud, span);
    for (int chord = 0; chord < CHORDS; chord++) {
        Exits exits;
        RUN_KERNEL(isa, exit_after_chord, &exits, span, &throughputs[chord], chord);
        leave_glass(sums, &exits, span, sink);
    }
}
