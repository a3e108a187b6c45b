/* The volume inside the ball, and the direct march through it. */
#pragma once

#include "image/map.h"
#include "render/hits.h"

typedef struct {
    Map height, displacement;
    int steps;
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

/* How far through the march a step is, from 0. It counts where the height is above 1 minus this. */
static inline float step_progress(const Cloud *cloud, int step) {
    return (float)step / (float)cloud->steps;
}

/* Marches every step of every ray, for V: the share of the steps that are in cloud. */
DECLARE_KERNEL(march_directly, float *volume, const Cloud *cloud, float scroll, const Hits *hits,
               int count);
