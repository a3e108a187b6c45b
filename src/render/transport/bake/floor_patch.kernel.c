/* Evaluates the floor's light along a row of texels. */
#include "render/transport/bake/floor_patch.h"

#include "render/transport/floor_light_simd.h"

void KERNEL(sum_floor_row)(float *rgb, float x, float z, float texel, int count, const World *world,
                           const FloorLight *light) {
    for (int first = 0; first < count; first += SPAN) {
        const int size = min_int(SPAN, count - first), vectors = divide_up(size, LANES);
        ShadowQuery points[SPAN / LANES];
        vvec3 irradiance[SPAN / LANES];
        for (int v = 0; v < vectors; v++) {
            const vint columns = vcount_from(first + v * LANES);
            points[v] =
                (ShadowQuery){{x + vto_float(columns) * texel, vsplat(FLOOR_HEIGHT), vsplat(z)},
                              vsplat(texel / 2),
                              vless_int(columns, count)};
        }
        sum_floor_light(irradiance, points, vectors, world, light);
        for (int i = 0; i < size; i++, rgb += 3) {
            const vvec3 *each = &irradiance[i / LANES];
            rgb[0] = each->x[i % LANES], rgb[1] = each->y[i % LANES], rgb[2] = each->z[i % LANES];
        }
    }
}
