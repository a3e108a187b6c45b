#include "render/backdrop.h"

#include "light/radiance_map_simd.h"
#include "render/span_simd.h"

void KERNEL(draw_gradient)(Span3 *restrict colors, const Gradient *gradient, Samples samples) {
    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat x = samples_x(samples, i);
        const vfloat out = (x * x + samples.y * samples.y) * gradient->per_corner_squared;
        /* A bell that is level at the centre and at the corners, so it draws no ring. */
        const vfloat glow = (1 - out) * (1 - out) / (1 + out);
        const vvec3 root = v3_mix(v3_color(gradient->edge), v3_color(gradient->centre), glow);
        v3_store(colors, i, (vvec3){root.x * root.x, root.y * root.y, root.z * root.z});
    }
}

void KERNEL(add_scenery)(Span3 *restrict light, const Map *scenery, const Lens *lens,
                         const Moment *moment, Samples samples) {
    const vvec3 middle = v3_subtract(v3_splat(vec3_scale(moment->up, samples.y)),
                                     v3_splat(vec3_scale(moment->back, lens->focal_length)));
    Cell cells[SPAN / LANES];
    for (int i = 0; i < samples.count; i += LANES) {
        const vvec3 ray = v3_along(middle, v3_splat(moment->right), samples_x(samples, i));
        map_find(&cells[i / LANES], scenery, RADIANCE_WORDS, latlong_of(ray));
    }
    for (int i = 0; i < samples.count; i += LANES) {
        v3_store(light, i,
                 v3_add(v3_load(light, i), map_read_radiance(scenery, &cells[i / LANES])));
    }
}
