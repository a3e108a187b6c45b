/* The colour that a marble's decals give a point of its surface. */
#pragma once

#include "render/assets/flat_picture_simd.h"
#include "render/materials/decals.h"

/* Porter and Duff's "over". */
SIMD Texel texel_over(Texel top, Texel under) {
    const vfloat left = 1 - top.alpha;
    return (Texel){v3_along(top.color, under.color, left), top.alpha + under.alpha * left};
}

/* `distance` is the point's from the zones' middle, and changes by `change` over the footprint. */
SIMD Texel zones_at(const Zones *zones, vfloat distance, vfloat change) {
    Texel sum = {0};
    for (int i = 0; i < zones->colors.count; i++) {
        const vfloat within =
            share_above(zones->reach + BORDER_WIDTH * (float)i - distance, change);
        sum = (Texel){v3_along(sum.color, v3_color(zones->colors.colors[i]), within - sum.alpha),
                      within};
    }
    return sum;
}

SIMD Texel decal_at(const Decal *decal, vvec3 point, Footprint footprint) {
    point = v3_rotate(&decal->to_decal, point);
    for (int i = 0; i < 2; i++)
        footprint.sides[i] = v3_rotate(&decal->to_decal, footprint.sides[i]);
    const Texel band =
        zones_at(&decal->band, vabs(point.y), change_over(&footprint, v3_splat((Vec3){0, 1, 0})));
    /* The copy on the far side is turned half way round, so that it too reads from outside. */
    const vfloat shown =
        decal->has_back ? vsplat(1)
                        : share_above(point.z, change_over(&footprint, v3_splat((Vec3){0, 0, 1})));
    if (!vany(vpositive(shown))) return band;
    if (decal->has_back) point.x = vflip_sign(point.x, (vuint)point.z);

    const FlatPicture *picture = &decal->picture;
    const vvec3 from_centre = {point.x - picture->x, point.y - picture->y, vsplat(0)};
    vvec3 outward = v3_normalize(from_centre);
    if (decal->has_back) outward.x = vflip_sign(outward.x, (vuint)point.z);
    Texel front = zones_at(&decal->patch, v3_length(from_centre), change_over(&footprint, outward));
    if (picture->map)
        front = texel_over(flat_picture_at(picture, point, &footprint, vpositive(shown)), front);
    return texel_over((Texel){v3_scale(front.color, shown), front.alpha * shown}, band);
}

/* The point and its footprint are in the marble's axes. */
SIMD Texel decals_at(const Decals *decals, vvec3 point, const Footprint *footprint) {
    Texel sum = {0};
    for (int i = 0; i < decals->count; i++)
        sum = texel_over(decal_at(&decals->items[i], point, *footprint), sum);
    return sum;
}
