/* Evaluates the backdrop at pixels, and along rays that have come through glass. */
#include "render/world/backdrop.h"

#include "image/color_map_simd.h"
#include "render/core/span_simd.h"

/* The gradient's colour. `out` is the squared distance from the frame's centre, where a corner
 * is 1. The blend is level at the centre and at the corners, so it draws no ring. */
SIMD vvec3 backdrop_at(const Backdrop *backdrop, vfloat out) {
    const vvec3 root = v3_mix(v3_color(backdrop->edge), v3_color(backdrop->centre),
                              (1 - out) * (1 - out) / (1 + out));
    return v3_multiply(root, root);
}

void KERNEL(fill_with_gradient)(Channels *restrict sums, const Backdrop *backdrop, const View *view,
                                const Pixels *pixels) {
    const float per_corner = (float)(4 / (square(view->size.width) + square(view->size.height)));
    for (int i = 0; i < pixels->count; i += LANES) {
        const vfloat x = vload(pixels->x + i) + (float)(0.5 - view->centre_x),
                     y = vload(pixels->y + i) + (float)(0.5 - view->centre_y);
        const vfloat out = vmin((x * x + y * y) * per_corner, vsplat(1));
        v3_accumulate(&sums->backdrop, i,
                      v3_scale(backdrop_at(backdrop, out), vload(sums->open + i)));
    }
}

/* Brings a coordinate into 0 to 1. Past its edges a plate is mirrored, and ever more stretched,
 * so that no ray misses it. */
SIMD vfloat fold_into_frame(vfloat place) {
    const vfloat out = vabs(2 * place - 1);
    return 0.5F + vflip_sign(vmin(out * 0.5F, 1 / (1 + out)), (vuint)(place - 0.5F));
}

static void add_plate(Span3 *restrict sums, const Map *map, const View *view, const Rays *rays) {
    const Rotation to_camera = rotation_inverse(view->axes);
    const float width = (float)view->size.width, height = (float)view->size.height;
    const float texels = (float)view->focal_length * (float)map->height / height;
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 ray = v3_rotate(&to_camera, v3_load(&rays->direction, i));
        const vfloat scale = (float)view->focal_length / vmax(-ray.z, vsplat(1e-3F));
        const LatLong at = {fold_into_frame(((float)view->centre_x + ray.x * scale) / width),
                            fold_into_frame(((float)view->centre_y - ray.y * scale) / height)};
        const Texel seen =
            map_filter_color(map, at, (vload(rays->footprint + i) + rays->spread) * texels, true);
        v3_accumulate(sums, i, v3_multiply(seen.color, v3_load(&rays->throughput, i)));
    }
}

void KERNEL(add_backdrop)(Span3 *restrict sums, const Backdrop *backdrop, const View *view,
                          const Rays *rays) {
    if (backdrop->plate) {
        add_plate(sums, &backdrop->plate->map, view, rays);
        return;
    }
    const Rotation to_camera = rotation_inverse(view->axes);
    const float corner = (float)((square(view->size.width) + square(view->size.height)) /
                                 square(2 * view->focal_length));
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 ray = v3_rotate(&to_camera, v3_load(&rays->direction, i));
        /* Taking the larger with z puts a ray that points straight backwards off the picture
         * too. */
        const vfloat sideways = vmax(ray.x * ray.x + ray.y * ray.y, ray.z),
                     ahead = vmax(-ray.z, vsplat(1e-6F));
        const vfloat out = vmin(sideways / (ahead * ahead * corner), vsplat(1));
        v3_accumulate(sums, i,
                      v3_multiply(backdrop_at(backdrop, out), v3_load(&rays->throughput, i)));
    }
}
