/* The glass model: one ray in, a reflection and a ray for each chord out. */
#include "render/marble/surfaces.h"

/* Light from later chords is too faint for its dispersion to show. */
enum { DISPERSED_CHORDS = 2 };

/* Half way out, a colour fringe is this many radii wide for each unit of dispersion. It needs about
 * a band for each pixel. */
#define FRINGE_WIDTH 0.35

static void prepare(Marble *marble, const MarbleSpec *spec, Lease *lease) {
    const MarbleParams *params = spec->params;
    const double alpha = square(params->surface_roughness),
                 through = spread_through(params->surface_ior);
    const double fringe = FRINGE_WIDTH * fabs(params->surface_dispersion) / spec->detail.surface;
    Surface *surface = &marble->surface;
    surface->own_gain = 1;
    surface->refracted_spread = surface->mirror_spread * (float)through;
    surface->glass.spectrum = spectrum_of(params->surface_ior, params->surface_dispersion,
                                          (int)clamp(ceil(fringe), LEAST_BANDS, BANDS));
    surface->glass.shows_backdrop = spec->shows_backdrop;
    surface->reflection =
        take_prefiltered(lease, spec->environment, alpha, spec->detail.reflection, WITH_MIPS);
    surface->glass.refraction = take_prefiltered(lease, spec->environment, fmin(alpha * through, 1),
                                                 spec->detail.scenery, WITH_MIPS);
}

/* The view straight through the glass may be of the backdrop. All else is of the environment. */
static void shade(Sums sums, const Shading *shading, const Tracer *tracer) {
    const Surface *surface = &shading->marble->surface;
    const Spectrum white = spectrum_of(surface->optics.ior, 0, 1);
    Rays rays;
    RUN_KERNEL(tracer->context->isa, meet_glass, &sums.interior->light, &rays, shading);
    tracer->trace(sums.reflection, &rays, tracer);
    if (!shading->transport) {
        shading->marble->inside.kind->follow(sums.interior, shading, tracer);
        return;
    }

    Span3 shares[CHORDS];
    RUN_KERNEL(tracer->context->isa, share_leaving, shares, shading);
    rays.spread = surface->refracted_spread;
    for (int chord = 0; chord < CHORDS; chord++) {
        const Spectrum *spectrum = chord < DISPERSED_CHORDS ? &surface->glass.spectrum : &white;
        rays.environment =
            chord == 0 && surface->glass.shows_backdrop ? NULL : &surface->glass.refraction;
        for (int band = 0; band < spectrum->count; band++) {
            RUN_KERNEL(tracer->context->isa, leave_glass, &rays, shading, &shares[chord], chord,
                       spectrum->bands[band]);
            tracer->trace(sums.interior, &rays, tracer);
        }
    }
}

const SurfaceModel GLASS_SURFACE = {.refracts = true, prepare, shade};
