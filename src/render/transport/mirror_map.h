/* A glass marble's image in a satin floor, traced once for a view and then only read.
 *
 * The floor's roughness blurs the image over many pixels, so a ray for each pixel is wasted. It is
 * ugly too: a wide beam cannot filter a vane's fold or a bubble, and shows several copies of it. A
 * *mirror map* has a few rays across the blur instead, and is smoothed by a Gaussian that stands
 * for a part of the roughness.
 *
 * The map lies on the floor. A point's place in it is the stereographic projection of the point's
 * direction from the marble's centre. Roughness blurs by an angle, so it blurs by about as many
 * texels everywhere. trace.h has the functions that make a map. */
#pragma once

#include "base/color.h"
#include "image/image.h"

typedef struct {
    /* The radiance that a mirror ray finds in the marble, premultiplied by an alpha that is 1 where
     * rays were traced. Empty if the marble has no map. */
    Image image;
    Ball ball;
    double texels_a_lobe; /* across the blur of the floor's roughness */
    double texels_a_unit; /* from the point under the marble to the horizon */
    int left, top;        /* of the image, in texels from the point under the marble */
    float share;          /* of a mirror ray's light that comes from the map, and is not traced */

    /* Multiplies the throughput of mirror rays into the marble, with or without a map, and is
     * divided out again. So an image that fills the picture keeps its faint reflections. */
    float emphasis;
} MirrorMap;

/* Sets `radiance` to what a mirror ray from a point of the floor finds in the marble. Returns the
 * share of the ray for which that stands; the rest must be traced. */
float mirror_map_read(Color *radiance, const MirrorMap *map, float x, float z);
