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
    const double angle = spec->detail.reflection;
    if (angle > FLICKERING_ANGLE && has_sun(lease, spec->environment)) {
        surface->glint_blur =
            (float)(MOST_GLINT_BLUR * smoothstep(FLICKERING_ANGLE, 2 * FLICKERING_ANGLE, angle));
    } else {
        surface->reflection.mips = 1; /* one sharp lookup, as in the original */
    }
    surface->lit_gain = (float)spec->environment.brightness;
    surface->own_gain = surface->classic.emission = (float)params->volume_emission;
    surface->classic.metalness = (float)params->surface_metalness;
    surface->classic.f0 = (float)square((params->surface_ior - 1) / (params->surface_ior + 1));
    surface->classic.irradiance = take_prefiltered(lease, spec->environment, 1, 0);
    surface->classic.reflectance = take_reflectance(lease, square(params->surface_roughness));
}

static void shade(Sums sums, const Shading *shading, const Tracer *tracer) {
    Rays mirrored;
    RUN_KERNEL(tracer->context->isa, meet_classic, &sums.interior->light, &mirrored, shading);
    tracer->trace(sums.reflection, &mirrored, tracer);
}

const SurfaceModel CLASSIC_SURFACE = {.refracts = false, prepare, shade};
