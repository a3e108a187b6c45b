/* Bakes the inner light: finds each cell's absorption from the cloud, sets the sources, and
 * spreads their light. inner_light.h has the method. */
#include "render/interior/cloud/inner_light.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* A lamp is a clear ball of this radius. A single cell would show the grid's axes in its light. */
#define LAMP_RADIUS 0.16

/* No read reaches a cell further than this many radii from the centre, so light need not go
 * there. */
#define OUTER_RADIUS (1 + 1.8 / CELLS_A_RADIUS)

BEGIN_RECIPES
typedef struct {
    CloudField field;
    InnerSources sources;
    double depth, sharpness, strength; /* of the cloud */
} InnerLightRecipe;
END_RECIPES

static double lamp_level(const InnerSources *sources, Vec3 from_lamp, double level) {
    const double distance = vec3_length(from_lamp);
    return distance < LAMP_RADIUS ? level - sources->fade * distance : 0;
}

static double source_at(const InnerSources *sources, Vec3 point) {
    const double radius = vec3_length(point);
    double level = lamp_level(sources, point, sources->core);
    for (int i = 0; i < sources->lamps.count; i++) {
        const float *lamp = sources->lamps.places[i];
        level = greater(
            level,
            lamp_level(sources, vec3_add(point, (Vec3){-lamp[0], -lamp[1], -lamp[2]}), lamp[3]));
    }
    if (radius < 1) return greater(level, 0);
    return greater(level,
                   sources->outside * smoothstep(-0.4, 1, vec3_dot(point, sources->key) / radius));
}

/* A 1-2-1 blur along the axis whose cells are `stride` apart. It may run from one row into the
 * next, since the cube's faces are clear of cloud. */
static void blur_along(float *restrict to, const float *from, int stride) {
    for (int i = stride; i < LIGHT_CELLS - stride; i++)
        to[i] = 0.5F * from[i] + 0.25F * (from[i - stride] + from[i + stride]);
}

/* Finds how much of each cell is in cloud. Light takes the clearest way, so one cell that
 * flipped between frames would switch a whole shadow on or off. The cloud's edge is therefore
 * made no sharper than a cell, and the result is blurred. */
static void find_fills(float *fills, float *spare, const InnerLightRecipe *recipe, Isa isa) {
    const Cloud cloud = {.depth = (float)recipe->depth,
                         .sharpness =
                             (float)fmin(recipe->sharpness, recipe->depth * CELLS_A_RADIUS / 2),
                         .strength = (float)recipe->strength};
    PARALLEL
    for (int z = 0; z < LIGHT_SIDE; z++)
        RUN_KERNEL(isa, fill_layer, spare + (ptrdiff_t)z * LAYER_CELLS, &cloud, &recipe->field, z);
    blur_along(fills, spare, 1);
    blur_along(spare, fills, LIGHT_SIDE);
    blur_along(fills, spare, LAYER_CELLS);
}

/* Turns one layer's fills, which arrive in `absorption`, into absorptions, and sets its sources. */
static void prepare_layer(float *absorption, float *levels, const InnerLightRecipe *recipe, int z) {
    for (int i = z * LAYER_CELLS; i < (z + 1) * LAYER_CELLS; i++) {
        const int x = i % LIGHT_SIDE, y = i / LIGHT_SIDE % LIGHT_SIDE;
        const Vec3 point = vec3_scale(
            (Vec3){x - (double)LIGHT_MIDDLE, y - (double)LIGHT_MIDDLE, z - (double)LIGHT_MIDDLE},
            1.0 / CELLS_A_RADIUS);
        const double fade = recipe->sources.fade + recipe->sources.shadow * absorption[i];
        const bool is_used = vec3_length(point) < OUTER_RADIUS;
        const bool takes_light =
            is_used && x > 0 && x < LIGHT_SIDE - 1; /* or light would wrap to the next row */
        absorption[i] = takes_light ? (float)(fade / CELLS_A_RADIUS) : 2;
        levels[i] = is_used ? (float)source_at(&recipe->sources, point) : 0;
    }
}

/* Levels fall linearly with distance. Their square dies away gently, which looks like light. */
static void store_layer(const Voxels *levels, const float *spread, int z) {
    uint32_t *codes = voxels_layer(levels, z);
    for (int i = 0; i < LAYER_CELLS; i++) codes[i] = code_of(square(spread[z * LAYER_CELLS + i]));
    voxels_pair_layer(levels, z);
}

static marbler_status make_inner_light(void *asset, const void *recipe, const Context *context,
                                       marbler_error *error) {
    Voxels *levels = asset;
    timer_start(context);
    TRY(voxels_create(levels, LIGHT_SIDE, LIGHT_SIDE, LIGHT_SIDE, HEIGHT_WORDS, error));
    float *absorption = allocate_zeros(2 * (size_t)LIGHT_CELLS, sizeof *absorption);
    if (!absorption) return NO_MEMORY(error);
    float *spread = absorption + LIGHT_CELLS;
    find_fills(absorption, spread, recipe, context->isa);
    PARALLEL
    for (int z = 0; z < LIGHT_SIDE; z++) prepare_layer(absorption, spread, recipe, z);
    RUN_KERNEL(context->isa, sweep_light, spread, absorption);
    for (int z = 0; z < LIGHT_SIDE; z++) store_layer(levels, spread, z);
    free(absorption);
    timer_lap(context, TIMER_LIGHT);
    return MARBLER_OK;
}

const Voxels *acquire_inner_light(Lease *lease, const CloudVolume *volume) {
    static const AssetKind KIND = {sizeof(Voxels), sizeof(InnerLightRecipe), make_inner_light,
                                   .free = free_voxels_asset};
    const Cloud *cloud = &volume->cloud;
    const InnerLightRecipe recipe = {volume->field, volume->sources, cloud->depth, cloud->sharpness,
                                     cloud->strength};
    return lease_acquire(lease, &KIND, &recipe, "inner_light");
}
