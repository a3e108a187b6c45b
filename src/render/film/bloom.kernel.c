#include "render/film/bloom.h"

#include "light/radiance_map_simd.h"
#include "render/span_simd.h"

/* Keeps excess^2 / (excess + threshold) of the peak: nothing at the threshold, with no corner
 * there, and nearly all of it far above. A cap keeps the sums finite. */
void KERNEL(keep_bright)(Span3 *restrict light, float threshold, int count) {
    for (int i = 0; i < count; i += LANES) {
        const vvec3 color = v3_load(light, i);
        const vfloat peak = v3_peak(color) + 1e-20F, share = vmax(1 - threshold / peak, vsplat(0));
        v3_store(light, i, v3_scale(color, vmin(share * share, 1e9F / peak)));
    }
}

void KERNEL(read_bloom)(Span3 *restrict glow, const Bloom *bloom, float gain, int x, int y,
                        int count) {
    const Map *map = &bloom->glow;
    const float per_width = 1 / (float)(map->width * bloom->cell),
                down = ((float)y + 0.5F) / (float)(map->height * bloom->cell);
    for (int i = 0; i < count; i += LANES) {
        Cell cell;
        map_find_flat(&cell, map, RADIANCE_WORDS,
                      (vto_float(vcount_from(x + i)) + 0.5F) * per_width, vsplat(down),
                      first_level(map));
        v3_store(glow, i, v3_scale(map_read_radiance(map, &cell), vsplat(gain)));
    }
}

void KERNEL(add_span)(Span3 *restrict sums, const Span3 *more, int count) {
    for (int i = 0; i < count; i += LANES) v3_accumulate(sums, i, v3_load(more, i));
}
