/* Bloom's vector loops: the soft threshold, and adding the glow to the picture. */
#include "render/film/bloom.h"

#include "light/radiance_map_simd.h"
#include "render/core/span_simd.h"

/* Keeps excess^2 / (excess + threshold) of the peak: nothing at the threshold, with no corner
 * there, and nearly all of it far above. A cap keeps the sums finite. */
void KERNEL(keep_bright)(Span3 *restrict bright, const Channels *sums, float threshold, int count) {
    for (int i = 0; i < count; i += LANES) {
        const vvec3 color = v3_load(&sums->light, i);
        const vfloat peak = v3_peak(color) + 1e-20F, share = vmax(1 - threshold / peak, vsplat(0));
        v3_store(bright, i, v3_scale(color, vmin(share * share, 1e9F / peak)));
    }
}

void KERNEL(add_bloom)(Span3 *restrict light, const Bloom *bloom, float gain,
                       const Pixels *pixels) {
    const Map copy = bloom->glow, *map = &copy;
    const float per_width = 1 / (float)(map->width * bloom->cell),
                per_height = 1 / (float)(map->height * bloom->cell);
    Cell cells[SPAN / LANES];
    for (int i = 0; i < pixels->count; i += LANES)
        map_find_flat(&cells[i / LANES], map, RADIANCE_WORDS,
                      (vload(pixels->x + i) + 0.5F) * per_width,
                      (vload(pixels->y + i) + 0.5F) * per_height, first_mip(map));
    for (int i = 0; i < pixels->count; i += LANES)
        v3_accumulate(light, i, v3_scale(map_read_radiance(map, &cells[i / LANES]), vsplat(gain)));
}
