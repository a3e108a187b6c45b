/* Decals: pictures and text on a marble's surface, under its gloss. Each is projected along the z
 * of its own axes, so it is undistorted when seen from there. decals_simd.h reads them, for the
 * classic material and for the shape that carries them in glass. */
#pragma once

#include "render/assets/flat_picture.h"

BEGIN_RECIPES
/* Concentric areas of flat colour. The first reaches `reach` from the middle, and each further
 * colour draws a thin border round the one before. */
typedef struct {
    Colors colors;
    float reach;
} Zones;

typedef struct {
    Rotation to_decal; /* from the marble's axes */
    FlatPicture picture;
    Zones patch, band; /* round the picture's centre, and on both sides of the equator */
    int has_back, unused;
} Decal;

typedef struct {
    Decal items[MAX_DECALS]; /* from the lowest to the topmost */
    int count;
    float thinnest; /* as in FlatPicture */
} Decals;
END_RECIPES

/* The width of a zone's border, in radii. */
#define BORDER_WIDTH 0.03F

/* NULL if the marble has none. `footprint` is the smallest length that the frame shows on it. */
const Decals *acquire_decals(Lease *lease, const MarbleParams *params, const MarbleImages *images,
                             double footprint);
