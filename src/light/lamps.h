/* An environment as light transport sees it: a few compact lamps, which cast shadows and caustics,
 * and a smooth rest, which a handful of wide rays can sample with no noise. */
#pragma once

#include "base/color.h"
#include "image/image.h"

/* A far, round light of even radiance. */
typedef struct {
    Vec3 direction; /* towards it, of unit length */
    double radius;  /* in radians */
    Color color;    /* what a white matt surface that faces it shows: its irradiance over pi */
} Lamp;

enum { MAX_FOUND_LAMPS = 4 };

typedef struct {
    Lamp lamps[MAX_FOUND_LAMPS]; /* the brightest first */
    int count;
    Image rest; /* the panorama without them, at a small size */
} SplitPanorama;

/* With `only_above`, what lies under the horizon is all left in the rest, since a floor hides it.
 * Free the rest even after a failure. */
marbler_status panorama_split(SplitPanorama *split, const Image *panorama, bool only_above,
                              marbler_error *error);

/* Draws a lamp into a panorama. It keeps its power however few texels it covers. */
void panorama_add_lamp(Image *panorama, Lamp lamp);

/* What a panorama gives a white floor that nothing shades. */
Color panorama_floor_light(const Image *panorama);

/* The part of a lamp that is above the horizon, as a lamp of its own. */
Lamp lamp_above_horizon(Lamp lamp);
