/* All the light that falls on a world, split for transport: the environment's own lamps, the lamps
 * that the scene places, and the smooth rest of the environment. */
#pragma once

#include "base/rotation.h"
#include "light/lamps.h"
#include "render/lights/environment.h"
#include "scene/model/lights.h"

enum { MAX_LAMPS_OF_WORLD = MAX_FOUND_LAMPS + MAX_LIGHTS };

/* Where a world's light comes from, in the world's axes. */
typedef struct {
    Environment environment; /* without the placed lamps */
    Lamp placed[MAX_LIGHTS];
    int placed_count;
    bool has_horizon; /* whether a floor hides the lamps that are under it */
} LightSources;

LightSources light_sources_of(const WorldParams *params, const Image *panorama, Rotation to_world);

/* The environment with the placed lamps drawn into it, which is what rays and reflections see. */
Environment acquire_visible_environment(Lease *lease, const LightSources *sources);

/* A lamp in the form that shadow rays take. */
typedef struct {
    Float3 direction;
    float turns, slope; /* its radius in turns, and as a tangent */
    Color color;
} ShadowLamp;

static inline ShadowLamp shadow_lamp_of(const Lamp *lamp) {
    return (ShadowLamp){float3_of(lamp->direction), (float)(lamp->radius / (2 * PI)),
                        (float)tan(lamp->radius), lamp->color};
}

typedef struct {
    Lamp lamps[MAX_LAMPS_OF_WORLD]; /* the found ones, brightest first, and then the placed ones */
    int count, found_count;
    Map rest;         /* with mips */
    Color floor_rest; /* what the rest gives a white floor */
} Lighting;

Lighting acquire_lighting(Lease *lease, const LightSources *sources);
