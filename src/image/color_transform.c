/* Chooses and applies the conversion from a raster's colours to sRGB. */
#include "image/color_transform.h"

#include "base/color.h"
#include "base/error.h"

static Vec3 vec3_of_samples(ColorSamples color) {
    return (Vec3){color.channels[0], color.channels[1], color.channels[2]};
}

/* ---- Choosing ---- */

/* Many different profiles describe sRGB. They are known by what they do to a grid of colours. */
static bool is_profile_of_srgb(const Profile *profile) {
    enum { STEPS = 5 };
    for (int i = 0; i < STEPS * STEPS * STEPS; i++) {
        const int steps[3] = {i % STEPS, i / STEPS % STEPS, i / STEPS / STEPS};
        ColorSamples own = {0};
        for (int c = 0; c < 3; c++) own.channels[c] = (float)steps[c] / (STEPS - 1);
        ColorSamples seen = own;
        profile_apply(profile, &seen, 1);
        for (int c = 0; c < 3; c++) {
            if (fabs(seen.channels[c] - srgb_to_linear(own.channels[c])) > 0.003) return false;
        }
    }
    return true;
}

/* A profile's primaries without its curve: every curve leaves 0 and 1 as they are. */
static ColorMatrix matrix_of_profile(const Profile *profile) {
    ColorSamples primaries[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    profile_apply(profile, primaries, 3);
    const Vec3 r = vec3_of_samples(primaries[0]), g = vec3_of_samples(primaries[1]),
               b = vec3_of_samples(primaries[2]);
    return (ColorMatrix){{r.x, g.x, b.x}, {r.y, g.y, b.y}, {r.z, g.z, b.z}};
}

static void choose_for_floats(ColorTransform *transform, ColorModel model) {
    if (model != MODEL_RGB) return;
    transform->matrix = transform->profile ? matrix_of_profile(transform->profile)
                                           : color_matrix_of(&transform->space->primaries);
    if (!color_matrix_is_identity(transform->matrix)) transform->method = BY_MATRIX;
}

static void choose_for_integers(ColorTransform *transform, ColorModel model) {
    const ColorSpace *space = transform->space;
    transform->gives_codes = true;
    if (transform->profile) {
        if (model != MODEL_RGB || !is_profile_of_srgb(transform->profile))
            transform->method = BY_PROFILE;
    } else if (model != MODEL_CMYK) {
        if (model == MODEL_RGB) transform->matrix = color_matrix_of(&space->primaries);
        const bool has_srgb_primaries = color_matrix_is_identity(transform->matrix);
        if (has_srgb_primaries) transform->matrix = (ColorMatrix)MATRIX_IDENTITY;
        if (!has_srgb_primaries || space->curve != CURVE_SRGB || space->footroom > 0)
            transform->method = BY_CURVE_AND_MATRIX;
        /* Codes stop at paper white, and these curves go far beyond it. */
        transform->gives_codes = space->curve != CURVE_PQ && space->curve != CURVE_HLG;
    }
}

marbler_status color_transform_create(ColorTransform *transform, const Raster *raster,
                                      bool is_light, marbler_error *error) {
    const ColorModel model = raster->model;
    *transform = (ColorTransform){.method = model == MODEL_CMYK ? MIX_INKS : KEEP_COLORS,
                                  .gives_codes = raster->samples.codes != NULL,
                                  .space = &raster->space,
                                  .matrix = MATRIX_IDENTITY};
    if (model == MODEL_LAB) {
        transform->method = FROM_LAB;
        transform->matrix = color_matrix_of_relative_xyz(raster->space.primaries.white);
    } else if (model == MODEL_XYZ) {
        transform->method = BY_MATRIX;
        transform->matrix = (ColorMatrix)MATRIX_FROM_XYZ;
    } else if (is_light) {
        TRY(profile_open(&transform->profile, raster, error));
        (raster_has_integers(raster) ? choose_for_integers : choose_for_floats)(transform, model);
    }
    return MARBLER_OK;
}

void color_transform_free(ColorTransform *transform) { profile_close(transform->profile); }

/* ---- Applying ---- */

static void mix_inks(ColorSamples *color) {
    for (int c = 0; c < 3; c++)
        color->channels[c] = (1 - color->channels[c]) * (1 - color->channels[3]);
}

static Vec3 lab_of_codes(Vec3 codes) {
    const double span = UINT16_MAX / 256.0;
    return (Vec3){100 * codes.x, span * codes.y - 128, span * codes.z - 128};
}

static Vec3 to_linear_srgb(const ColorTransform *transform, Vec3 color) {
    switch (transform->method) {
    case BY_CURVE_AND_MATRIX:
        return color_matrix_apply(transform->matrix,
                                  color_space_linearize(transform->space, color));
    case BY_MATRIX: return color_matrix_apply(transform->matrix, color);
    case FROM_LAB:
        return color_matrix_apply(transform->matrix, lab_to_relative_xyz(lab_of_codes(color)));
    default: return color; /* the profile has converted it */
    }
}

void color_transform_apply(const ColorTransform *transform, ColorSamples *colors, int count) {
    if (transform->method == KEEP_COLORS) return;
    if (transform->method == MIX_INKS) {
        for (int i = 0; i < count; i++) mix_inks(&colors[i]);
        return;
    }
    if (transform->method == BY_PROFILE) profile_apply(transform->profile, colors, count);
    for (int i = 0; i < count; i++) {
        const Vec3 light = to_linear_srgb(transform, vec3_of_samples(colors[i]));
        const double parts[3] = {light.x, light.y, light.z};
        for (int c = 0; c < 3; c++) {
            colors[i].channels[c] =
                (float)(transform->gives_codes ? linear_to_srgb(greater(parts[c], 0)) : parts[c]);
        }
    }
}
