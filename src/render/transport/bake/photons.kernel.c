/* The shadows that marbles cast on one another. */
#include "render/transport/bake/photons.h"

#include "render/core/span_simd.h"
#include "render/world/shadow_simd.h"

void KERNEL(find_surface_shadows)(float *visibility, const Span3 *normals, int count, float blur,
                                  const World *world, const Lamp *lamp, int marble) {
    const Ball ball = world->marbles[marble].ball;
    const int vectors = divide_up(count, LANES);
    ShadowQuery points[SPAN / LANES];
    vfloat found[SPAN / LANES];
    for (int v = 0; v < vectors; v++)
        points[v] = (ShadowQuery){v3_along(v3_splat(ball.centre), v3_load(normals, v * LANES),
                                           vsplat((float)ball.radius)),
                                  vsplat(blur * (float)ball.radius),
                                  vless_int(vcount_from(v * LANES), count)};
    const ShadowLamp shadow_lamp = shadow_lamp_of(lamp);
    find_lamp_visibility(found, points, vectors, world, &shadow_lamp, marble, 1);
    for (int v = 0; v < vectors; v++) vstore(visibility + (ptrdiff_t)v * LANES, found[v]);
}
