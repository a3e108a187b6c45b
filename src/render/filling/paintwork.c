#include "render/filling/fillings.h"

#include "base/hash.h"
#include "base/tasks.h"

/* Shadows are soft, so their cells are this many pixels wide. */
#define SHADOW_PIXELS 4
enum { MOST_SHADOW_SIDE = 64 };

/* The lens of the glass makes the paint look up to this much larger. */
#define MAGNIFICATION 2

static Palette palette_of(const Colors *colors) {
    Palette palette = {.count = colors->count};
    for (int i = 0; i < colors->count; i++) {
        for (int c = 0; c < 3; c++) {
            palette.channels[c][i] = colors->colors[i].rgb[c];
            palette.mean.rgb[c] += colors->colors[i].rgb[c] / (float)colors->count;
        }
    }
    return palette;
}

#define SPINDLE_OF(params, name, sheets)                                                           \
    (Spindle) {                                                                                    \
        (sheets), (float)(params)->name##_radius, (float)(params)->name##_height,                  \
            (float)((params)->name##_twist / (params)->name##_height / 2),                         \
            (float)(params)->name##_opacity, (float)(params)->name##_glow,                         \
            palette_of(&(params)->name##_colors)                                                   \
    }

#define SHELL_OF(params, name, image)                                                              \
    (Shell) {                                                                                      \
        (image), SPINDLE_OF(params, name, (params)->name##_stripes), (params)->name##_strands,     \
            (float)(params)->name##_cover, (float)(params)->name##_mottle,                         \
            (float)(params)->name##_relief, (params)->mirror                                       \
    }

static void take_inlay(Paintwork *paint, Lease *lease, const FillingSpec *spec) {
    const Image *image = spec->images->inlay;
    const double aspect = image ? (double)image->width / image->height : 1,
                 size = spec->params->inlay_size;
    paint->inlay = take_inlay_picture(lease, image, spec->params->inlay_image.keyword,
                                      spec->pixel / MAGNIFICATION / 2);
    paint->inlay_width = (float)(size * fmin(aspect, 1));
    paint->inlay_height = (float)(size / fmax(aspect, 1));
    paint->inlay_glow = (float)spec->params->inlay_glow;
}

Paintwork take_paintwork(Lease *lease, const FillingSpec *spec) {
    const MarbleParams *params = spec->params;
    const SceneImages *images = spec->images;
    Paintwork paint = {.wobble = (float)(params->handmade * params->handmade_wobble),
                       .streaks = (float)(params->handmade * params->handmade_streaks),
                       .seed = (uint32_t)(hash_text(params->seed.chars) ^ hash_text("paint"))};
    if (params->core)
        paint.shells[SHELL_CORE] = SHELL_OF(
            params, core, take_round_picture(lease, images->core, spec->pixel, "core.image"));
    if (params->bands)
        paint.shells[SHELL_BANDS] = SHELL_OF(
            params, bands, take_round_picture(lease, images->bands, spec->pixel, "bands.image"));
    if (params->vanes) paint.vanes = SPINDLE_OF(params, vanes, params->vanes_count);
    if (params->inlay) take_inlay(&paint, lease, spec);
    return paint;
}

BEGIN_RECIPES
typedef struct {
    Paintwork paint;
    Rotation axes;
    int64_t side;
} ShadowRecipe;
END_RECIPES

static marbler_status make_shadow(void *shadow, const void *bytes, const Context *context,
                                  marbler_error *error) {
    const ShadowRecipe *recipe = bytes;
    const int side = (int)recipe->side;
    timer_start(context);
    TRY(voxels_create(shadow, side, side, side, HEIGHT_WORDS, error));
    PARALLEL
    for (int row = 0; row < side; row++)
        RUN_KERNEL(context->isa, cast_shadow_row, shadow, &recipe->paint, &recipe->axes, row);
    for (int layer = 0; layer < side; layer++) voxels_pair_layer(shadow, layer);
    timer_lap(context, TIMER_LIGHT);
    return MARBLER_OK;
}

Lighting take_lighting(Lease *lease, const FillingSpec *spec, const Paintwork *paint) {
    static const AssetKind SHADOW = {sizeof(Voxels), sizeof(ShadowRecipe), make_shadow,
                                     free_voxels_asset};
    const MarbleParams *params = spec->params;
    Lighting lighting = {.to_world = rotation_inverse(spec->to_marble),
                         .shade = (float)params->paint_shade,
                         .sheen = (float)params->paint_sheen,
                         .translucency = (float)params->paint_translucency};
    if (!spec->environment.panorama || !(has_paint(paint) || params->flakes)) return lighting;

    const KeyLight *key = take_key_light(lease, spec->environment.panorama);
    lighting.irradiance = take_prefiltered(lease, spec->environment, 1, 0, WITH_MIPS);
    if (params->flakes && params->flakes_finish == FINISH_METAL)
        lighting.flake_light = take_prefiltered(lease, spec->environment,
                                                square(params->flakes_roughness), 0, WITH_MIPS);
    if (lease->status != MARBLER_OK) return lighting;

    const Rotation axes = rotation_after(spec->to_marble, rotation_towards(key->direction));
    lighting.key = axes.z;
    lighting.to_key = rotation_inverse(axes);
    lighting.key_light = color_scale(key->direct, spec->environment.brightness / key->direction.y);
    if (has_paint(paint) && lighting.shade > 0) {
        const ShadowRecipe recipe = {*paint, axes,
                                     cube_side(spec, SHADOW_PIXELS, MOST_SHADOW_SIDE)};
        lighting.shadow = *(const Voxels *)lease_take(lease, &SHADOW, &recipe, "paint.shade");
    }
    return lighting;
}
