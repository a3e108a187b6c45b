/* Makes a marble's surface material from its keys. */
#include "render/materials/surface.h"

#include "base/hash.h"

/* Chosen by eye: the steepest ripple, and the cycles in one radius of the longest and shortest. */
#define RIPPLE_SLOPE 0.022
#define LONGEST_RIPPLE 0.9
#define SHORTEST_RIPPLE 4.5

/* Half way out from a marble's middle, a colour fringe is this many radii wide for each unit of
 * dispersion. It needs about one waveband for each pixel. */
#define FRINGE_WIDTH 0.35

static Ripples ripples_of(const MarbleParams *params) {
    const uint64_t seed = hash_text(params->seed.chars) ^ hash_text("ripples");
    Ripples ripples = {.slope = (float)(RIPPLE_SLOPE * params->handmade_ripple)};
    for (int i = 0; i < RIPPLES; i++) {
        const uint64_t own = hash_at(seed, i);
        ripples.headings[i] = float3_of(vec3_normalize(
            (Vec3){hash_unit(own, 0) - 0.5, hash_unit(own, 1) - 0.5, hash_unit(own, 2) - 0.5}));
        ripples.cycles[i] =
            (float)mix(LONGEST_RIPPLE, SHORTEST_RIPPLE, square(i / (RIPPLES - 1.0)));
        ripples.phases[i] = (float)hash_unit(own, 3);
    }
    return ripples;
}

static Bumps acquire_bumps(Lease *lease, const MarbleParams *params, const Image *scratches,
                           Detail detail) {
    Bumps bumps = {.scratch_depth = (float)params->scratch_depth, .wear = wear_of(params)};
    if (params->handmade) bumps.ripples = ripples_of(params);
    if (params->scratches_map.keyword != MAP_NONE)
        bumps.scratches = *acquire_scratch_map(lease, params, scratches, detail.surface);
    return bumps;
}

static marbler_status make_reflectance(void *reflectance, const void *alpha, const Context *context,
                                       marbler_error *error) {
    (void)context, (void)error;
    reflectance_integrate(reflectance, *(const double *)alpha);
    return MARBLER_OK;
}

const Reflectance *acquire_reflectance(Lease *lease, double alpha) {
    static const AssetKind KIND = {sizeof(Reflectance), sizeof alpha, make_reflectance,
                                   .free = NULL};
    return lease_acquire(lease, &KIND, &alpha, "surface.roughness");
}

static ClassicMaterial acquire_classic(Lease *lease, const MarbleParams *params, double alpha) {
    return (ClassicMaterial){
        .metalness = (float)params->surface_metalness,
        .emission = (float)params->volume_emission,
        .f0 = (float)square((params->surface_ior - 1) / (params->surface_ior + 1)),
        .reflectance = acquire_reflectance(lease, alpha)};
}

Surface bare_surface(const MarbleParams *params) {
    Surface surface = {.optics.ior = 1, .alpha = square(params->surface_roughness)};
    if (params->surface_model == MODEL_GLASS)
        surface.optics =
            (Optics){true, (float)params->surface_ior, log2_transmittance_of(params->surface_tint)};
    surface.spectrum = spectrum_of(surface.optics.ior, 0, 1);
    return surface;
}

Surface acquire_surface(Lease *lease, const MarbleParams *params, const MarbleImages *images,
                        Detail detail, const double drift[2]) {
    Surface surface = bare_surface(params);
    surface.reflection_spread = (float)(LOBE_WIDTH * surface.alpha);
    surface.bumps = acquire_bumps(lease, params, images->scratches, detail);
    surface.thin_film = acquire_thin_film(lease, params, drift);
    if (!surface.optics.refracts) {
        surface.decals = acquire_decals(lease, params, images, detail.surface);
        surface.classic = acquire_classic(lease, params, surface.alpha);
        return surface;
    }
    const double fringe_pixels = FRINGE_WIDTH * params->surface_dispersion / detail.surface;
    surface.refraction_spread =
        surface.reflection_spread * (float)spread_through(params->surface_ior);
    surface.dispersion = params->surface_dispersion;
    surface.spectrum = spectrum_of(params->surface_ior, surface.dispersion,
                                   (int)clamp(ceil(fringe_pixels), LEAST_BANDS, BANDS));
    return surface;
}
