/* Adds a ray's steps up, front to back, into the planes that cloud.h lists. The direct march and
 * the spoke march both use it, however they find their heights. */
#pragma once

#include "render/interior/cloud/steps_simd.h"

typedef struct {
    vfloat steps;               /* the steps spent in cloud, or in front of a solid's surface */
    vfloat transmittance;       /* the share of the ray that goes on */
    vfloat estimated;           /* the transmittance of a ray that is no longer marched */
    vfloat first_transmittance; /* of the first chord alone */
    vfloat weight;              /* the sum of the steps' weights in `color` */
    vvec3 color;
} RaySums;

SIMD RaySums sums_start(void) { return (RaySums){.transmittance = vsplat(1)}; }

/* Whether the cloud has stopped the ray in every lane. */
SIMD bool is_extinguished(const RaySums *sums, CloudStyle style) {
    return (style == STYLE_ABSORBING || style == STYLE_SOLID) &&
           !vany(vless(vsplat(0), sums->transmittance));
}

/* Starts a chord after the first. A ray that is too faint to march is assumed to lose the same
 * share in each chord as in its first, and what is left of it moves from `transmittance` to
 * `estimated`. */
SIMD void begin_chord(RaySums *sums, const Cloud *cloud, int chord, vfloat throughput) {
    /* The second chord shows the room's lights large, and later ones show only specks, so the
     * second is marched down to a lower throughput. */
    const float least = chord == 1 ? cloud->estimate_below / 5 : cloud->estimate_below;
    if (chord == 1) sums->first_transmittance = sums->transmittance;
    const vfloat faint = vselect(vless(sums->transmittance * throughput, vsplat(least)),
                                 sums->transmittance, vsplat(0));
    sums->estimated = (sums->estimated + faint) * sums->first_transmittance;
    sums->transmittance -= faint;
}

/* Adds a step of mist or layers, and returns the step's weight in the ray's colour. */
SIMD vfloat add_mist(RaySums *sums, const Cloud *cloud, vfloat fill) {
    sums->steps += fill;
    return fill * (1 / (float)cloud->steps);
}

/* The same for a solid. The ray may stop part of the way through a step, so steps do not show. */
SIMD vfloat add_solid(RaySums *sums, const Cloud *cloud, vfloat fill) {
    const vfloat gathered = fill * (cloud->solidity / (float)cloud->steps) + 1e-12F,
                 taken = vmin(sums->transmittance, gathered);
    sums->steps += taken / gathered;
    sums->transmittance -= taken;
    return taken;
}

/* A step's fill or, in glass, its opacity. `per_step` is one step's share of the chord. Thin
 * steps take a cheaper exponential. */
SIMD vfloat amount_of(const Cloud *cloud, CloudStyle style, vfloat fill, vfloat log2_transmittance,
                      float per_step) {
    if (style != STYLE_ABSORBING) return fill;
    const bool is_thin = cloud->density * per_step * (float)(2 * M_LOG2E) < 0.8F;
    return is_thin ? -vexp2m1_small(log2_transmittance * fill)
                   : -vexp2m1(log2_transmittance * fill);
}

/* Adds one step. `amount` is from amount_of(), and `level` is the inner light's, if that is on. */
SIMD void add_step(RaySums *sums, const Cloud *cloud, CloudStyle style, vfloat amount, vvec3 color,
                   vfloat level) {
    const vfloat weight = style == STYLE_ABSORBING ? attenuate(&sums->transmittance, amount)
                          : style == STYLE_SOLID   ? add_solid(sums, cloud, amount)
                                                   : add_mist(sums, cloud, amount);
    if (cloud->light.is_on) color = illuminated(cloud, color, level);
    sums->weight += weight;
    sums->color = v3_along(sums->color, color, weight);
}

/* Writes the planes for the path so far. Mist and solids take their colour from V later, so
 * their COLOR is only the mean light on the cloud. A `trace` of ambient light keeps that mean
 * defined where there is almost no cloud. */
SIMD void end_chord(vfloat planes[MAX_PLANES], RaySums sums, const Cloud *cloud, CloudStyle style,
                    int chord) {
    const float trace = cloud->has_picture ? 1e-6F : 0.02F;
    const vfloat share = sums.steps / (float)cloud->steps;
    planes[opacity_plane(chord)] = style == STYLE_ABSORBING
                                       ? 1 - sums.transmittance - sums.estimated
                                   : style == STYLE_SOLID ? 1 - share
                                                          : share;
    if (style == STYLE_MIST || style == STYLE_SOLID) {
        sums.color = v3_scale(v3_add(sums.color, v3_grey(vsplat(trace * cloud->light.ambient))),
                              1 / (sums.weight + trace));
    }
    planes[PLANE_COLOR] = sums.color.x;
    planes[PLANE_COLOR + 1] = sums.color.y;
    planes[PLANE_COLOR + 2] = sums.color.z;
}
