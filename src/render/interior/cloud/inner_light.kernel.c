/* The inner light's kernels: sampling the cloud into cells, and solving for the light. */
#include "render/interior/cloud/inner_light.h"

#include "render/interior/cloud/cloud_simd.h"

/* The sample points within a cell, in cells from its centre. No two share a coordinate. */
enum { POINTS = 8 };
static const Vec3 OFFSETS[POINTS] = {{-0.4375, -0.0625, 0.1875},  {-0.3125, 0.3125, -0.1875},
                                     {-0.1875, -0.3125, -0.4375}, {-0.0625, 0.1875, 0.4375},
                                     {0.0625, -0.4375, 0.125},    {0.1875, 0.0625, -0.3125},
                                     {0.3125, 0.4375, 0.25},      {0.4375, -0.1875, -0.0625}};

/* The cloud's folds crowd together towards the centre, where they also cast the widest shadows.
 * A row that passes further than this many radii from the centre takes only every third point. */
#define CROWDED_RADIUS 0.55F

/* A level that rises by less than this in a sweep has settled. */
#define SETTLED 1e-4F

_Static_assert(LIGHT_SIDE % MAX_LANES == 0, "a row is whole vectors");

SIMD vfloat mean_fill(const Cloud *cloud, const CloudField *field, vvec3 centre, int stride) {
    vvec3 points[POINTS];
    vfloat heights[POINTS], cutoffs[POINTS], sum = vsplat(0);
    int count = 0;
    for (int i = 0; i < POINTS; i += stride, count++) {
        points[count] = v3_scale(v3_add(centre, v3_splat(OFFSETS[i])), vsplat(1 / CELLS_A_RADIUS));
        cutoffs[count] = cutoff_at(cloud, vsqrt(v3_dot(points[count], points[count])));
    }
    displaced_heights_at(heights, cloud, field, points, count, FAR_APART);
    for (int i = 0; i < count; i++) sum += fill_of(cloud, heights[i] - cutoffs[i]);
    return sum / (float)count;
}

void KERNEL(fill_layer)(float *fills, const Cloud *cloud, const CloudField *field, int z) {
    for (int y = 0; y < LIGHT_SIDE; y++) {
        const float up = (float)y - LIGHT_MIDDLE, back = (float)z - LIGHT_MIDDLE;
        const float off_axis = sqrtf(up * up + back * back) / CELLS_A_RADIUS;
        for (int x = 0; x < LIGHT_SIDE; x += LANES, fills += LANES) {
            const vvec3 centre = {vto_float(vcount_from(x)) - LIGHT_MIDDLE, vsplat(up),
                                  vsplat(back)};
            vstore(fills, off_axis > 1
                              ? vsplat(0)
                              : mean_fill(cloud, field, centre, off_axis < CROWDED_RADIUS ? 1 : 3));
        }
    }
}

/* A cell's level from `x`, `y` and `z`, its brighter neighbour's level on each axis, by
 * Godunov's upwind difference (Sethian, 1996). The falls from those neighbours are the sides of
 * a box whose diagonal is the absorption. A neighbour that is too dim to help is raised to the
 * level found so far, so that it has no fall. */
SIMD vfloat upwind_level(vfloat x, vfloat y, vfloat z, vfloat absorption) {
    const vfloat high = vmax(x, y), low = vmin(x, y), first = vmax(high, z),
                 squared = absorption * absorption;
    const vfloat second = vmin(first - vmax(low, vmin(high, z)), absorption);
    const vfloat by_two = (second + vsqrt(2 * squared - second * second)) * 0.5F;
    const vfloat third = vmin(first - vmin(low, z), by_two), between = third - second;
    const vfloat spare = 3 * squared - (second * second + third * third + between * between);
    return first - (second + third + vsqrt(vmax(spare, vsplat(0)))) * (1 / 3.0F);
}

/* Updates a row, and returns whether any level rose. The whole row is read before any of it is
 * written, so the result does not depend on the width of a vector. */
SIMD bool relax_row(float *row, const float *absorption) {
    vfloat levels[LIGHT_SIDE / LANES], rise = vsplat(0);
    for (int x = 0; x < LIGHT_SIDE; x += LANES) {
        const float *at = row + x;
        levels[x / LANES] =
            vmax(vload(at), upwind_level(vmax(vload(at - 1), vload(at + 1)),
                                         vmax(vload(at - LIGHT_SIDE), vload(at + LIGHT_SIDE)),
                                         vmax(vload(at - LAYER_CELLS), vload(at + LAYER_CELLS)),
                                         vload(absorption + x)));
        rise = vmax(rise, levels[x / LANES] - vload(at));
    }
    memcpy(row, levels, sizeof levels);
    return vany(vless(vsplat(SETTLED), rise));
}

/* Fast sweeping (Zhao, 2005). A row is relaxed again only if it, or one beside it, has risen. */
void KERNEL(sweep_light)(float *levels, const float *absorption) {
    bool is_due[LAYER_CELLS], has_risen = true;
    memset(is_due, true, sizeof is_due);
    for (int sweep = 0; has_risen; sweep++) {
        has_risen = false;
        for (int layer = 1; layer < LIGHT_SIDE - 1; layer++) {
            const int z = sweep & 1 ? layer : LIGHT_SIDE - 1 - layer;
            for (int line = 1; line < LIGHT_SIDE - 1; line++) {
                const ptrdiff_t row = z * LIGHT_SIDE + (sweep & 2 ? line : LIGHT_SIDE - 1 - line);
                if (!is_due[row]) continue;
                is_due[row] = relax_row(levels + row * LIGHT_SIDE, absorption + row * LIGHT_SIDE);
                if (!is_due[row]) continue;
                has_risen = is_due[row - 1] = is_due[row + 1] = is_due[row - LIGHT_SIDE] =
                    is_due[row + LIGHT_SIDE] = true;
            }
        }
    }
}
