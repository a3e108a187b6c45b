/* Reads the light on the floor, as irradiance over pi. floor_light.h has the formula. */
#pragma once

#include "light/radiance_map_simd.h"
#include "render/transport/floor_light.h"
#include "render/world/shadow_simd.h"

/* A patch fades out over this share of its disc's area. */
#define PATCH_FADE 0.5F

/* Two of a patch's mips are blended over this share of each octave. Over the rest, one is read
 * alone. */
#define PATCH_MIP_BLEND 0.5F

/* Where a vector of points lies in a patch. */
typedef struct {
    Cell sharper, softer;
    vfloat softness, share;
} PatchLookup;

/* A sphere of radius 1 whose centre is h above a plane fills h / d^3 of the sky at a distance d. */
SIMD void find_in_patch(PatchLookup *lookup, const Map *map, Ball ball, const BvhNode *disc,
                        const ShadowQuery *at) {
    const float per_radius = (float)(1 / ball.radius), height = (float)height_over_floor(ball);
    const vfloat x = (at->point.x - (float)ball.centre.x) * per_radius,
                 z = (at->point.z - (float)ball.centre.z) * per_radius,
                 distance = vsqrt(x * x + z * z + height * height), per_distance = 1 / distance,
                 to_map = 0.5F / (distance + height);
    /* The light may have been baked a moment away, when the marble was a little elsewhere. */
    const vfloat in_disc =
        (vsquare(at->point.x - disc->centre.x) + vsquare(at->point.z - disc->centre.z)) *
        (1 / (disc->radius * disc->radius));
    const float above =
        (float)clamp((ball.centre.y - FLOOR_HEIGHT) / ball.radius, 0, 1); /* less if it has sunk */
    lookup->share =
        vwhere(at->is_wanted, vsmooth((1 - in_disc) * (1 / PATCH_FADE)) * (height * above) *
                                  per_distance * per_distance * per_distance);

    /* Far out, the floor is foreshortened in the map, and a footprint's length is too. */
    const vfloat mip = mip_for(map, at->width * to_map * per_radius * (float)map->width *
                                        vsqrt(height * per_distance));
    const vint sharper = vtruncate(mip);
    const vfloat u = 0.5F + x * to_map, v = 0.5F + z * to_map,
                 softness =
                     vsaturate((mip - vto_float(sharper) - 0.5F) * (1 / PATCH_MIP_BLEND) + 0.5F);
    /* A lane that wants only the softer mip reads that one first. */
    const vmask is_soft = vless(vsplat(0.999F), softness);
    const vint first = sharper + vtruncate(vwhere(is_soft, vsplat(1)));
    lookup->softness = vwhere(vboth(vnot(is_soft), vpositive(lookup->share)), softness);
    map_find_flat(&lookup->sharper, map, RADIANCE_WORDS, u, v, mip_of(map, first));
    if (vany(vpositive(lookup->softness)))
        map_find_flat(&lookup->softer, map, RADIANCE_WORDS, u, v, mip_of(map, sharper + 1));
}

/* Adds one marble's L - S to some `vectors` of points. */
SIMD void add_patch(vvec3 *irradiance, const ShadowQuery *points, unsigned vectors,
                    const FloorPatch *patch, Ball ball, const BvhNode *disc) {
    const Map map = patch->map;
    PatchLookup lookups[SPAN / LANES];
    FOR_EACH_BIT(v, vectors) find_in_patch(&lookups[v], &map, ball, disc, &points[v]);
    FOR_EACH_BIT(v, vectors) {
        const PatchLookup *lookup = &lookups[v];
        vvec3 radiance = map_read_radiance(&map, &lookup->sharper);
        if (vany(vpositive(lookup->softness)))
            radiance = v3_mix(radiance, map_read_radiance(&map, &lookup->softer), lookup->softness);
        irradiance[v] =
            v3_along(irradiance[v], v3_subtract(radiance, v3_color(patch->offset)), lookup->share);
    }
}

/* Sums the light at `count` vectors of points. */
static void sum_floor_light(vvec3 *irradiance, const ShadowQuery *points, int count,
                            const World *world, const FloorLight *light) {
    for (int v = 0; v < count; v++) irradiance[v] = v3_color(light->rest);
    for (const ShadowLamp *lamp = light->lamps; lamp < light->lamps + light->lamp_count; lamp++) {
        vfloat visibility[SPAN / LANES];
        find_lamp_visibility(visibility, points, count, world, lamp, NO_MARBLE,
                             world->floor.shadow_gain);
        for (int v = 0; v < count; v++)
            irradiance[v] = v3_along(irradiance[v], v3_color(lamp->color), visibility[v]);
    }

    BeamBounds bounds[SPAN / LANES];
    for (int v = 0; v < count; v++) {
        bounds[v].origin = points[v].point;
        bounds[v].direction = v3_grey(vsplat(0));
        bounds[v].length = vselect(points[v].is_wanted, vsplat(0), vsplat(-1));
        bounds[v].radius = vsplat(0);
    }
    BvhTraversal traversal;
    bvh_start(&traversal, light->bvh, bounds, (unsigned)((1ULL << count) - 1));
    for (const BvhNode *disc = NULL; (disc = bvh_next_leaf(&traversal, CYLINDERS));)
        add_patch(irradiance, points, traversal.touching, &light->patches[disc->primitive],
                  world->marbles[disc->primitive].ball, disc);
    for (int v = 0; v < count; v++) irradiance[v] = v3_max(irradiance[v], v3_grey(vsplat(0)));
}

SIMD void find_in_level(Cell *cell, const FloorLevels *levels, vfloat x, vfloat z, vint level) {
    const vfloat side = vlook_up16(levels->sides, (vuint)level), middle = side * 0.5F + 0.5F,
                 per_texel = (vfloat)((127 - level) << 23) * (1 / levels->texel);
    find_cell(cell, vmin(vmax(x * per_texel + middle, vsplat(1)), side),
              vlook_up16(levels->tops, (vuint)level) +
                  vmin(vmax(z * per_texel + middle, vsplat(1)), side),
              RADIANCE_WORDS, levels->map.row_words);
}

/* Reads the same light from the levels. Each is sqrt(2) times as wide as the last, and a point
 * takes the finest that holds it and is no finer than its footprint. Past the last, the floor is
 * open. */
SIMD void read_floor_levels(vvec3 *irradiance, const ShadowQuery *points, int count,
                            const FloorLight *light) {
    const FloorLevels *levels = &light->levels;
    const float last = (float)levels->count - 1;
    Cell finer[SPAN / LANES], coarser[SPAN / LANES];
    vfloat blends[SPAN / LANES], fades[SPAN / LANES];
    unsigned blended = 0;
    for (int v = 0; v < count; v++) {
        const vfloat x = points[v].point.x - levels->centre_x,
                     z = points[v].point.z - levels->centre_z;
        const vfloat by_place =
                         2 * vlog2_roughly(vmax(vabs(x), vabs(z)) * (1 / levels->half_width)) +
                         1.1F,
                     by_width = vlog2_roughly(points[v].width * (0.7F / levels->texel));
        /* Two levels are blended only in the outer part of the way from one to the next. */
        const vfloat level = vclamp(vmax(by_place, by_width), 0, last), whole = vfloor(level);
        blends[v] = vwhere(points[v].is_wanted, vsaturate(2 * (level - whole) - 1));
        fades[v] = vsaturate(by_place - last);
        find_in_level(&finer[v], levels, x, z, vtruncate(whole));
        if (!vany(vpositive(blends[v]))) continue;
        find_in_level(&coarser[v], levels, x, z, vtruncate(vmin(whole + 1, vsplat(last))));
        blended |= 1U << v;
    }
    for (int v = 0; v < count; v++) irradiance[v] = map_read_radiance(&levels->map, &finer[v]);
    FOR_EACH_BIT(v, blended)
        irradiance[v] =
            v3_mix(irradiance[v], map_read_radiance(&levels->map, &coarser[v]), blends[v]);
    for (int v = 0; v < count; v++)
        irradiance[v] = v3_mix(irradiance[v], v3_color(light->unshadowed), fades[v]);
}
