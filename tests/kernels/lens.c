/* The kernels of the lens. */
#include "inputs.h"
#include "render/frame/lens_grid.h"

/* A patch of the lens blurs a point by its width times the difference of the inverse distances. */
void check_widen_by_lens(Isa isa) {
    const View view = {.focal_length = 300,
                       .position = {1, 2, 3},
                       .axes = random_rotation(),
                       .lens_width = 0.2,
                       .vergence = 0.25};
    for (int is_to_floor = 0; is_to_floor < 2; is_to_floor++) {
        Rays rays = random_rays();
        RUN_KERNEL(isa, widen_by_lens, &rays, &view, is_to_floor);
        for (int i = 0; i < SAMPLES; i++) {
            const Vec3 ray = span_at(&rays.direction, i);
            const double to_focus = 4 / -vec3_dot(ray, view.axes.z),
                         to_hit = is_to_floor && ray.y < 0 ? 3 / -ray.y : INFINITY;
            EXPECT(rays.footprint[i], hypot(1 / 300.0, 0.2 * (1 / to_focus - 1 / to_hit)), 1e-7);
        }
    }
}

/* Catmull-Rom splines give a quadratic back exactly, away from the grid's edges. */
static double quadratic(double x, double y, int plane) {
    return 5 + plane + 0.1 * x - 0.05 * y + 0.004 * x * y + 0.002 * x * x;
}
static double ramp(double x, double y, int level) { return (x + (level + 1) * y) / 250; }

void check_read_lens_grid(Isa isa) {
    enum { SIDE = 12, SPACING = 4 };
    LensNode nodes[SIDE][SIDE];
    LensWeights weights[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            for (int k = 0; k < CHANNEL_PLANES; k++)
                nodes[y][x].planes[k] = (float)quadratic(x * SPACING, y * SPACING, k);
            for (int k = 0; k < MAX_LENS_LEVELS; k++)
                weights[y][x].shares[k] = (float)ramp(x * SPACING, y * SPACING, k);
        }
    }
    const LensGrid grid = {SPACING, SIDE, SIDE, nodes[0], INFINITY, .weights = weights[0]};
    Pixels pixels = {.count = SAMPLES};
    random_floats(pixels.x, SPAN, SPACING, (SIDE - 2) * SPACING);
    random_floats(pixels.y, SPAN, SPACING, (SIDE - 2) * SPACING);
    Channels sums;
    float shares[MAX_LENS_LEVELS][SPAN];
    RUN_KERNEL(isa, read_lens_grid, &sums, shares, &grid, &pixels);
    for (int i = 0; i < SAMPLES; i++) {
        const double x = pixels.x[i], y = pixels.y[i];
        double reaching = ramp(x, y, 0);
        for (int k = 0; k < CHANNEL_PLANES; k++)
            EXPECT(sums.planes[k][i], quadratic(x, y, k) * (1 - reaching), 2e-5);
        for (int k = 0; k < MAX_LENS_LEVELS; k++) {
            const double onward = k + 1 < MAX_LENS_LEVELS ? reaching * ramp(x, y, k + 1) : 0;
            EXPECT(shares[k][i], reaching - onward, 1e-6);
            reaching = onward;
        }
    }
}
