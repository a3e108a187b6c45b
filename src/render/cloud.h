/* The volume inside the ball, and the direct march through it. */
#pragma once

#include "image/map.h"
#include "render/hits.h"

typedef struct {
    Map height, displacement;
    int steps;
    float per_step; /* 1 / steps */
    float depth;
    float sharpness; /* 1 / smoothing */
    float strength;  /* of the displacement */
} Cloud;

/* Takes the march's settings from the scene. The two maps are made apart, so they can load at once.
 */
Cloud cloud_of(const marbler_scene *scene);
marbler_status cloud_make_height(Cloud *cloud, const marbler_scene *scene, Isa isa,
                                 marbler_error *error);
marbler_status cloud_make_displacement(Cloud *cloud, const marbler_scene *scene, Isa isa,
                                       marbler_error *error);
void cloud_free(Cloud *cloud);

/* Step i lies i / N of the way along the ray, and is in cloud where the height is above 1 - i / N.
 */
static inline float step_distance(const Cloud *cloud, int step) {
    return cloud->depth * cloud->per_step * (float)step;
}

static inline float step_cutoff(const Cloud *cloud, int step) {
    return 1 - cloud->per_step * (float)step;
}

/* Marches every step for V, the share of the steps that are in cloud. It does so for the rays whose
 * sine of incidence is below `most_sine`, and leaves the others' V alone. */
DECLARE_KERNEL(march_directly, float *volume, const Cloud *cloud, float scroll, const Hits *hits,
               int count, float most_sine);
