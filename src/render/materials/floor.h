/* The floor's material: a Lambert surface under a faint mirror. */
#pragma once

#include "base/rotation.h"
#include "image/tiling.h"

#include <stdbool.h>

/* One coordinate in a picture's map, as a linear function of a point in the world. */
typedef struct {
    float per_x, per_z, at_origin;
} FloorCoordinate;

typedef struct {
    const Tiling *tiling; /* NULL if the floor has one colour */
    FloorCoordinate u, v; /* from the map's top left, in its widths and heights */
    float density;        /* texels to a unit of length */
} FloorPicture;

typedef struct {
    FloorPicture picture;
    Color albedo;     /* the picture's mean, if there is one */
    Color wall_color; /* multiplies the albedo where the absorption map is white */
    float reflection; /* the mirror's reflectance, face on */
    float spread;     /* what its roughness adds to the angle of a mirror ray */
    float fade;       /* a mirror image d radii from its marble is 1 + fade d^2 times as faint */
    bool is_catcher;  /* it then shows only what the marbles cast on it */
} FloorMaterial;

/* The mirror is mostly seen at a low angle, where it is about half as strong again as face on. */
static inline double usual_reflectance(const FloorMaterial *floor) {
    return lesser(1.5 * floor->reflection, 1);
}

/* Centres a picture on the origin, `width` wide, with the scene's -Z at its top. Does nothing if
 * the tiling is NULL or empty. */
void lay_floor_picture(FloorMaterial *material, const Tiling *tiling, double width,
                       Rotation to_scene);
