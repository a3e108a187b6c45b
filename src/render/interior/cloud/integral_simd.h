/* Adds a ray's steps up into planes. Every march ends here, however it finds its heights. */
#pragma once

#include "render/interior/cloud/steps_simd.h"

typedef struct {
    vfloat steps;                          /* in cloud, or before a solid's surface */
    vfloat transmittance;                  /* the share of the ray that goes on */
    vfloat estimated, first_transmittance; /* see begin_chord() */
    vfloat weight;
    vvec3 color;
} RaySums;

SIMD RaySums sums_start(void) { return (RaySums){.transmittance = vsplat(1)}; }

/* Whether every lane has stopped. */
SIMD bool is_extinguished(const RaySums *sums, Style style) {
    return (style == STYLE_ABSORBING || style == STYLE_SOLID) &&
           !vany(vless(vsplat(0), sums->transmittance));
}

/* A ray that is too faint to march on is taken to lose as much in each chord as in its first. What
 * is left of it moves from `clear` to `spared`. */
SIMD void begin_chord(RaySums *sums, const Cloud *cloud, int chord, vfloat throughput) {
    /* The second chord shows the room's lights large, and the others only as specks. */
    const float least = chord == 1 ? cloud->faint / 5 : cloud->faint;
    if (chord == 1) sums->first_transmittance = sums->transmittance;
    const vfloat faint = vselect(vless(sums->transmittance * throughput, vsplat(least)),
                                 sums->transmittance, vsplat(0));
    sums->estimated = (sums->estimated + faint) * sums->first_transmittance;
    sums->transmittance -= faint;
}

/* Each returns the step's weight in the ray's colour. */
SIMD vfloat add_mist(RaySums *sums, const Cloud *cloud, vfloat fill) {
    sums->steps += fill;
    return fill * (1 / (float)cloud->steps);
}

/* The ray stops part of the way through a step, so that the steps do not show. */
SIMD vfloat add_solid(RaySums *sums, const Cloud *cloud, vfloat fill) {
    const vfloat gathered = fill * (cloud->solidity / (float)cloud->steps) + 1e-12F,
                 taken = vmin(sums->transmittance, gathered);
    sums->steps += taken / gathered;
    sums->transmittance -= taken;
    return taken;
}

/* What a step holds: its fill or, if it absorbs, its opacity. */
SIMD vfloat amount_of(const Cloud *cloud, Style style, vfloat fill, vfloat log2_transmittance,
                      float per_step) {
    if (style != STYLE_ABSORBING) return fill;
    const bool is_thin = cloud->density * per_step * (float)(2 * M_LOG2E) < 0.8F;
    return is_thin ? -vexp2m1_small(log2_transmittance * fill)
                   : -vexp2m1(log2_transmittance * fill);
}

/* `level` is that of the inner light, if it is on. */
SIMD void add_step(RaySums *sums, const Cloud *cloud, Style style, vfloat amount, vvec3 color,
                   vfloat level) {
    const vfloat weight = style == STYLE_ABSORBING ? attenuate(&sums->transmittance, amount)
                          : style == STYLE_SOLID   ? add_solid(sums, cloud, amount)
                                                   : add_mist(sums, cloud, amount);
    if (cloud->light.is_on) color = illuminated(cloud, color, level);
    sums->weight += weight;
    sums->color = v3_along(sums->color, color, weight);
}

/* Mist and solids take their colour from V, and keep only the mean light, which is the ambient
 * where there is next to no cloud. */
SIMD void end_chord(vfloat planes[MAX_PLANES], RaySums sums, const Cloud *cloud, Style style,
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
