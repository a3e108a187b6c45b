/* Where rays hit a marble's outer surface. Hits are in the marble's own lengths, in which it is the
 * unit sphere about the origin, but along the world's axes. */
#pragma once

#include "base/rotation.h"
#include "render/core/span.h"
#include "scene/model/scene.h"

/* A pinhole at the real camera's position that looks straight at one marble. On its film the marble
 * is a circle, wherever it lies in the real picture, so code that relies on that symmetry works for
 * any marble. Lengths on its film are in pixels. */
typedef struct {
    Rotation axes;   /* its right, its up, and the direction from the marble's centre to it */
    double distance; /* from the marble's centre, in radii */
    double focal_length;
    double radius;       /* of the marble's outline */
    double shown_radius; /* how far from the centre the real picture reaches, up to `radius` */
    double spacing;      /* between samples at the middle of the marble, in radii */
    Rotation camera;     /* the real camera's axes, in this one's */

    /* A lens widens each ray by a cone, whose width at t radii from the camera is
     * lens_width + lens_slope * t, in radii. That is negative past the focus. 0 without a lens. */
    double lens_width, lens_slope;

    /* The share of that cone's width that a beam keeps inside the marble. Flakes and mottled paint
     * lose their colour under a wide filter, so they get a narrower one than the surroundings. */
    double share_inside;
} MarbleCamera;

/* A camera at `eye` whose focal length gives the marble's outline that `radius`. */
static inline MarbleCamera marble_camera_framing(Vec3 eye, double radius) {
    const double distance = fmax(vec3_length(eye), MIN_CAMERA_DISTANCE);
    return (MarbleCamera){.axes = rotation_towards(eye),
                          .distance = distance,
                          .focal_length = radius * sqrt(square(distance) - 1),
                          .radius = radius,
                          .shown_radius = radius,
                          .spacing = 1 / radius,
                          .camera = NO_ROTATION};
}

/* A ray that misses is moved to the rim, so that every entry is safe to shade. */
typedef struct {
    Span3 point;     /* which is also the normal */
    Span3 direction; /* of unit length */
    float sin_incidence[SPAN], cos_incidence[SPAN];
    int count;

    /* The camera that all the rays come from, or NULL if each has an origin of its own. It says
     * which half of the union is in use. */
    const MarbleCamera *eye;
    union {
        float coverage[SPAN]; /* the share of the pixel that lies on the marble */
        struct {
            float spacing[SPAN];    /* between a ray and the next sample's, in radii */
            float angle[SPAN];      /* between the same two rays, in radians */
            float throughput[SPAN]; /* in the strongest channel; rays from an eye have 1 */
        };
    };
} MarbleHits;
