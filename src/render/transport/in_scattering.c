/* Bakes single scattering by sweeps, and estimates multiple scattering from it. */
#include "render/transport/in_scattering.h"

#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* Light is smooth, so its cells are this many pixels wide. */
#define CELL_PIXELS 8

/* Light that scatters again and again leaves a share `escape` each time, and keeps its albedo of
 * the rest: a geometric series, which is 1 for white smoke. It comes from where the diffused light
 * does, and fills the directions that the smoke hides. */
static void add_bounce(float cell[SWEPT_PLANES], const InScatteringRecipe *recipe, Color mean) {
    const double escape = cell[SWEPT_SOFT_OPEN] + 1e-20, hidden = greater(1 - cell[SWEPT_OPEN], 0);
    for (int c = 0; c < 3; c++) {
        const double albedo = lesser(recipe->scatterer.albedo.rgb[c], 1);
        cell[SWEPT_LIGHT + c] +=
            (float)(recipe->scatterer.bounce * hidden * mean.rgb[c] * cell[SWEPT_SOFT_LIGHT] *
                    albedo / (1 - albedo + albedo * escape));
    }
}

/* Adds up the three sweeps for a layer, over the first one's extinction, which is no longer needed.
 */
static float gather_layer(float *light, const float *sweeps, const InScatteringRecipe *recipe,
                          Color mean, ptrdiff_t z) {
    const ptrdiff_t side = recipe->side, cells = side * side * side;
    float peak = 0;
    for (ptrdiff_t y = 0; y < side; y++) {
        for (ptrdiff_t x = 0; x < side; x++) {
            const ptrdiff_t places[] = {(x * side + z) * side + y, (y * side + x) * side + z,
                                        (z * side + y) * side + x};
            float cell[SWEPT_PLANES] = {0};
            for (int axis = 0; axis < 3; axis++) {
                for (int plane = 0; plane < SWEPT_EXTINCTION; plane++)
                    cell[plane] += sweeps[(axis * SWEPT_PLANES + plane) * cells + places[axis]];
            }
            add_bounce(cell, recipe, mean);
            memcpy(light + 3 * places[2], cell, sizeof(Color));
            peak = (float)greater(peak, color_peak((Color){{cell[0], cell[1], cell[2]}}));
        }
    }
    return peak;
}

static marbler_status make_smoke_light(void *asset, const void *bytes, const Context *context,
                                       marbler_error *error) {
    const InScatteringRecipe *recipe = bytes;
    const int side = recipe->side;
    const ptrdiff_t cells = (ptrdiff_t)side * side * side;
    Voxels *voxels = asset;
    TRY(voxels_create(voxels, side, side, side, VECTOR_WORDS, error));
    float *light = allocate_zeros((size_t)cells * (3 + 3 * SWEPT_PLANES), sizeof *light);
    if (!light) return NO_MEMORY(error);

    timer_start(context);
    float *sweeps = light + 3 * cells, peaks[MOST_IN_SCATTERING_SIDE], peak = 1e-20F;
    Color mean = {0};
    for (int i = 0; i < 3 * FAR_LIGHTS; i++)
        mean.rgb[i % 3] += recipe->lights[i / 3].light.rgb[i % 3];
    PARALLEL
    for (int axis = 0; axis < 3; axis++)
        RUN_KERNEL(context->isa, sweep_smoke, sweeps + cells * SWEPT_PLANES * axis, recipe, axis);
    PARALLEL
    for (int z = 0; z < side; z++) peaks[z] = gather_layer(light, sweeps, recipe, mean, z);
    for (int z = 0; z < side; z++) peak = fmaxf(peak, peaks[z]);
    for (ptrdiff_t i = 0; i < 3 * cells; i++) voxels->words[i] = code_of(light[i] / peak);
    voxels->unit *= peak;
    free(light);
    timer_lap(context, TIMER_LIGHT);
    return MARBLER_OK;
}

static marbler_status make_far_lights(void *lights, const void *panorama, const Context *context,
                                      marbler_error *error) {
    (void)context;
    return far_lights_find(lights, *(const Image *const *)panorama, error);
}

const Voxels *acquire_in_scattering(Lease *lease, const Marble *marble, const Image *panorama) {
    static const AssetKind LIGHTS = {FAR_LIGHTS * sizeof(FarLight), sizeof(void *), make_far_lights,
                                     NULL},
                           KIND = {sizeof(Voxels), sizeof(InScatteringRecipe), make_smoke_light,
                                   free_voxels_asset};
    const InScatteringRecipe recipe = {
        marble->interior.scatterer, lease_acquire(lease, &LIGHTS, &panorama, "environment.map"),
        marble->to_marble, marble->interior.media_ceiling,
        cube_side(marble->detail, CELL_PIXELS, MOST_IN_SCATTERING_SIDE)};
    return lease_acquire(lease, &KIND, &recipe, "smoke");
}
