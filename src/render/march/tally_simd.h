/* Adds a ray's steps up into planes. Every march ends here, however it finds its heights. */
#pragma once

#include "render/march/walk_simd.h"

/* Less light than this is none, or it would dwindle into slow subnormal numbers. */
#define NO_LIGHT 1e-6F

typedef struct {
    vfloat steps; /* in cloud, or past a solid's surface */
    vfloat clear; /* the share of the ray that goes on */
    vfloat weight;
    vvec3 color;
} Tally;

SIMD Tally tally_start(void) { return (Tally){.clear = vsplat(1)}; }

/* Each returns the step's weight in the ray's colour. */
SIMD vfloat add_mist(Tally *tally, const Cloud *cloud, vfloat fill) {
    tally->steps += fill;
    return fill * cloud->per_step;
}

/* The ray stops part of the way through a step, so that the steps do not show. */
SIMD vfloat add_solid(Tally *tally, const Cloud *cloud, vfloat fill) {
    const vfloat gathered = fill * (cloud->solidity * cloud->per_step) + 1e-12F,
                 taken = vmin(tally->clear, gathered);
    tally->steps += 1 - taken / gathered;
    tally->clear -= taken;
    return taken;
}

SIMD vfloat add_absorbing(Tally *tally, vfloat bits) {
    const vfloat absorbed = -tally->clear * vexp2m1(bits), left = tally->clear - absorbed;
    tally->clear = vselect(vless(left, vsplat(NO_LIGHT)), vsplat(0), left);
    return absorbed;
}

/* `level` is that of the inner light, if it is on. */
SIMD void tally_step(Tally *tally, const Cloud *cloud, Style style, Step step, vfloat height,
                     vfloat level) {
    const vfloat fill = fill_of(cloud, height, step.cutoff);
    const vfloat weight = style == STYLE_GLASS   ? add_absorbing(tally, step.bits * fill)
                          : style == STYLE_SOLID ? add_solid(tally, cloud, fill)
                                                 : add_mist(tally, cloud, fill);
    const InnerLight *light = &cloud->light;
    if (light->is_on)
        step.color = v3_multiply(
            step.color, v3_along(v3_grey(vsplat(light->ambient)), v3_color(light->color), level));
    tally->weight += weight;
    tally->color = v3_along(tally->color, step.color, weight);
}

/* Mist and solids take their colour from V, and keep only the mean light, which is the ambient
 * where there is next to no cloud. */
SIMD void tally_end_chord(vfloat planes[MAX_PLANES], Tally tally, const Cloud *cloud, Style style,
                          int chord) {
    const float trace = 0.02F;
    planes[opacity_plane(chord)] =
        style == STYLE_GLASS ? 1 - tally.clear : tally.steps / (float)cloud->steps;
    if (style == STYLE_MIST || style == STYLE_SOLID) {
        tally.color = v3_scale(v3_add(tally.color, v3_grey(vsplat(trace * cloud->light.ambient))),
                               1 / (tally.weight + trace));
    }
    planes[PLANE_COLOR] = tally.color.x;
    planes[PLANE_COLOR + 1] = tally.color.y;
    planes[PLANE_COLOR + 2] = tally.color.z;
}
