/* A deep shadow map (Lokovic and Veach, 2000) of a marble's paint, from the key light. */
#include "render/transport/paint_light.h"
#include "image/voxels_simd.h"
#include "render/interior/shape_simd.h"

/* A beam this many cells wide blurs the shadows' edges. */
#define BEAM_CELLS 1.6

void KERNEL(cast_shadow_row)(const Voxels *shadow, const ShadowRecipe *recipe, int row) {
    const Rotation *axes = &recipe->axes;
    const int side = shadow->columns;
    const double width = BEAM_CELLS * 2 / side;
    for (int column = 0; column < side; column += LANES) {
        vvec3 start = voxel_centres(column, row, 0, side);
        start.z = vsqrt(vmax(1 - vsquare(start.x) - vsquare(start.y), vsplat(0)));
        const Beam beam = {v3_rotate(axes, start),
                           v3_splat(vec3_scale(axes->z, -1)),
                           {{.origin = v3_splat(vec3_scale(axes->x, width))},
                            {.origin = v3_splat(vec3_scale(axes->y, width))}}};
        SurfaceHits hits;
        surface_hits_start(&hits);
        intersect_paint(&hits, recipe->shapes, recipe->shape_count, COARSE_PAINT,
                        (ShapeQuery){&beam, .length = 2 * start.z});
        for (int layer = 0; layer < side; layer++) {
            const vfloat gone = start.z - voxel_centre(layer, side);
            vfloat transmittance = vsplat(1);
            for (const SurfaceHit *each = hits.items; each < hits.items + hits.count; each++)
                transmittance *=
                    1 - each->alpha * vsaturate((gone - each->distance) * ((float)side / 2));
            vstore_voxels(voxels_layer(shadow, layer) + (ptrdiff_t)row * side + column,
                          transmittance);
        }
    }
}
