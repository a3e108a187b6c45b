/* A *flat picture* is a rectangle that shows an image or a text. The inlay and decals are made of
 * them. flat_picture_simd.h reads one. */
#pragma once

#include "render/assets/assets.h"

BEGIN_RECIPES
typedef struct {
    const Map *map;      /* a colour map; NULL if there is nothing to show */
    float width, height; /* in the marble's radii */
    float x, y;          /* of its centre */
    Color tint;          /* multiplies the map's colours */
    float thinnest;      /* the width of its finest line, or 0 if that is not known */
} FlatPicture;
END_RECIPES

typedef struct {
    PictureFiles files;
    int drawing;      /* the built-in drawing to show if there is no image, or NO_DRAWING */
    const Text *text; /* takes the picture's place, unless it is empty */
    Color text_color;
    double size;      /* of its longer side, */
    bool fits_height; /* or of its height */
    Vec3 offset;
    double footprint;  /* the smallest length that the frame shows */
    const char *group; /* of its keys, for errors */
    double outline;    /* the width of a black line round the text's letters, in ems */
} FlatPictureSpec;

enum { NO_DRAWING = -1 };

FlatPicture acquire_flat_picture(Lease *lease, const FlatPictureSpec *spec);
