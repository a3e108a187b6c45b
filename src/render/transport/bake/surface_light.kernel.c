/* Lambert's cosine law, for a round lamp. */
#include "render/transport/bake/surface_light.h"

#include "render/core/span_simd.h"
#include "render/lights/lamp_simd.h"

void KERNEL(add_lamp_light)(Span3 *restrict irradiance, const Span3 *normals, const Span3 *shares,
                            int count, const Lamp *lamp) {
    for (int i = 0; i < count; i += LANES) {
        const vfloat cosine = v3_dot(v3_load(normals, i), v3_splat(lamp->direction));
        v3_accumulate(irradiance, i,
                      v3_scale(v3_multiply(v3_load(shares, i), v3_color(lamp->color)),
                               lamp_cosine(cosine, (float)lamp->radius)));
    }
}
