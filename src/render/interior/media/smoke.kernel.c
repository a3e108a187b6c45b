/* Smoke: a density on a grid, which scatters light and may glow. */
#include "image/voxels_simd.h"
#include "render/interior/media/clearance.h"
#include "render/interior/media/smoke_shapes.h"
#include "render/interior/medium_simd.h"

/* Smoke takes a step for each of its cells, up to this many times volume.iterations. */
enum { MOST_STEPS_FACTOR = 4 };

BEGIN_RECIPES
typedef struct {
    const Voxels *grid, *clearance;
    double gain;      /* from the grid's values to densities */
    float extinction; /* in one radius, where the density is 1 */
    float glow;
    Color thin_albedo, dense_albedo; /* at densities of 0, and of 1 or more */
} Smoke;
END_RECIPES

extern const MediumKind KERNEL(smoke_medium);

/* A grid whose peak is under the first of these is taken to be in other units, if the optical depth
 * of one radius of that peak is under the second. */
#define FAINT_PEAK 0.02
#define INVISIBLE_DEPTH 0.1

/* A file's grid is scaled so that its largest value has the largest code. */
static double peak_of(const Voxels *grid) { return fmax((double)grid->unit * UINT16_MAX, 1e-30); }

/* A file says neither the shape of its cells nor the units of its values, so the likely mistakes in
 * both can only be pointed out. */
static void judge_grid(Warnings *warnings, const Voxels *grid, const MarbleParams *params) {
    if (grid->columns != grid->rows || grid->rows != grid->layers)
        warnings_add(
            warnings,
            "smoke.grid is %d by %d by %d, and is stretched to fill a cube; if its cells are "
            "cubes, pad it with zeros to equal sides",
            grid->columns, grid->rows, grid->layers);
    const double peak = peak_of(grid);
    if (peak <= 1e-30) {
        warnings_add(warnings, "smoke.grid has no value above 0, so there is no smoke");
    } else if (!params->smoke_normalize && peak < FAINT_PEAK &&
               peak * params->smoke_density < INVISIBLE_DEPTH) {
        warnings_add(warnings,
                     "smoke.grid is too faint to see, since its largest value is %.2g; set "
                     "smoke.normalize to true",
                     peak);
    }
}

static int longest_side(const Voxels *grid) {
    return max_int(max_int(grid->columns, grid->rows), grid->layers);
}

static const void *acquire(Lease *lease, const InteriorSpec *spec, Interior *interior) {
    static const AssetKind KIND = VALUE_ASSET(Smoke);
    const MarbleParams *params = spec->params;
    if (!params->smoke || params->smoke_density == 0) return NULL;
    const Voxels *grid = spec->images->smoke, *clearance = NULL;
    if (grid) {
        clearance = acquire_clearance(lease, grid);
        if (lease->warnings) judge_grid(lease->warnings, grid, params);
    } else {
        const SmokeGrid *shape = acquire_smoke_shape(lease, spec);
        grid = &shape->densities, clearance = &shape->clearance;
    }
    const Smoke smoke = {grid,
                         clearance,
                         params->smoke_normalize && spec->images->smoke ? 1 / peak_of(grid) : 1,
                         (float)params->smoke_density,
                         (float)params->smoke_glow,
                         params->smoke_color,
                         params->smoke_dense_color.is_auto ? params->smoke_color
                                                           : params->smoke_dense_color.color};
    interior->march_steps = clamp_int(longest_side(grid), params->volume_iterations,
                                      MOST_STEPS_FACTOR * params->volume_iterations);
    interior->peak_extinction = smoke.extinction;
    /* A file's grid may change from one cell to the next, and so may a cloud that shares the
     * marble. No generated shape does. */
    if (!spec->images->smoke && params->volume_density == 0)
        interior->fewest_steps =
            (int)lesser(greater(2 * smoke.extinction / DEEPEST_SMOOTH_STEP,
                                max_int(params->volume_iterations, FEWEST_SMOOTH_STEPS)),
                        interior->march_steps);
    if (!spec->images->smoke)
        interior->grid_cells = (double)grid->columns * grid->rows * grid->layers;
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
        voxels_find(&cells[i], smoke->grid, HEIGHT_WORDS, steps->points[i]);
    for (int i = 0; i < steps->count; i++) {
        densities[i] = voxels_read(smoke->grid, &cells[i]) * (float)smoke->gain;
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

/* A probe along one axis of its octant's field (clearance.h). */
typedef struct {
    vfloat place;         /* in blocks, past the border */
    vfloat block;         /* that it is in */
    vfloat radii_a_block; /* along its ray */
    vmask is_mirrored;
} ProbeAxis;

SIMD ProbeAxis probe_axis(vfloat point, vfloat direction, int cells) {
    const float blocks = (float)divide_up(cells, CLEARANCE_BLOCK);
    const vmask is_mirrored = vpositive(direction);
    const vfloat own = voxel_place(point, cells) * (1.0F / CLEARANCE_BLOCK),
                 place = 1 + vselect(is_mirrored, vmin(blocks - own, vsplat(blocks - 1e-3F)), own);
    return (ProbeAxis){place, vto_float(vtruncate(place)),
                       (2.0F * CLEARANCE_BLOCK / (float)cells) / (vabs(direction) + 1e-9F),
                       is_mirrored};
}

/* How far a ray goes until it leaves a cube of that `side` by this axis's face. It stops a little
 * short, for rounding. */
SIMD vfloat way_to_face(const ProbeAxis *axis, vfloat side) {
    const vfloat face = axis->block + 1 - side;
    return (axis->place - face - 0.002F) * axis->radii_a_block;
}

static void find_clearance(MediumProbe *probe, const void *medium) {
    const Smoke *smoke = medium;
    const Voxels *grid = smoke->grid, *fields = smoke->clearance;
    const ProbeAxis x = probe_axis(probe->point.x, probe->direction.x, grid->columns),
                    y = probe_axis(probe->point.y, probe->direction.y, grid->rows),
                    z = probe_axis(probe->point.z, probe->direction.z, grid->layers);
    const vfloat octant = vwhere(x.is_mirrored, vsplat(1)) + vwhere(y.is_mirrored, vsplat(2)) +
                          vwhere(z.is_mirrored, vsplat(4)),
                 layer = octant * ((float)fields->layers / OCTANTS) + z.block;
    Indices words;
    vstore_indices(
        &words,
        vtruncate((layer * (float)fields->rows + y.block) * (float)fields->columns + x.block));
    const vfloat side = vlow_half(vgather(fields->words, &words).pairs[0]);
    probe->clearance = vmin(vmin(probe->clearance, way_to_face(&x, side)),
                            vmin(way_to_face(&y, side), way_to_face(&z, side)));
}

const MediumKind KERNEL(smoke_medium) = {acquire, sample, .find_clearance = find_clearance};
