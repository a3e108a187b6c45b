#include "render/march/inner_light.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "light/spread.h"

#include <stdlib.h>

/* A lamp is a ball this wide, in radii. A single cell would show the grid's axes in its light. */
#define LAMP_RADIUS 0.16

/* No read reaches a cell further out than this, so light need not go there. */
#define OUTER_RADIUS (1 + 1.8 / CELLS_A_RADIUS)

static double lamp_level(Vec3 from_lamp, double level, double fade) {
    const double distance = vec3_length(from_lamp);
    return distance < LAMP_RADIUS ? level - fade * distance : 0;
}

static double source_at(const marbler_scene *now, Vec3 point, Vec3 key, double fade) {
    const double radius = vec3_length(point);
    double level = lamp_level(point, now->inner_light_core, fade);
    for (int i = 0; i < now->inner_light_points.count; i++) {
        const float *lamp = now->inner_light_points.places[i];
        level = fmax(level, lamp_level(vec3_add(point, (Vec3){-lamp[0], -lamp[1], -lamp[2]}),
                                       lamp[3], fade));
    }
    if (radius < 1) return fmax(level, 0);
    return fmax(level,
                now->inner_light_outside * smoothstep(-0.4, 1, vec3_dot(point, key) / radius));
}

static void prepare_layer(float *absorption, double *levels, const marbler_scene *now, Vec3 key,
                          int z) {
    for (int i = 0; i < LIGHT_SIDE * LIGHT_SIDE; i++) {
        const int x = i % LIGHT_SIDE, y = i / LIGHT_SIDE;
        const Vec3 point = vec3_scale(
            (Vec3){x - (double)LIGHT_MIDDLE, y - (double)LIGHT_MIDDLE, z - (double)LIGHT_MIDDLE},
            1.0 / CELLS_A_RADIUS);
        const double fade = now->inner_light_fade + now->inner_light_shadow * absorption[i];
        const bool is_used = vec3_length(point) < OUTER_RADIUS;
        absorption[i] = is_used ? (float)(fade / CELLS_A_RADIUS) : 2;
        levels[i] = is_used ? source_at(now, point, key, fade) : 0;
    }
}

marbler_status inner_light_solve(uint16_t *levels, const marbler_scene *now, const Cloud *cloud,
                                 const Scroll *scroll, Vec3 key, Isa isa, marbler_error *error) {
    /* An edge sharper than the cells would flip them one at a time, and flicker. */
    Cloud softened = *cloud;
    softened.sharpness = fminf(cloud->sharpness, cloud->depth * CELLS_A_RADIUS / 2);
    float *absorption = allocate(LIGHT_CELLS, sizeof *absorption);
    const LightGrid grid = {LIGHT_SIDE, LIGHT_SIDE, LIGHT_SIDE, absorption,
                            allocate(LIGHT_CELLS, sizeof(double))};
    marbler_status status = absorption && grid.levels ? MARBLER_OK : NO_MEMORY(error);
    if (status == MARBLER_OK) {
        PARALLEL
        for (int z = 0; z < LIGHT_SIDE; z++) {
            const int first = z * LIGHT_SIDE * LIGHT_SIDE;
            KERNEL_FOR(isa, fill_layer)(absorption + first, &softened, scroll, z);
            prepare_layer(absorption + first, grid.levels + first, now, key, z);
        }
        status = spread_light(&grid, MARBLER_EUCLIDEAN, error);
    }
    /* Levels fall in a straight line. Their square dies away gently, as light seems to. */
    for (int i = 0; status == MARBLER_OK && i < LIGHT_CELLS; i++)
        levels[i] = code_of(square(grid.levels[i]));
    free(absorption);
    free(grid.levels);
    return status;
}
