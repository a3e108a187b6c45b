/* Joins the baked light, which is shared by every frame with the same world, to the maps of the
 * environment that suit this frame's camera. */
#include "render/transport/frame_light.h"

#include "base/tasks.h"
#include "render/transport/bake/bake.h"

/* Widening mirror rays by this share steadies a glint to about 1%. */
#define MOST_GLINT_WIDENING 0.6

static bool has_sun(Lease *lease, Environment environment) {
    const KeyLight *key = acquire_key_light(lease, environment.panorama);
    return key->radius < SUN_RADIUS && color_peak(key->direct) > color_peak(key->ambient) / 20;
}

/* With no flicker to calm, the reflection is one sharp lookup, as in the original effect. A marble
 * that is alone has no baked irradiance, since the environment's own is exact for it. */
static void light_classic(MarbleLight *light, Lease *lease, const Marble *marble,
                          const World *world) {
    const Environment environment = world->environment;
    const double angle = marble->detail.reflection;
    const bool flickers = angle > FLICKERING_ANGLE && has_sun(lease, environment);
    if (flickers)
        light->glint_widening += (float)(MOST_GLINT_WIDENING *
                                         smoothstep(FLICKERING_ANGLE, 2 * FLICKERING_ANGLE, angle));
    light->reflected =
        acquire_prefiltered(lease, environment, marble->surface.alpha, angle,
                            flickers || world->is_defocused ? WITH_MIPS : WITHOUT_MIPS);
    if (!light->irradiance.words)
        light->irradiance = acquire_prefiltered(lease, environment, 1, 0, WITH_MIPS);
}

static void light_glass(MarbleLight *light, Lease *lease, const Marble *marble,
                        const World *world) {
    const Environment environment = world->environment;
    const Surface *surface = &marble->surface;
    const double through = fmin(surface->alpha * spread_through(surface->optics.ior), 1),
                 metal_roughness = marble->interior.metal_roughness;
    light->reflected = acquire_prefiltered(lease, environment, surface->alpha,
                                           marble->detail.reflection, WITH_MIPS);
    light->refracted =
        acquire_prefiltered(lease, environment, through, marble->detail.scenery, WITH_MIPS);
    if (metal_roughness > 0)
        light->glossy =
            acquire_prefiltered(lease, environment, square(metal_roughness), 0, WITH_MIPS);
}

static void light_marble(BakedLight *light, const World *world, int index) {
    const Marble *marble = &world->marbles[index];
    light->marbles[index].glint_widening = 1;
    (marble->surface.optics.refracts ? light_glass : light_classic)(
        &light->marbles[index], &world->leases[index], marble, world);
}

/* A marble that is alone needs baked light only for the paint or the smoke in it. */
static bool needs_bake(const World *world) {
    const Interior *first = &world->marbles->interior;
    return world->count > 1 || world->floor.is_on || has_coarse_paint(first) ||
           first->has_fine_paint || first->scatterer.medium.kind;
}

marbler_status baked_light_create(BakedLight *light, const World *world,
                                  const Accelerator *accelerators, marbler_error *error) {
    *light = (BakedLight){.marbles = calloc((size_t)world->count, sizeof(MarbleLight))};
    if (!light->marbles) return NO_MEMORY(error);
    if (!world->environment.panorama) return MARBLER_OK;
    TRY(floor_glow_create(&light->glow, world, error));
    if (needs_bake(world)) {
        const BakedLight *baked = acquire_bake(world, accelerators, &light->glow);
        TRY(world_check(world, error));
        memcpy(light->marbles, baked->marbles, (size_t)world->count * sizeof(MarbleLight));
        light->proxies = baked->proxies;
        light->floor = baked->floor;
        for (int i = 0; i < light->glow.count; i++)
            floor_glow_set_color(&light->glow, world, i, baked->proxies[i].color);
    }
    /* Most marbles share their maps with the first, so the whole team makes those. */
    light_marble(light, world, 0);
    PARALLEL_IF(world->count > 2)
    for (int i = 1; i < world->count; i++) light_marble(light, world, i);
    return world_check(world, error);
}

void baked_light_free(BakedLight *light) {
    free(light->marbles);
    floor_glow_free(&light->glow);
}
