/* Makes a marble's decals from their keys. */
#include "render/materials/decals.h"

/* Each decal has these keys, under its own name. */
typedef struct {
    const char *group;
    bool is_on, has_back;
    const Text *text;
    AutoColor color;
    double size, turn, patch_size, band_size, outline;
    int fit;
    Vec3 offset;
    const Colors *patch, *band;
} DecalKeys;

#define DECAL_KEYS(params, name, group)                                                            \
    {                                                                                              \
        (group), (params)->name, (params)->name##_back, &(params)->name##_text,                    \
            (params)->name##_color, (params)->name##_size, (params)->name##_turn,                  \
            (params)->name##_patch_size, (params)->name##_band_size, (params)->name##_outline,     \
            (params)->name##_fit, (params)->name##_offset, &(params)->name##_patch,                \
            &(params)->name##_band                                                                 \
    }

/* A patch that fits itself is this much wider than the picture's diagonal. */
#define PATCH_MARGIN 1.12

/* Black on a light patch or band, and otherwise white. */
static Color text_color_of(const DecalKeys *keys) {
    if (!keys->color.is_auto) return keys->color.color;
    const Colors *under = keys->patch->count > 0 ? keys->patch : keys->band;
    const float *rgb = under->colors->rgb,
                luminance = 0.2126F * rgb[0] + 0.7152F * rgb[1] + 0.0722F * rgb[2];
    return under->count > 0 && luminance > 0.3F ? (Color){{0.004F, 0.004F, 0.004F}}
                                                : (Color){{1, 1, 1}};
}

static Decal acquire_decal(Lease *lease, const DecalKeys *keys, PictureFiles files,
                           bool is_mirrored, double footprint) {
    FlatPicture picture = acquire_flat_picture(
        lease, &(FlatPictureSpec){files, NO_DRAWING, keys->text, text_color_of(keys), keys->size,
                                  keys->fit == FIT_HEIGHT, keys->offset, footprint, keys->group,
                                  keys->outline});
    /* A patch is centred on the picture, even if that has nothing to show. */
    picture.x = (float)keys->offset.x, picture.y = (float)keys->offset.y;
    const double fitted =
        PATCH_MARGIN * (picture.map ? length_of(picture.width, picture.height) : keys->size);
    return (Decal){
        rotation_after(rotation_about_y(-radians(keys->turn)), unmirroring(is_mirrored)), picture,
        .patch = {*keys->patch, (float)(keys->patch_size > 0 ? keys->patch_size : fitted) / 2},
        .band = {*keys->band, (float)keys->band_size / 2}, .has_back = keys->has_back};
}

const Decals *acquire_decals(Lease *lease, const MarbleParams *params, const MarbleImages *images,
                             double footprint) {
    static const AssetKind KIND = VALUE_ASSET(Decals);
    if (!params->decal) return NULL;
    const DecalKeys keys[MAX_DECALS] = {DECAL_KEYS(params, decal, "decal"),
                                        DECAL_KEYS(params, decal_1, "decal.1"),
                                        DECAL_KEYS(params, decal_2, "decal.2")};
    Decals decals = {.thinnest = BORDER_WIDTH};
    for (int i = 0; i < MAX_DECALS; i++) {
        if (!keys[i].is_on) continue;
        const Decal decal =
            acquire_decal(lease, &keys[i], images->decals[i], params->mirror, footprint);
        if (decal.picture.map) decals.thinnest = fminf(decals.thinnest, decal.picture.thinnest);
        decals.items[decals.count++] = decal;
    }
    return lease_acquire(lease, &KIND, &decals, "decal");
}
