/* Smoke: a density on a grid, which scatters light and may glow. */
#include "image/voxels_simd.h"
#include "render/interior/media/smoke_shapes.h"
#include "render/interior/medium_simd.h"

/* Smoke takes a step for each of its cells, up to this many times volume.iterations. */
enum { MOST_STEPS_FACTOR = 4 };

BEGIN_RECIPES
typedef struct {
    const Voxels *density;
    float extinction; /* in one radius, where the density is 1 */
    float glow;
    Color thin_albedo, dense_albedo; /* at densities of 0, and of 1 or more */
} Smoke;
END_RECIPES

extern const MediumKind KERNEL(smoke_medium);

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Smoke);
    const MarbleParams *params = spec->params;
    if (!params->smoke || params->smoke_density == 0) return NULL;
    const Voxels *grid =
        spec->images->smoke ? spec->images->smoke : acquire_smoke_shape(lease, spec);
    const Smoke smoke = {
        grid, (float)params->smoke_density, (float)params->smoke_glow, params->smoke_color,
        params->smoke_dense_color.is_auto ? params->smoke_color : params->smoke_dense_color.color};
    interior->march_steps =
        clamp_int(max_int(max_int(grid->columns, grid->rows), grid->layers),
                  params->volume_iterations, MOST_STEPS_FACTOR * params->volume_iterations);
    interior->scatterer =
        (Scatterer){{&KERNEL(smoke_medium), lease_acquire(lease, &KIND, &smoke, "smoke")},
                    color_mix(smoke.thin_albedo, smoke.dense_albedo, 0.5),
                    (float)params->smoke_bounce};
    return interior->scatterer.medium.data;
}

static void sample(MediumSteps *steps, const void *medium, void *state) {
    (void)state;
    const Smoke *smoke = medium;
    VoxelCell cells[BATCH];
    vfloat densities[BATCH];
    unsigned smoky = 0;
    for (int i = 0; i < steps->count; i++)
        voxels_find(&cells[i], smoke->density, HEIGHT_WORDS, steps->points[i]);
    for (int i = 0; i < steps->count; i++) {
        densities[i] = voxels_read(smoke->density, &cells[i]);
        smoky |= (unsigned)vany(vpositive(densities[i] * steps->lengths[i])) << i;
    }
    FOR_EACH_BIT(i, smoky) {
        const vfloat extinction = vmin(densities[i], vsplat(1e6F)) * smoke->extinction;
        const vvec3 albedo = v3_mix(v3_color(smoke->thin_albedo), v3_color(smoke->dense_albedo),
                                    vmin(densities[i], vsplat(1))),
                    scattering = v3_scale(albedo, extinction);
        medium_steps_add(
            steps, i,
            (MediumSample){extinction, v3_scale(scattering, vsplat(smoke->glow)), scattering});
    }
    steps->scattering |= smoky;
}

const MediumKind KERNEL(smoke_medium) = {acquire, sample};
