/* What the marbles cast on the floor: shadows, caustics and glow. */
#pragma once

#include "light/radiance_map_simd.h"
#include "render/core/bvh_simd.h"
#include "render/transport/floor_sample_simd.h"

/* A smooth step this many of the smaller disc's radii wide is near to the overlap of two discs. */
#define PENUMBRA 2.3F

/* FloorShadow fades out over this share of its patch's area. */
#define PATCH_FADE 0.6F

/* The share of the key light's disc that the marble's disc hides, with all angles in turns. A
 * blurred view of a shadow is much like the shadow of a larger light. `place` is in radii from the
 * marble's centre, and `out` is the length of a tangent from there. */
SIMD vfloat eclipse(const KeyLight *key, vvec3 place, vfloat distance, vfloat out_squared,
                    float spread) {
    const vvec3 towards = v3_splat(key->direction);
    const vfloat behind = -v3_dot(place, towards), squared = distance * distance;
    /* Most of the floor is clear of it: an angle is more than its sine, and less than its tangent.
     */
    const float size = (float)key->radius + spread / 2;
    const vfloat least_apart =
        vselect(vpositive(behind), squared - behind * behind, 2.25F * squared);
    if (!vany(vless(least_apart * out_squared,
                    squared * vsquare(PENUMBRA / 2 * 1.01F * (1 + size * distance)))))
        return vsplat(0);
    const vfloat aside = v3_length(v3_cross(place, towards)), out = vsqrt(out_squared);
    const vfloat apart = vatan2_turns(aside, behind);
    const vfloat ball = vquadrant_turns(vsplat(1), out), light = vsplat(size / (float)(2 * PI));
    const vfloat smaller = vmin(ball, light);
    return vsmooth(0.5F + (vmax(ball, light) - apart) / (PENUMBRA * smaller)) *
           (smaller * smaller) / (light * light);
}

/* What all marbles so far have done to a vector of landings. */
typedef struct {
    vfloat x, z;         /* of the landings, but far off for those that show no floor */
    vfloat ambient, key; /* the shares of the ambient and the key light that are left */
    vvec3 caustic;       /* in multiples of the key light */
    vfloat brightest;    /* of their glows, as the map would have it with no walls */
} Visibility;

SIMD void add_caustic(Visibility *seen, const FloorShadow *cast, vvec3 place, vfloat strength,
                      float spread) {
    const Caustic *caustic = &cast->caustic;
    const vvec3 flat = {place.x, vsplat(1), place.z};
    const vfloat u = v3_dot(flat, v3_splat(caustic->along)),
                 v = v3_dot(flat, v3_splat(caustic->across));
    const vmask is_within = vless(vmax(vabs(u - 0.5F), vabs(v - 0.5F)), vsplat(0.5F));
    if (!vany(is_within)) return;
    const Map *map = spread > 0 ? &cast->blurred_caustic : &caustic->map;
    Cell cell;
    map_find_flat(&cell, map, RADIANCE_WORDS, u, v, first_mip(map));
    seen->caustic = v3_along(
        seen->caustic, v3_multiply(map_read_radiance(map, &cell), v3_color(cast->caustic_gain)),
        vwhere(is_within, strength));
}

SIMD vfloat glow_level(vfloat gone, float reach) {
    const vfloat level = vmax(1 - gone * (1 / reach), vsplat(0));
    return level * level * level;
}

/* The map has one level for all marbles, and knows the walls. Each marble's share of that goes by
 * its own distance and size. */
SIMD void add_glow_color(FloorSample *sample, Visibility *seen, const Floor *floor,
                         const FloorLight *light, const FloorShadow *cast, vfloat squared) {
    const vfloat gone = vselect(vless(squared, vsplat(1)), squared * 0.5F, vsqrt(squared) - 0.5F);
    sample->glow =
        v3_along(sample->glow, v3_color(cast->glow), glow_level(gone, floor->glow_reach));
    seen->brightest = vmax(seen->brightest, glow_level(gone, light->glow_extent / cast->radius));
}

SIMD vfloat patch_room(const BvhNode *patch, const Visibility *seen) {
    return patch->radius * patch->radius - vsquare(seen->x - patch->centre.x) -
           vsquare(seen->z - patch->centre.z);
}

/* A sphere hides height / distance^3 of the ambient. Glass lets that through, except right by the
 * contact. */
SIMD void cast_shadow(FloorSample *sample, Visibility *seen, const Floor *floor,
                      const FloorLight *light, const BvhNode *patch, float spread) {
    const FloorShadow *cast = &light->shadows[patch->primitive];
    const vfloat strength = vsaturate(patch_room(patch, seen) *
                                      (1 / (PATCH_FADE * patch->radius * patch->radius))),
                 shadow = floor->shadow_gain * strength * strength;
    const vvec3 place = {(sample->hit->point.x - cast->centre.x) * (1 / cast->radius),
                         vsplat(-cast->height),
                         (sample->hit->point.z - cast->centre.z) * (1 / cast->radius)};
    const vfloat flat = place.x * place.x + place.z * place.z,
                 squared = flat + cast->height * cast->height, distance = vsqrt(squared),
                 near = 1 / (squared * distance);
    /* Further out, the power would be subnormal, which Intel's CPUs take a hundred cycles over. */
    const vfloat fourth = vsquare(vsquare(vmax(near, vsplat(0.1F)))),
                 contact = fourth * fourth * fourth;
    seen->ambient *= 1 - shadow * cast->height * near * (1 - cast->ambient_leak * (1 - contact));
    seen->key *= 1 - shadow * eclipse(&light->key, place, distance,
                                      flat + (cast->height * cast->height - 1), spread);
    if (cast->caustic.map.words) add_caustic(seen, cast, place, strength, spread);
    if (light->glow_extent > 0 && light->count > 1)
        add_glow_color(sample, seen, floor, light, cast, flat);
}

/* Finds the irradiance from the environment at each sample, and the colour of the glow there. */
SIMD void light_floor_samples(FloorSample *samples, int count, const Floor *floor,
                              const FloorLight *light, float spread) {
    Visibility seen[SPAN / LANES];
    BeamBounds points[SPAN / LANES];
    const bool mixes_glows = light->glow_extent > 0 && light->count > 1;
    for (int i = 0; i < count; i++) {
        const FloorHit *hit = samples[i].hit;
        seen[i] = (Visibility){vselect(vpositive(hit->opacity), hit->point.x, vsplat(1e12F)),
                               hit->point.z,
                               vsplat(1),
                               vsplat(1),
                               v3_grey(vsplat(0)),
                               vsplat(1e-12F)};
        points[i] = (BeamBounds){.origin = {seen[i].x, vsplat(FLOOR_HEIGHT), seen[i].z}};
        samples[i].glow = v3_color(mixes_glows ? (Color){0} : light->shadows->glow);
    }
    BvhTraversal traversal;
    bvh_start(&traversal, light->bvh, points, (unsigned)((1ULL << count) - 1));
    for (const BvhNode *patch = NULL; (patch = bvh_next_leaf(&traversal, CYLINDERS));) {
        FOR_EACH_BIT(i, traversal.touching)
            cast_shadow(&samples[i], &seen[i], floor, light, patch, spread);
    }
    for (int i = 0; i < count; i++) {
        const vvec3 direct = v3_add(seen[i].caustic, v3_grey(seen[i].key));
        samples[i].irradiance = v3_along(v3_multiply(direct, v3_color(light->key.direct)),
                                         v3_color(light->key.ambient), seen[i].ambient);
        if (mixes_glows) samples[i].glow = v3_scale(samples[i].glow, 1 / seen[i].brightest);
    }
}
