/* Sorts the rays that leave a marble by waveband, and by what lies behind them. */
#include "render/transport/exits.h"

/* A look straight through the glass may show the backdrop. All other rays see the environment. */
void leave_glass(Channels *sums, Exits *exits, const MarbleSpan *span, const RaySink *sink) {
    const Surface *surface = &span->marble->surface;
    const Spectrum white = spectrum_of(surface->optics.ior, 0, 1),
                   *spectrum =
                       span->quality->shows_dispersion && exits->least_bounces < UNDISPERSED_BOUNCES
                           ? &surface->spectrum
                           : &white;
    const bool some_see_backdrop = span->shows_backdrop && exits->least_bounces == 0,
               some_see_environment = !span->shows_backdrop || exits->most_bounces > 0;
    if (spectrum->count == 1 && some_see_backdrop != some_see_environment) { /* nothing to sort */
        exits->rays.spread = surface->refraction_spread;
        exits->rays.environment = some_see_backdrop ? NULL : &span->light->refracted;
        sink->accept(sums, &exits->rays, sink);
        return;
    }

    Rays rays;
    rays.spread = surface->refraction_spread;
    rays.parents = exits->rays.parents;
    rays.areas = exits->rays.areas;
    for (int band = 0; band < spectrum->count; band++) {
        for (int sees_backdrop = !some_see_environment; sees_backdrop <= some_see_backdrop;
             sees_backdrop++) {
            const ExitChoice choice = {.takes_straight = sees_backdrop || !span->shows_backdrop,
                                       .takes_bounced = !sees_backdrop,
                                       .band = spectrum->bands[band],
                                       .is_first_band = band == 0,
                                       .ior = surface->optics.ior};
            rays.environment = sees_backdrop ? NULL : &span->light->refracted;
            RUN_KERNEL(span->context->isa, choose_exits, &rays, exits, &choice);
            if (rays.count > 0) sink->accept(sums, &rays, sink);
        }
    }
}
