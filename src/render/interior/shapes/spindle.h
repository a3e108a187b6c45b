/* A *spindle* is what the core, the bands and the vanes share: an ellipsoid about the y axis,
 * with stripes or vanes that wind round that axis like a helix.
 *
 * The *winding* of a point p is its angle round the axis, in turns, plus a twist by its height:
 *
 *     a(p) = atan2(p.z, p.x) / (2 pi) + 1/2 + winding * p.y
 *
 * A stripe starts, or a vane lies, wherever count * a(p) is a whole number. */
#pragma once

#include "render/interior/interior.h"

BEGIN_RECIPES
/* Colours by channel, so that a kernel can look a vector of them up at once. */
typedef struct {
    float channels[3][MAX_COLORS];
    Color mean;
    int count;
} Palette;

typedef struct {
    int count;            /* of the stripes or the vanes */
    float radius, height; /* the ellipsoid's semi-axes */
    float winding;        /* turns for each radius of height */
    float opacity, glow;
    Palette palette;
    float thickness;               /* as in paint.thickness */
    float wobble, streaks, pontil; /* as in the keys of `handmade`; 0 without it */
    uint32_t seed;                 /* of the noise that makes those three */
} Spindle;
END_RECIPES

/* The keys that a spindle is made from. The core, the bands and the vanes each have their own. */
typedef struct {
    int count;
    double radius, height, twist, opacity, glow;
    const Colors *colors;
} SpindleKeys;

#define SPINDLE_KEYS(params, name, how_many)                                                       \
    ((SpindleKeys){(how_many), (params)->name##_radius, (params)->name##_height,                   \
                   (params)->name##_twist, (params)->name##_opacity, (params)->name##_glow,        \
                   &(params)->name##_colors})

Spindle spindle_of(const MarbleParams *params, SpindleKeys keys);

ShapeBounds spindle_bounds(const void *spindle);
