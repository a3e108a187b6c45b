#include "render/shade/backdrop.h"

#include "render/span_simd.h"

/* A bell that is level at the centre and at the corners, so it draws no ring. */
SIMD vvec3 gradient_at(const Gradient *gradient, vfloat radius_squared) {
    const vfloat out = vmin(radius_squared * gradient->per_corner_squared, vsplat(1));
    const vvec3 root = v3_mix(v3_color(gradient->edge), v3_color(gradient->centre),
                              (1 - out) * (1 - out) / (1 + out));
    return v3_multiply(root, root);
}

void KERNEL(draw_gradient)(Span3 *restrict colors, const Gradient *gradient, Samples samples) {
    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat x = samples_x(samples, i);
        v3_store(colors, i, gradient_at(gradient, x * x + samples.y * samples.y));
    }
}

void KERNEL(add_gradient)(Span3 *restrict backdrop, const Gradient *gradient, const Lens *lens,
                          const Moment *moment, const Rays *rays, int count) {
    const Rotation to_camera = rotation_inverse(moment->camera);
    for (int i = 0; i < count; i += LANES) {
        const vvec3 ray = v3_rotate(&to_camera, v3_load(&rays->direction, i));
        const vfloat scale = (float)lens->focal_length / vmax(-ray.z, vsplat(1e-6F));
        /* A ray that goes straight back is as far off the picture as any. */
        const vfloat sideways = vmax(ray.x * ray.x + ray.y * ray.y, ray.z);
        v3_accumulate(backdrop, i,
                      v3_multiply(gradient_at(gradient, sideways * scale * scale),
                                  v3_load(&rays->weight, i)));
    }
}
