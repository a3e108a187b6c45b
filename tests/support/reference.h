/* The model, written plainly in doubles. It shares no code with the library. */
#pragma once

#include "picture.h"

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    int width, height;
    Vector camera;
    double fov;

    Picture height_map, displacement_map;
    int steps;
    double depth, smoothing, displacement, scroll;

    Picture environment;
    double color_a[3], color_b[3];
    double roughness, metalness, ior;
    double density, tint[3];
} Model;

/* The direction of a texel's centre in a latitude-longitude picture. */
Vector texel_direction(Picture map, int x, int y);

/* Bilinear reads of such a picture: at (u, v), where v = 1 is the top, and along a direction. */
double reference_sample(Picture map, double u, double v, int channel);
double reference_along(Picture map, Vector direction, int channel);

/* The displaced height at a point, and how far in cloud that puts the point, from 0 to 1. */
double reference_height(const Model *model, Vector p);
double reference_fill(const Model *model, Vector point, double cutoff);

/* Splits a ray at a surface whose normal faces it, by Snell's and Fresnel's laws. `index_ratio` is
 * the index on the ray's side over the other's. Returns the share that is reflected. */
double reference_split(Vector ray, Vector normal, double index_ratio, Vector *reflected,
                       Vector *bent);

/* The cosine at which a pixel's ray meets the sphere, or -1 if it misses. */
double reference_facing(const Model *model, int x, int y);

/* V at each pixel's centre, and 0 off the sphere. */
Picture reference_volume(const Model *model);

/* The light from a pixel on the sphere, by summing over every texel of the environment. */
void reference_light(const Model *model, int x, int y, double volume, double rgb[3]);

/* The environment along a pixel's ray. */
void reference_scenery(const Model *model, int x, int y, double rgb[3]);

void reference_aces(double rgb[3], double exposure);
double reference_srgb(double light);

/* The colour of a pixel on the sphere in layers mode, and V in solid mode. */
void reference_layers(const Model *model, int x, int y, double rgb[3]);
double reference_solid(const Model *model, int x, int y, double solidity);

/* The light from a pixel of smooth glass, with twenty chords and the model's steps on each. */
void reference_glass(const Model *model, int x, int y, double rgb[3]);
