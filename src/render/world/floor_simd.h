/* Where rays hit the floor. */
#pragma once

#include "render/core/quality.h"
#include "render/core/rays.h"
#include "render/core/span_simd.h"
#include "render/materials/floor_simd.h"
#include "render/world/floor.h"

/* Chosen by eye: the share of its radius over which the floor fades out. */
#define RIM_SHARE (1 / 1.3F)

/* A rough surface spreads a ray into a fan, which blurs the horizon. The horizon is soft enough
 * already for a spread under the first of these, in radians. A fan is the second many spreads wide.
 */
#define LEAST_SPREAD 0.04F
#define FAN_WIDTH 1.6F

/* A ball's mirror and its lens both bring a beam to a waist near its surface. The beam is as wide
 * there as it would be after this many radii from a point. */
#define WAIST 0.4F

/* A vector of rays on the floor. */
typedef struct {
    int start; /* of the vector, in its span */
    vvec3 point;
    vfloat slope;   /* the sine of the angle at which a ray comes down */
    vfloat width;   /* of a ray's footprint there: the geometric mean of its two axes */
    vfloat opacity; /* which falls to 0 at the rim, and is 0 for a ray that misses */
} FloorHit;

SIMD vfloat distance_down(vfloat height, vfloat slope) {
    return vclamp(height / vmax(slope, vsplat(1e-9F)), 0, 1e4F);
}

SIMD vfloat opacity_at(const Floor *floor, vvec3 point) {
    const vfloat from_centre = vhypot(point.x, point.z);
    return vsquare(vsmooth((1 - from_centre * (1 / floor->radius)) * (1 / RIM_SHARE)));
}

SIMD float spread_of(const Rays *rays) { return rays->spread > LEAST_SPREAD ? rays->spread : 0; }

/* A point that rounding has put just under the floor still counts as above it. */
SIMD vfloat height_above_floor(vvec3 point) { return point.y + (float)(1e-5 - FLOOR_HEIGHT); }

/* The mean opacity under a fan of rays, one above another. */
SIMD vfloat blurred_opacity(const Floor *floor, vvec3 origin, vvec3 ray, float spread) {
    enum { FAN = 6 };
    vfloat sum = vsplat(0);
    for (int i = 0; i < FAN; i++) {
        const vfloat slope = spread * FAN_WIDTH * (((float)i + 0.5F) / FAN - 0.5F) - ray.y;
        sum += opacity_at(floor,
                          v3_along(origin, ray, distance_down(height_above_floor(origin), slope)));
    }
    return sum * (1.0F / FAN);
}

/* 1 for a ray that heads for the floor's plane, and 0 for one that does not or is too weak. */
SIMD vfloat share_descending(const Rays *rays, int i, const FloorQuality *quality) {
    const vfloat lowest = vload(rays->direction.y + i) - spread_of(rays) * (FAN_WIDTH / 2);
    return vwhere(
        vless(vmax(lowest, -height_above_floor(v3_load(&rays->origin, i))), vsplat(0)),
        vsaturate(v3_peak(v3_load(&rays->throughput, i)) * (2 / quality->skip_below) - 1));
}

/* The hit on the floor's plane, without its opacity. */
SIMD FloorHit plane_hit(const Rays *rays, int i, const FloorQuality *quality) {
    const vvec3 origin = v3_load(&rays->origin, i), ray = v3_load(&rays->direction, i);
    const float spread = spread_of(rays);
    /* Of a spread ray that is nearly level, only the lower part comes down. */
    const vfloat slope =
                     vmax(spread > 0 ? (vsqrt(ray.y * ray.y + spread * spread / 4) - ray.y) * 0.5F
                                     : -ray.y,
                          vsplat(1e-9F)),
                 distance = distance_down(height_above_floor(origin), slope);
    const vfloat weakness =
        vsaturate(1 - v3_peak(v3_load(&rays->throughput, i)) * (1 / quality->blur_below));
    return (FloorHit){i, v3_along(origin, (vvec3){ray.x, -slope, ray.z}, distance), slope,
                      .width = (vload(rays->footprint + i) + rays->spread) *
                                   vhypot(distance, vsplat(WAIST * rays->source_radius)) /
                                   vsqrt(slope) +
                               rays->source_radius * weakness};
}

/* The floor's albedo as each ray of a hit sees it. */
SIMD vvec3 albedo_at(const Floor *floor, const FloorHit *hit, const Rays *rays,
                     const FloorQuality *quality) {
    const vvec3 ray = v3_load(&rays->direction, hit->start);
    const vfloat squash = vsqrt(vmin(hit->slope, vsplat(1)));
    const FloorFootprint footprint = {hit->point.x, hit->point.z,        ray.x,
                                      ray.z,        hit->width * squash, hit->width / squash};
    return floor_albedo(&floor->material, &footprint,
                        hit->opacity * v3_peak(v3_load(&rays->throughput, hit->start)), quality);
}

/* Lists the vectors of rays in which some ray hits the floor, and returns how many there are. */
SIMD int intersect_floor(FloorHit hits[SPAN / LANES], const Floor *floor, const Rays *rays,
                         const FloorQuality *quality) {
    const float spread = spread_of(rays);
    unsigned descending = 0;
    int count = 0;
    for (int i = 0; i < rays->count; i += LANES)
        descending |= (unsigned)vany(vpositive(share_descending(rays, i, quality))) << i / LANES;
    FOR_EACH_BIT(v, descending) {
        const int i = v * LANES;
        FloorHit *hit = &hits[count];
        *hit = plane_hit(rays, i, quality);
        hit->opacity = share_descending(rays, i, quality) *
                       (spread > 0 ? blurred_opacity(floor, v3_load(&rays->origin, i),
                                                     v3_load(&rays->direction, i), spread)
                                   : opacity_at(floor, hit->point));
        count += vany(vpositive(hit->opacity));
    }
    return count;
}
