/* Filtered reads of a flat picture, which lies along the x and y of some axes. */
#pragma once

#include "image/color_map_simd.h"
#include "render/assets/flat_picture.h"
#include "render/core/beam_simd.h"

/* The picture's mean over a footprint round a point. Only their x and y count. It is transparent
 * past its edges, and in the lanes that are not `wanted`. */
SIMD Texel flat_picture_at(const FlatPicture *picture, vvec3 point, const Footprint *footprint,
                           vmask wanted) {
    const vfloat u = (point.x - picture->x) / picture->width,
                 v = (point.y - picture->y) / picture->height,
                 du = change_over(footprint, v3_splat((Vec3){1 / picture->width, 0, 0})),
                 dv = change_over(footprint, v3_splat((Vec3){0, 1 / picture->height, 0}));
    /* The edges are box filtered. du and dv are the footprint's size in u and v. */
    const vfloat inside =
        vwhere(wanted, share_above(0.5F - vabs(u), du) * share_above(0.5F - vabs(v), dv));
    if (!vany(vpositive(inside))) return (Texel){0};

    const Map *map = picture->map;
    const Texel texel =
        map_filter_color(map, (LatLong){0.5F + u, 0.5F - v},
                         vmax(du * (float)map->width, dv * (float)map->height), true);
    return (Texel){v3_multiply(v3_scale(texel.color, inside), v3_color(picture->tint)),
                   texel.alpha * inside};
}
