/* Adds floor.glow, and the flat pattern of the walls, to hits on the floor. Both are baked into
 * one mipmap (floor_glow.h), which is read with trilinear filtering. */
#pragma once

#include "render/core/bvh_simd.h"
#include "render/transport/floor_sample_simd.h"

/* The level of a glow that has spread some `distance` with no walls in its way. It falls from 1
 * to 0 at `reach`, as a cubic. */
SIMD vfloat glow_level(vfloat distance, float reach) {
    const vfloat level = vmax(1 - distance * (1 / reach), vsplat(0));
    return level * level * level;
}

/* Finds the glow's colour among several marbles. The map knows the walls, but holds only one
 * level: that of the brightest glow. So the marbles' colours are summed as if there were no
 * walls, and divided by the level that the map would then hold. */
static void mix_glow_colors(FloorSample *samples, int count, const World *world,
                            const FloorGlow *glow) {
    BeamBounds points[SPAN / LANES];
    vfloat brightest[SPAN / LANES];
    for (int v = 0; v < count; v++) {
        points[v] = (BeamBounds){.origin = samples[v].hit->point};
        brightest[v] = vsplat(1e-12F);
        samples[v].glow = v3_grey(vsplat(0));
    }
    BvhTraversal traversal;
    bvh_start(&traversal, glow->bvh, points, (unsigned)((1ULL << count) - 1));
    for (const BvhNode *disc = NULL; (disc = bvh_next_leaf(&traversal, CYLINDERS));) {
        const float radius = (float)world->marbles[disc->primitive].ball.radius;
        FOR_EACH_BIT(v, traversal.touching) {
            const vfloat radial = vhypot(points[v].origin.x - disc->centre.x,
                                         points[v].origin.z - disc->centre.z) /
                                  radius,
                         distance = vselect(vless(radial, vsplat(1)), radial * radial * 0.5F,
                                            radial - 0.5F);
            samples[v].glow = v3_along(samples[v].glow, v3_color(glow->colors[disc->primitive]),
                                       glow_level(distance, world->floor.glow_reach));
            brightest[v] = vmax(brightest[v], glow_level(distance, glow->extent / radius));
        }
    }
    for (int v = 0; v < count; v++) samples[v].glow = v3_scale(samples[v].glow, 1 / brightest[v]);
}

/* Adds the glow to each sample's light, and tints it by the walls' pattern. */
static void add_glow(FloorSample *samples, int count, const World *world, const FloorGlow *glow) {
    const Floor *floor = &world->floor;
    const Map *map = &glow->maps.levels;
    if (glow->count > 1) mix_glow_colors(samples, count, world, glow);
    Cell sharper[SPAN / LANES], softer[SPAN / LANES];
    vvec3 texels[SPAN / LANES];
    unsigned blended = 0;
    for (FloorSample *each = samples; each < samples + count; each++) {
        if (glow->count <= 1) each->glow = v3_color(glow->count ? *glow->colors : (Color){0});
        each->map_point = v3_rotate(&world->to_scene, each->hit->point);
        each->mip = mip_for(map, each->hit->width * ((float)map->width / 2 / floor->radius));
    }
    for (int v = 0; v < count; v++) {
        find_glow(&sharper[v], map, floor, samples[v].map_point,
                  mip_of(map, vtruncate(samples[v].mip)));
        map_prefetch(map, &sharper[v], 4);
        blended |= (unsigned)vany(vpositive(vfract(samples[v].mip))) << v;
    }
    FOR_EACH_BIT(v, blended)
        find_glow(&softer[v], map, floor, samples[v].map_point,
                  mip_of(map, vtruncate(samples[v].mip) + 1));
    for (int v = 0; v < count; v++) texels[v] = map_read_vector(map, &sharper[v]);
    FOR_EACH_BIT(v, blended)
        texels[v] = v3_mix(texels[v], map_read_vector(map, &softer[v]), vfract(samples[v].mip));
    for (int v = 0; v < count; v++) {
        const vvec3 texel = v3_scale(texels[v], vsplat(map->unit));
        samples[v].radiance =
            v3_multiply(v3_along(samples[v].irradiance, samples[v].glow, texel.x),
                        v3_mix(v3_grey(vsplat(1)), v3_color(floor->material.wall_color), texel.y));
    }
}
