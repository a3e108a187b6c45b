/* Turns the scene's keys for the core, the bands or the vanes into a Spindle (see spindle.h). */
#include "render/interior/shapes/spindle.h"

#include "base/hash.h"

static Palette palette_of(const Colors *colors) {
    Palette palette = {.count = colors->count};
    for (int i = 0; i < colors->count; i++) {
        for (int c = 0; c < 3; c++) {
            palette.channels[c][i] = colors->colors[i].rgb[c];
            palette.mean.rgb[c] += colors->colors[i].rgb[c] / (float)colors->count;
        }
    }
    return palette;
}

Spindle spindle_of(const MarbleParams *params, SpindleKeys keys) {
    return (Spindle){.count = keys.count,
                     .radius = (float)keys.radius,
                     .height = (float)keys.height,
                     .winding = (float)(keys.twist / keys.height / 2),
                     .opacity = (float)keys.opacity,
                     .glow = (float)keys.glow,
                     .palette = palette_of(keys.colors),
                     .thickness = (float)params->paint_thickness,
                     .pontil = (float)(params->handmade * params->handmade_pontil),
                     .wobble = (float)(params->handmade * params->handmade_wobble),
                     .streaks = (float)(params->handmade * params->handmade_streaks),
                     .seed = (uint32_t)(hash_text(params->seed.chars) ^ hash_text("paint"))};
}

ShapeBounds spindle_bounds(const void *spindle) {
    return (ShapeBounds){((const Spindle *)spindle)->radius, ((const Spindle *)spindle)->height};
}
