/* Works out how a generated shape of smoke has been stirred at one instant. */
#include "render/interior/media/smoke_shapes.h"

#include "base/hash.h"

/* A cell of the grid is no narrower than this many pixels. */
#define CELL_PIXELS 1.5

/* Each shape's shears, chosen by eye. `first` and `last` are the frequencies of the first and
 * the last shear, in cycles a radius. `steepness` scales each one's slide against its
 * wavelength. `rate` is how many of the first one's cycles go by in one turn of volume.speed. */
static const struct {
    double first, last, steepness, rate;
} STIRRING[] = {[SHAPE_CLOUD] = {0.7, 4.0, 0.12, 1.0},
                [SHAPE_INK] = {0.6, 3.2, 0.45, 1.2},
                [SHAPE_GALAXY] = {2.0, 9.0, 0.1, 0.5},
                [SHAPE_VORTEX] = {0.6, 4.0, 0.12, 2.5},
                [SHAPE_PLASMA] = {0.8, 4.0, 0.2, 4.0}};

static SmokeRecipe shape_recipe(const InteriorSpec *spec) {
    const MarbleParams *params = spec->params;
    const uint64_t seed = hash_text(params->seed.chars) ^ hash_text("smoke");
    const double *drift = spec->progress.drift, rate = STIRRING[params->smoke_shape].rate;
    SmokeRecipe recipe = {.shape = params->smoke_shape,
                          .side = cube_side(spec->detail, CELL_PIXELS, params->smoke_resolution),
                          .turn = (float)fract(spec->progress.turn),
                          .seed = (uint32_t)seed,
                          /* The noise never repeats, so it drifts round a circle that takes
                           * hours. */
                          .drift = {(float)(100 * sin(drift[0] / 100)), (float)drift[1],
                                    (float)(100 * cos(drift[0] / 100))}};
    const double first = STIRRING[recipe.shape].first, last = STIRRING[recipe.shape].last;
    for (int i = 0; i < SHEARS; i++) {
        const uint64_t own = hash_at(seed, i);
        const double cycles = first * pow(last / first, i / (SHEARS - 1.0)),
                     heading = 2 * PI * hash_unit(own, 0);
        /* Successive shears lie near x, y and z in turn, so that no seed stirs only one way. */
        const Vec3 near = {(i % 3 == 0) + hash_unit(own, 1) - 0.5,
                           (i % 3 == 1) + hash_unit(own, 2) - 0.5,
                           (i % 3 == 2) + hash_unit(own, 3) - 0.5};
        const Rotation axes =
            rotation_after(rotation_towards(near), rotation_about_z(2 * PI * hash_unit(own, 4)));
        recipe.shears[i] =
            (Shear){.cycles = float3_of(vec3_scale(axes.z, cycles)),
                    .slide = float3_of(vec3_scale(axes.x, STIRRING[recipe.shape].steepness /
                                                              (2 * PI * cycles) * 2)),
                    .phase = (float)fract(hash_unit(own, 5) +
                                          rate * sqrt(cycles / first) *
                                              (drift[0] * cos(heading) + drift[1] * sin(heading)))};
    }
    return recipe;
}

const SmokeGrid *acquire_smoke_shape(Lease *lease, const InteriorSpec *spec) {
    static const AssetKind KIND = {sizeof(SmokeGrid), sizeof(SmokeRecipe),
                                   make_smoke_grid,   .free = free_smoke_grid,
                                   .is_bulky = true,  .is_recycled = true};
    const SmokeRecipe recipe = shape_recipe(spec);
    return lease_acquire(lease, &KIND, &recipe, "smoke.shape");
}
