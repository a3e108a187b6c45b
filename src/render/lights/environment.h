/* The light that comes from far away: a panorama, in the forms that rays and materials read it. */
#pragma once

#include "light/far_lights.h"
#include "light/key_light.h"
#include "render/assets/cache.h"
#include "render/core/rays.h"

typedef struct {
    const Image *panorama; /* NULL in the volume pass, which needs no light */
    double brightness;
} Environment;

typedef enum { WITHOUT_MIPS, WITH_MIPS } Mips;

/* The environment convolved with a GGX lobe, by the lobe's axis. At an `alpha` of 1 the lobe is the
 * cosine, so the map holds irradiance / pi by the normal. `footprint` is the smallest angle that
 * the picture shows. The map is a view of a cached asset, scaled by the brightness. */
Map acquire_prefiltered(Lease *lease, Environment environment, double alpha, double footprint,
                        Mips mips);

/* The environment as the camera sees it directly, out of focus by the angle `blur`. It has mips
 * only if that blur is wider than the footprint. */
Map acquire_scenery(Lease *lease, Environment environment, double footprint, double blur);

/* The panorama's brightest compact light, at a brightness of 1. */
const KeyLight *acquire_key_light(Lease *lease, const Image *panorama);

/* The panorama as FAR_LIGHTS lights, at a brightness of 1. */
const FarLight *acquire_far_lights(Lease *lease, const Image *panorama);

/* Adds what the rays see of their environment. If it has mips, wide rays read the small ones. */
DECLARE_KERNEL(add_environment, Span3 *light, const Rays *rays);
