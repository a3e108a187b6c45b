/* Sends one exit ray out for each chord. */
#include "render/accel/chords.h"

void trace_chords(Channels *sums, const MarbleSpan *span, const RaySink *sink) {
    const Isa isa = span->context->isa;
    CloudIntegral cloud;
    Span3 throughputs[CHORDS];
    integrate_cloud(&cloud, span);
    RUN_KERNEL(isa, share_among_chords, &sums->light, throughputs, &cloud, span);
    for (int chord = 0; chord < CHORDS; chord++) {
        Channels *own = chord == 0 ? sums : sums_of_reflected(span, sums);
        if (!own) return;
        Exits exits;
        RUN_KERNEL(isa, exit_after_chord, &exits, span, &throughputs[chord], chord);
        leave_glass(own, &exits, span, sink);
    }
}
