/* Splits the rays that leave a marble into wavebands. */
#include "render/transport/exits.h"

void leave_glass(Channels *sums, Exits *exits, const MarbleSpan *span, const RaySink *sink) {
    const Surface *surface = &span->marble->surface;
    const Spectrum *spectrum = &surface->spectrum;
    const bool is_dispersed = spectrum->count > 1 && span->quality->shows_dispersion &&
                              exits->least_bounces < UNDISPERSED_BOUNCES;
    Rays band_rays, *rays = is_dispersed ? &band_rays : &exits->rays;
    rays->parents = exits->rays.parents;
    rays->areas = exits->rays.areas;
    for (int band = 0; band < (is_dispersed ? spectrum->count : 1); band++) {
        if (is_dispersed)
            RUN_KERNEL(span->context->isa, disperse_exits, rays, exits, surface->optics.ior,
                       &spectrum->bands[band], band == 0);
        rays->spread = surface->refraction_spread;
        rays->environment = exits->see_backdrop ? NULL : &span->light->refracted;
        if (rays->count > 0) sink->accept(sums, rays, sink);
    }
}
