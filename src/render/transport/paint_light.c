/* Bakes the light on a marble's paint. */
#include "render/transport/paint_light.h"

#include "base/tasks.h"

/* Shadows are soft, so their cells can be this many samples wide. */
#define SHADOW_SAMPLES 4
enum { MOST_SHADOW_SIDE = 64 };

static marbler_status make_shadow(void *shadow, const void *bytes, const Context *context,
                                  marbler_error *error) {
    const ShadowRecipe *recipe = bytes;
    const int side = recipe->side;
    timer_start(context);
    TRY(voxels_create(shadow, side, side, side, HEIGHT_WORDS, error));
    PARALLEL
    for (int row = 0; row < side; row++)
        RUN_KERNEL(context->isa, cast_shadow_row, shadow, recipe, row);
    for (int layer = 0; layer < side; layer++) voxels_pair_layer(shadow, layer);
    timer_lap(context, TIMER_LIGHT);
    return MARBLER_OK;
}

static Voxels acquire_shadow(Lease *lease, const Marble *marble, Rotation axes) {
    static const AssetKind KIND = {sizeof(Voxels), sizeof(ShadowRecipe), make_shadow,
                                   free_voxels_asset};
    const Interior *interior = &marble->interior;
    ShadowRecipe recipe = {.axes = axes,
                           .side = cube_side(marble->detail, SHADOW_SAMPLES, MOST_SHADOW_SIDE)};
    for (const Shape *shape = interior->shapes; shape < interior->shapes + interior->shape_count;
         shape++) {
        if (shape->kind->intersect && !shape->kind->is_fine)
            recipe.shapes[recipe.shape_count++] = *shape;
    }
    return *(const Voxels *)lease_acquire(lease, &KIND, &recipe, "paint.shade");
}

PaintLight acquire_paint_light(Lease *lease, const Marble *marble, Environment environment) {
    const Interior *interior = &marble->interior;
    PaintLight light = {.to_world = rotation_inverse(marble->to_marble)};
    bool has_any_paint = false;
    for (int i = 0; i < interior->shape_count; i++)
        has_any_paint |= interior->shapes[i].kind->intersect != NULL;
    if (!has_any_paint) return light;

    const KeyLight *key = acquire_key_light(lease, environment.panorama);
    light.irradiance = acquire_prefiltered(lease, environment, 1, 0, WITH_MIPS);
    if (interior->metal_roughness > 0)
        light.glossy = acquire_prefiltered(lease, environment, square(interior->metal_roughness), 0,
                                           WITH_MIPS);
    if (lease->status != MARBLER_OK) return light;

    const Rotation axes = rotation_after(marble->to_marble, rotation_towards(key->direction));
    light.key = axes.z;
    light.to_key = rotation_inverse(axes);
    light.key_light = color_scale(key->direct, environment.brightness / key->direction.y);
    if (interior->has_paint && marble->paint.shade > 0)
        light.shadow = acquire_shadow(lease, marble, axes);
    return light;
}
