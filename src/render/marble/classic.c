/* The classic model: a metal-roughness surface, whose base colour the inside paints. */
#include "render/marble/surfaces.h"

/* A key light of less than this radius is a sun, and its glint flickers if mirror rays lie further
 * apart than this. Both are in radians. */
#define SUN_RADIUS 0.08
#define FLICKERING_ANGLE 0.015

/* This much steadies a glint to about 1%. */
#define MOST_GLINT_BLUR 0.6

static bool has_sun(Lease *lease, Environment environment) {
    const KeyLight *key = take_key_light(lease, environment.panorama);
    return key->radius < SUN_RADIUS && color_peak(key->direct) > color_peak(key->ambient) / 20;
}

static void prepare(Marble *marble, const MarbleSpec *spec, Lease *lease) {
    const MarbleParams *params = spec->params;
    Surface *surface = &marble->surface;
    const double alpha = square(params->surface_roughness), angle = spec->detail.reflection;
    /* Without a flicker to calm, there is one sharp lookup, as in the original. */
    const bool flickers = angle > FLICKERING_ANGLE && has_sun(lease, spec->environment);
    if (flickers)
        surface->glint_blur =
            (float)(MOST_GLINT_BLUR * smoothstep(FLICKERING_ANGLE, 2 * FLICKERING_ANGLE, angle));
    surface->reflection = take_prefiltered(lease, spec->environment, alpha, angle,
                                           flickers ? WITH_MIPS : WITHOUT_MIPS);
    surface->lit_gain = (float)spec->environment.brightness;
    surface->own_gain = surface->classic.emission = (float)params->volume_emission;
    surface->classic.metalness = (float)params->surface_metalness;
    surface->classic.f0 = (float)square((params->surface_ior - 1) / (params->surface_ior + 1));
    surface->classic.irradiance = take_prefiltered(lease, spec->environment, 1, 0, WITH_MIPS);
    surface->classic.reflectance = take_reflectance(lease, alpha);
}

static void shade(Sums sums, const Shading *shading, const Tracer *tracer) {
    Rays mirrored;
    RUN_KERNEL(tracer->context->isa, meet_classic, &sums.interior->light, &mirrored, shading);
    tracer->trace(sums.reflection, &mirrored, tracer);
}

const SurfaceModel CLASSIC_SURFACE = {.refracts = false, prepare, shade};
