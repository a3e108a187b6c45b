/* Bakes the light of a world. */
#include "render/transport/baked_light.h"

#include "base/tasks.h"
#include "render/transport/in_scattering.h"
#include "render/transport/scatter.h"

/* A key light of less than the first radius is a sun. Its glint on a classic marble flickers if
 * mirror rays lie further apart than the second. Both are in radians. */
#define SUN_RADIUS 0.08
#define FLICKERING_ANGLE 0.015

/* Widening mirror rays by this share steadies a glint to about 1%. */
#define MOST_GLINT_WIDENING 0.6

static bool has_sun(Lease *lease, Environment environment) {
    const KeyLight *key = acquire_key_light(lease, environment.panorama);
    return key->radius < SUN_RADIUS && color_peak(key->direct) > color_peak(key->ambient) / 20;
}

/* With no flicker to calm, the reflection is one sharp lookup, as in the original effect. */
static void light_classic(MarbleLight *light, Lease *lease, const Marble *marble,
                          Environment environment) {
    const double angle = marble->detail.reflection;
    const bool flickers = angle > FLICKERING_ANGLE && has_sun(lease, environment);
    if (flickers)
        light->glint_widening += (float)(MOST_GLINT_WIDENING *
                                         smoothstep(FLICKERING_ANGLE, 2 * FLICKERING_ANGLE, angle));
    light->reflected = acquire_prefiltered(lease, environment, marble->surface.alpha, angle,
                                           flickers ? WITH_MIPS : WITHOUT_MIPS);
    light->irradiance = acquire_prefiltered(lease, environment, 1, 0, WITH_MIPS);
}

static void light_glass(MarbleLight *light, Lease *lease, const Marble *marble,
                        Environment environment) {
    const Surface *surface = &marble->surface;
    const double through = fmin(surface->alpha * spread_through(surface->optics.ior), 1);
    light->reflected = acquire_prefiltered(lease, environment, surface->alpha,
                                           marble->detail.reflection, WITH_MIPS);
    light->refracted =
        acquire_prefiltered(lease, environment, through, marble->detail.scenery, WITH_MIPS);
    light->paint = acquire_paint_light(lease, marble, environment);
    if (marble->interior.scatterer.medium.kind && environment.brightness > 0)
        light->in_scattering = acquire_in_scattering(lease, marble, environment.panorama);
}

static void light_marble(BakedLight *baked, const World *world, int index) {
    const Marble *marble = &world->marbles[index];
    Lease *lease = &world->leases[index];
    MarbleLight *light = &baked->marbles[index];
    *light = (MarbleLight){.glint_widening = 1, .brightness = (float)world->environment.brightness};
    (marble->surface.optics.refracts ? light_glass : light_classic)(light, lease, marble,
                                                                    world->environment);
    if (world->count == 1 && !world->floor.is_on) return;
    const KeyLight *key = acquire_key_light(lease, world->environment.panorama);
    if (lease->status == MARBLER_OK)
        baked->proxies[index] = proxy_of(marble, light, key, &lease->cache->context);
}

marbler_status baked_light_create(BakedLight *light, const World *world, marbler_error *error) {
    *light = (BakedLight){calloc((size_t)world->count, sizeof(MarbleLight)),
                          .proxies = calloc((size_t)world->count, sizeof(Proxy))};
    if (!light->marbles || !light->proxies) return NO_MEMORY(error);
    if (!world->environment.panorama) return MARBLER_OK;
    PARALLEL_IF(world->count > 1)
    for (int i = 0; i < world->count; i++) light_marble(light, world, i);
    TRY(world_check(world, error));
    if (world->floor.is_on) TRY(floor_light_create(&light->floor, world, light->proxies, error));
    return world_check(world, error);
}

void baked_light_free(BakedLight *light) {
    free(light->marbles);
    free(light->proxies);
    floor_light_free(&light->floor);
}
