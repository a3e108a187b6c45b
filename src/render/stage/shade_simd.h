/* What the marbles cast on the floor: shadows, caustics and glow. */
#pragma once

#include "light/radiance_map_simd.h"
#include "render/stage/landing_simd.h"

/* A smooth step this many of the smaller disc's radii wide is near to the overlap of two discs. */
#define PENUMBRA 2.3F

/* Shade fades out over this share of its patch's area. */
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
    vfloat x, z;      /* of the landings, but far off for those that show no floor */
    vfloat sky, sun;  /* the shares of the ambient and the key light that are left */
    vvec3 caustic;    /* in multiples of the key light */
    vfloat brightest; /* of their glows, as the map would have it with no walls */
} Shaded;

SIMD void add_caustic(Shaded *shaded, const Shade *shade, vvec3 place, vfloat strength,
                      float spread) {
    const Caustic *caustic = &shade->caustic;
    const vvec3 flat = {place.x, vsplat(1), place.z};
    const vfloat u = v3_dot(flat, v3_splat(caustic->along)),
                 v = v3_dot(flat, v3_splat(caustic->across));
    const vmask is_within = vless(vmax(vabs(u - 0.5F), vabs(v - 0.5F)), vsplat(0.5F));
    if (!vany(is_within)) return;
    const Map *map = spread > 0 ? &shade->blurred_caustic : &caustic->map;
    Cell cell;
    map_find_flat(&cell, map, RADIANCE_WORDS, u, v, first_mip(map));
    shaded->caustic = v3_along(
        shaded->caustic, v3_multiply(map_read_radiance(map, &cell), v3_color(shade->caustic_gain)),
        vwhere(is_within, strength));
}

SIMD vfloat glow_level(vfloat gone, float reach) {
    const vfloat level = vmax(1 - gone * (1 / reach), vsplat(0));
    return level * level * level;
}

/* The map has one level for all marbles, and knows the walls. Each marble's share of that goes by
 * its own distance and size. */
SIMD void add_glow_color(Landing *landing, Shaded *shaded, const Floor *floor, const Shade *shade,
                         vfloat squared) {
    const vfloat gone = vselect(vless(squared, vsplat(1)), squared * 0.5F, vsqrt(squared) - 0.5F);
    landing->glow =
        v3_along(landing->glow, v3_color(shade->glow), glow_level(gone, floor->glow_reach));
    shaded->brightest =
        vmax(shaded->brightest, glow_level(gone, floor->glow_extent / shade->radius));
}

SIMD vfloat patch_room(const Sphere *patch, const Shaded *shaded) {
    return patch->radius * patch->radius - vsquare(shaded->x - patch->centre.x) -
           vsquare(shaded->z - patch->centre.z);
}

/* A sphere hides height / distance^3 of the sky. Glass lets that through, except right by the
 * contact. */
SIMD void cast_shade(Landing *landing, Shaded *shaded, const Floor *floor, const Sphere *patch,
                     float spread) {
    const Shade *shade = &floor->shades[patch->first];
    const vfloat strength = vsaturate(patch_room(patch, shaded) *
                                      (1 / (PATCH_FADE * patch->radius * patch->radius))),
                 shadow = floor->shadow * strength * strength;
    const vvec3 place = {(landing->place.x - shade->centre.x) * (1 / shade->radius),
                         vsplat(-shade->height),
                         (landing->place.z - shade->centre.z) * (1 / shade->radius)};
    const vfloat flat = place.x * place.x + place.z * place.z,
                 squared = flat + shade->height * shade->height, distance = vsqrt(squared),
                 near = 1 / (squared * distance);
    /* Further out, the power would be subnormal, which Intel's CPUs take a hundred cycles over. */
    const vfloat fourth = vsquare(vsquare(vmax(near, vsplat(0.1F)))),
                 contact = fourth * fourth * fourth;
    shaded->sky *= 1 - shadow * shade->height * near * (1 - shade->leak * (1 - contact));
    shaded->sun *= 1 - shadow * eclipse(&floor->key, place, distance,
                                        flat + (shade->height * shade->height - 1), spread);
    if (shade->caustic.map.words) add_caustic(shaded, shade, place, strength, spread);
    if (floor->glows && floor->count > 1) add_glow_color(landing, shaded, floor, shade, flat);
}

/* The whole span goes down the tree together, with a bit for each vector that is still in it. */
static void cast_shades(Landing *landings, Shaded *shaded, unsigned vectors, const Floor *floor,
                        const Sphere *node, float spread) {
    for (int child = 0; child < node->children; child++) {
        const Sphere *patch = &floor->tree[node->first + child];
        unsigned within = 0;
        FOR_EACH_BIT(i, vectors)
            within |= (unsigned)vany(vpositive(patch_room(patch, &shaded[i]))) << i;
        if (within && patch->children > 0)
            cast_shades(landings, shaded, within, floor, patch, spread);
        if (patch->children > 0) continue;
        FOR_EACH_BIT(i, within) cast_shade(&landings[i], &shaded[i], floor, patch, spread);
    }
}

/* Finds what the environment gives a white floor, and the colour of the glow. */
SIMD void light_landings(Landing *landings, int count, const Floor *floor, float spread) {
    Shaded shaded[SPAN / LANES];
    const bool is_mixed = floor->glows && floor->count > 1;
    for (int i = 0; i < count; i++) {
        shaded[i] =
            (Shaded){vselect(vpositive(landings[i].opacity), landings[i].place.x, vsplat(1e12F)),
                     landings[i].place.z,
                     vsplat(1),
                     vsplat(1),
                     v3_grey(vsplat(0)),
                     vsplat(1e-12F)};
        landings[i].glow = v3_color(is_mixed ? (Color){0} : floor->shades->glow);
    }
    cast_shades(landings, shaded, (unsigned)((1ULL << count) - 1), floor, floor->tree, spread);
    for (int i = 0; i < count; i++) {
        const vvec3 direct = v3_add(shaded[i].caustic, v3_grey(shaded[i].sun));
        landings[i].daylight = v3_along(v3_multiply(direct, v3_color(floor->key.direct)),
                                        v3_color(floor->key.ambient), shaded[i].sky);
        if (is_mixed) landings[i].glow = v3_scale(landings[i].glow, 1 / shaded[i].brightest);
    }
}
