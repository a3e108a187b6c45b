/* The seam between a marble's surface and whatever is inside it: hits go in, and a transport
 * comes out. The marble is the unit sphere. */
#pragma once

#include "base/color.h"
#include "base/rotation.h"
#include "render/span.h"
#include "scene/model/scene.h"

/* How an eye sees the marble. It has a film of its own, which faces the marble. Lengths on that are
 * in pixels. */
typedef struct {
    Rotation axes; /* the eye's right, its up, and the way from the centre to it */
    double distance, focal_length;
    double radius;       /* of the outline */
    double shown_radius; /* as far from the centre as the picture goes, within that */
    double spacing;      /* between samples at the centre, in radii */
    Rotation camera;     /* the real camera's axes, in the eye's */
} Silhouette;

/* From an eye whose lens gives the outline a `radius`. */
static inline Silhouette silhouette_framing(Vec3 eye, double radius) {
    const double distance = fmax(vec3_length(eye), MIN_CAMERA_DISTANCE);
    return (Silhouette){rotation_towards(eye),
                        distance,
                        radius * sqrt(square(distance) - 1),
                        radius,
                        radius,
                        1 / radius,
                        NO_ROTATION};
}

/* Where some rays meet the marble. One that misses is moved to the rim, so that every entry is
 * safe to march and shade. */
typedef struct {
    Span3 point;     /* which is also the normal */
    Span3 direction; /* of unit length */
    float sin_incidence[SPAN], cos_incidence[SPAN];
    float coverage[SPAN];  /* the share of the pixel that lies on the marble */
    const Silhouette *eye; /* NULL for rays from another marble */
    union {
        struct {                         /* from an eye */
            float right[SPAN], up[SPAN]; /* which way each leans from its axis */
        };
        struct {
            float spacing[SPAN]; /* as in a silhouette */
            float angle[SPAN];   /* between it and the next ray */
        };
    };
    float strength[SPAN]; /* how much of what it finds gets to the eye; 1, and unset, from an eye */
    int count;
} Hits;

/* What a surface does to the rays that it lets in. */
typedef struct {
    int refracts; /* if not, they go straight on, and the rest is unused */
    float ior;
    Color tint_bits; /* log2 of what is left after one radius of glass */
} Optics;

/* The same, from what one diameter leaves of white. */
static inline Color absorption_bits(Color left) {
    for (int c = 0; c < 3; c++) left.rgb[c] = (float)(log2(fmax(left.rgb[c], 1e-12)) / 2);
    return left;
}

/* A refracted ray is followed this many times across. What is left then leaves with the last. */
enum { CHORDS = 4 };

/* What the inside does to each ray. */
typedef struct {
    Span3 light;                 /* that it gives off or, if rays go straight, its colour */
    float opacity[CHORDS][SPAN]; /* of the whole path to the end of each chord; the first is V */
} Transport;
