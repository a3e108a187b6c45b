/* ICC profiles, which Little CMS follows to linear sRGB with the relative colorimetric intent. */
#pragma once

#include "image/raster.h"

/* One pixel's colour channels, each from 0 to 1 if it was an integer. Only CMYK has a fourth. */
typedef struct {
    float channels[4];
} ColorSamples;

typedef struct Profile Profile;

/* Opens a raster's profile. The result is NULL if it has none, or one for another colour model:
 * browsers pass over such a profile too. Close it even after a failure. */
marbler_status profile_open(Profile **profile, const Raster *raster, marbler_error *error);
void profile_close(Profile *profile);

/* Replaces each colour with linear sRGB. Threads may share a profile. */
void profile_apply(const Profile *profile, ColorSamples *colors, int count);
