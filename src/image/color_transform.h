/* Takes a raster's colours to the ones that an Image holds: sRGB's codes, or linear sRGB. It
 * chooses once how to do that, and leaves colours that are already right exactly as they are. */
#pragma once

#include "image/profile.h"

typedef struct {
    enum {
        KEEP_COLORS, /* they are data, or already sRGB */
        MIX_INKS,    /* CMYK with no profile: each ink takes away its share of the light */
        BY_PROFILE,
        BY_CURVE_AND_MATRIX,
        BY_MATRIX, /* for linear light */
        FROM_LAB
    } method;
    bool gives_codes; /* the results suit an Image's codes; if not, its floats */
    const ColorSpace *space;
    ColorMatrix matrix;
    Profile *profile;
} ColorTransform;

/* `is_light` is as in an Image. The raster must outlive the transform. Free the transform even
 * after a failure. */
marbler_status color_transform_create(ColorTransform *transform, const Raster *raster,
                                      bool is_light, marbler_error *error);
void color_transform_free(ColorTransform *transform);

/* Replaces each colour with its red, green and blue. A grey comes in all three channels. */
void color_transform_apply(const ColorTransform *transform, ColorSamples *colors, int count);
