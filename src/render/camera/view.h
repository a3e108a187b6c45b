/* A pinhole camera at one instant. A lens is a set of them. */
#pragma once

#include "base/isa.h"
#include "base/rotation.h"
#include "image/extent.h"
#include "render/core/span.h"
#include "scene/model/scene.h"

typedef struct {
    Vec3 position;
    Rotation axes; /* its right, its up and its back */
} Camera;

typedef struct {
    Size size;
    double focal_length;       /* in pixels */
    double centre_x, centre_y; /* where its axis meets the film, from the top left corner */
    Vec3 position;
    Rotation axes;
    double footprint; /* the angle between samples on its axis */

    /* Through a lens, each ray is also a cone that starts `lens_width` wide and closes at a depth
     * of 1 / `vergence`. A true pinhole has 0 for both. */
    double lens_width, vergence;
    double share_inside; /* as in a MarbleCamera */
} View;

View view_of(const WorldParams *params, Camera camera);

/* The same, with pixels `factor` times as wide and one sample in each. */
View view_coarser(const View *view, int factor);

static inline Box view_box(const View *view) {
    return (Box){{0, view->size.width}, {0, view->size.height}};
}

/* Casts a ray through each pixel. Directions are given in a space in which the camera has
 * those `axes`. */
DECLARE_KERNEL(cast_rays, Span3 *directions, const View *view, const Rotation *axes,
               const Pixels *pixels, Subpixel offset);

/* ---- Where a ball is in the picture ---- */

/* A round patch of the sky, in the camera's axes. */
typedef struct {
    Vec3 axis;
    double angle; /* its radius. It is empty at 0 or less */
} Disc;

Disc disc_of(const View *view, Ball ball);

/* By that many pixels or more all round. A negative count shrinks it. */
Disc disc_grown(const View *view, Disc disc, double pixels);

/* The pixels whose centres are in it: of one row, and of all. They may lie up to a span past the
 * picture's edges. */
Extent disc_row(const View *view, Disc disc, int y);
Box disc_box(const View *view, Disc disc);
