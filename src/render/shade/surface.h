/* The classic model's metal-roughness surface, whose base colour the march paints. */
#pragma once

#include "light/lighting.h"
#include "render/march/cloud.h"
#include "render/shade/rays.h"

typedef struct {
    float metalness;
    float f0; /* the reflectance of the glass, face on */
    float emission;
    float spread, spacing; /* of a mirror ray, in radians; between samples, in radii */
} Surface;

static inline Surface surface_of(const marbler_scene *scene, float spacing) {
    return (Surface){.metalness = (float)scene->surface_metalness,
                     .f0 = (float)square((scene->surface_ior - 1) / (scene->surface_ior + 1)),
                     .emission = (float)scene->volume_emission,
                     .spread = (float)(3 * square(scene->surface_roughness)),
                     .spacing = spacing};
}

/* The colour that a march paints or, in glass, the light that its cloud gives off. */
DECLARE_KERNEL(color_cloud, Span3 *colors, const Cloud *cloud, const Volume *volume, int count);

/* Adds one sample of each pixel's light to the sums. `bumps`, if any, tilt the normals. If
 * `mirrored` is not NULL, the reflection is left out, and its rays are put there for the caller to
 * follow. */
DECLARE_KERNEL(shade, Span3 *sums, Rays *mirrored, const Surface *surface, const Lighting *lighting,
               const Hits *hits, const Span3 *colors, const Span3 *bumps, int count);

/* The same with V itself as the light, and nothing off the ball. */
DECLARE_KERNEL(shade_as_volume, float *sums, const Hits *hits, const Volume *volume, int count);
