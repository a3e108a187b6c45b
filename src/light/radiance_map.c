/* Packs panoramas into radiance maps, with or without mips. */
#include "light/radiance_map.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/resample.h"
#include "light/panorama.h"

#include <string.h>

/* A ray is left out if even the brightest texel would add less than this share of the
 * mean light. */
#define UNSEEN 3e-4

/* Sets the map's least weight, and its unit: the power of two that puts the brightest sample
 * just inside the largest exponent. */
static void measure(Map *map, const Image *panorama, Isa isa) {
    const size_t count = image_sample_count(panorama);
    float peak = 1e-30F;
    double sum = 0;
    for (int y = 0; y < panorama->height; y++)
        RUN_KERNEL(isa, measure_radiance, &peak, &sum, panorama_row(panorama, y),
                   3 * panorama->width);
    map->unit = ldexpf(1, ilogbf(fmaxf(peak, 1)) + 1 - MANTISSA_BITS - EXPONENT_MAX);
    map->least_weight = (float)(UNSEEN * sum / (double)count / peak);
}

static void pack_mip(Map map, const Image *panorama, Poles poles, Isa isa) {
    PARALLEL
    for (int y = 0; y < map.height; y++)
        RUN_KERNEL(isa, pack_radiance, map_texel(&map, 0, y), panorama_row(panorama, y), map.width,
                   1 / map.unit);
    map_fill_border(&map, poles);
}

marbler_status radiance_map_create(Map *map, const Image *panorama, Poles poles, Isa isa,
                                   marbler_error *error) {
    TRY(map_create(map, panorama->width, panorama->height, RADIANCE_WORDS, 1, error));
    measure(map, panorama, isa);
    pack_mip(*map, panorama, poles, isa);
    return MARBLER_OK;
}

marbler_status radiance_mips_create(Map *map, Image *panorama, Isa isa, marbler_error *error) {
    const int mips = ilogb(panorama->height) - 1; /* down to 8x4 */
    TRY(map_create(map, panorama->width, panorama->height, RADIANCE_WORDS, mips, error));
    measure(map, panorama, isa);
    map->unit *= 2; /* an average may round up past the peak */
    for (int mip = 0; mip < mips; mip++) {
        if (mip > 0)
            TRY(image_resize(panorama, panorama->width / 2, panorama->height / 2, 0, error));
        pack_mip(map_mip(map, mip), panorama, POLES_CROSS, isa);
    }
    return MARBLER_OK;
}

float radiance_at(const Map *map, int x, int y, int channel) {
    uint32_t texel = 0;
    memcpy(&texel, map_texel(map, x, y), sizeof texel);
    return ldexpf((float)(texel >> channel * MANTISSA_BITS & MANTISSA_MAX) * map->unit,
                  (int)(texel >> 3 * MANTISSA_BITS));
}

double radiance_contrast(const Map *map) { return UNSEEN / (map->least_weight + 1e-30); }
