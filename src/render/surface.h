/* The classic model's metal-roughness surface, whose base colour the march paints. */
#pragma once

#include "light/lighting.h"
#include "render/hits.h"

typedef struct {
    Color color_a, color_b;
    float metalness;
    float f0; /* the reflectance of the glass, face on */
} Surface;

static inline Surface surface_of(const marbler_scene *scene) {
    return (Surface){.color_a = scene->volume_color_a,
                     .color_b = scene->volume_color_b,
                     .metalness = (float)scene->surface_metalness,
                     .f0 = (float)square((scene->surface_ior - 1) / (scene->surface_ior + 1))};
}

/* Adds one sample of each pixel's light to the sums. */
DECLARE_KERNEL(shade, Span3 *sums, const Surface *surface, const Lighting *lighting,
               const Hits *hits, const float *volume, int count);

/* The same with V itself as the light, and nothing off the ball. */
DECLARE_KERNEL(shade_as_volume, float *sums, const Hits *hits, const float *volume, int count);
