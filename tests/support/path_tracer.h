/* A plain path tracer (Kajiya, 1986): the picture that Marbler's light should match. It works in
 * doubles, draws seeded random numbers, and shares no code with the library.
 *
 * It knows a Lambert floor that fades out, smooth glass with a tint, a liquid, a core and vanes,
 * smooth classic marbles of one colour, a sky with round lamps, and a thin lens. Members have the
 * names and the meanings of the keys in docs/keys.md. */
#pragma once

#include "reference.h"

/* Linear red, green and blue, as x, y and z. */
typedef Vector Rgb;

enum { MOST_PAINTS = 4, MOST_BALLS = 8, MOST_LAMPS = 4 };

/* A core or a set of vanes. There is none if the count is 0. */
typedef struct {
    int count; /* of stripes or vanes */
    double radius, height, twist;
    double cover; /* of a core */
    double opacity;
    int color_count;
    Rgb colors[MOST_PAINTS];
} Paintwork;

typedef struct {
    Vector position;
    double radius, tilt;
    double ior;

    bool is_classic;
    Rgb color; /* a classic marble's base colour, or the tint of glass */
    double metalness;

    Paintwork core, vanes;
    double stain;
    double liquid_level; /* 0 is no liquid */
    Rgb liquid_color;
} TracedBall;

typedef struct {
    Vector from;
    double size; /* in degrees across */
    Rgb color;   /* what a white matt surface that faces it shows */
} TracedLamp;

/* The lists end at the first ball with no radius and the first lamp with no size. */
typedef struct {
    Vector camera, target;
    double fov, aperture, focus;

    Picture sky; /* latitude-longitude */
    TracedLamp lamps[MOST_LAMPS + 1];
    Rgb floor_color;
    double floor_radius;
    TracedBall balls[MOST_BALLS + 1];
} TracedScene;

/* The radiance of all the lamps together, towards a unit direction. */
Rgb lamps_along(const TracedScene *scene, Vector direction);

/* The mean radiance over each pixel, from so many paths. It draws on the harness's random numbers.
 */
Picture trace_scene(const TracedScene *scene, int width, int height, int paths);
