/* Curves from light to colours that a display can show. All take and give linear sRGB. */
#pragma once

#include "base/maths_simd.h"
#include "scene/model/scene.h"

/* three.js divides the exposure by this before ACES. */
#define ACES_WHITE 0.6F

SIMD vfloat weighted(vvec3 color, float red, float green, float blue) {
    return color.x * red + color.y * green + color.z * blue;
}

SIMD vfloat aces_curve(vfloat v) {
    return (v * (v + 0.0245786F) - 0.000090537F) / (v * (0.983729F * v + 0.432951F) + 0.238081F);
}

/* Stephen Hill's fit of the ACES reference and output transforms, from MJP's BakingLab. */
SIMD vvec3 aces(vvec3 light) {
    const vvec3 toned = {aces_curve(weighted(light, 0.59719F, 0.35458F, 0.04823F)),
                         aces_curve(weighted(light, 0.07600F, 0.90834F, 0.01566F)),
                         aces_curve(weighted(light, 0.02840F, 0.13383F, 0.83777F))};
    return (vvec3){weighted(toned, 1.60475F, -0.53108F, -0.07367F),
                   weighted(toned, -0.10208F, 1.10813F, -0.00605F),
                   weighted(toned, -0.00327F, -0.07276F, 1.07602F)};
}

/* Khronos PBR Neutral. It takes off the 4% that a dielectric reflects, leaves the rest alone up to
 * a knee, and past that squeezes the peak and lets the colour pale. */
SIMD vvec3 neutral(vvec3 light) {
    const float knee = 0.76F, room = 1 - knee;
    const vfloat least = vmin(vmin(vmin(light.x, light.y), light.z), vsplat(0.08F));
    const vvec3 color = v3_subtract(light, v3_grey(least - 6.25F * least * least));
    const vfloat peak = vmax(v3_peak(color), vsplat(knee)),
                 squeezed = 1 - room * room / (peak - knee + room);
    return v3_mix(v3_grey(squeezed), v3_scale(color, squeezed / peak),
                  1 / (0.15F * (peak - squeezed) + 1));
}

/* Benjamin Wrensch's fit of the curve, over 16.5 stops. */
SIMD vfloat agx_curve(vfloat light) {
    const vfloat x = vsaturate((vlog2(light + 1e-10F) + 12.47393F) / 16.5F);
    return -0.00232F +
           x * (0.1191F + x * (0.4298F + x * (-6.868F + x * (31.96F + x * (-40.14F + x * 15.5F)))));
}

/* Troy Sobotka's AgX, with the matrices that Filament and three.js use. */
SIMD vvec3 agx(vvec3 light) {
    const vvec3 wide = {weighted(light, 0.6274F, 0.3293F, 0.0433F),
                        weighted(light, 0.0691F, 0.9195F, 0.0113F),
                        weighted(light, 0.0164F, 0.0880F, 0.8956F)};
    const vvec3 toned = {agx_curve(weighted(wide, 0.8566272F, 0.0951212F, 0.0482516F)),
                         agx_curve(weighted(wide, 0.1373190F, 0.7612420F, 0.1014390F)),
                         agx_curve(weighted(wide, 0.1118982F, 0.0767994F, 0.8113024F))};
    const vvec3 code = v3_saturate((vvec3){weighted(toned, 1.1271006F, -0.1106066F, -0.0164939F),
                                           weighted(toned, -0.1413298F, 1.1578237F, -0.0164939F),
                                           weighted(toned, -0.1413298F, -0.1106066F, 1.2519364F)});
    const vvec3 color = {vpow(code.x, vsplat(2.2F)), vpow(code.y, vsplat(2.2F)),
                         vpow(code.z, vsplat(2.2F))};
    return (vvec3){weighted(color, 1.6605F, -0.5876F, -0.0728F),
                   weighted(color, -0.1246F, 1.1329F, -0.0083F),
                   weighted(color, -0.0182F, -0.1006F, 1.1187F)};
}

/* Far past white, and its square is finite. */
#define MOST_LIGHT 1e15F

SIMD vvec3 tone_map(int tonemap, vvec3 light) {
    light = (vvec3){vmin(light.x, vsplat(MOST_LIGHT)), vmin(light.y, vsplat(MOST_LIGHT)),
                    vmin(light.z, vsplat(MOST_LIGHT))};
    switch (tonemap) {
    case TONEMAP_ACES: return v3_saturate(aces(light));
    case TONEMAP_NEUTRAL: return v3_saturate(neutral(light));
    case TONEMAP_AGX: return v3_saturate(agx(light));
    default: return v3_saturate(light);
    }
}
