#include "noise/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

static void bake_channel(Map *map, int channel, const Fractal *fractal, Parallel equator, Isa isa) {
    PARALLEL
    for (int y = 0; y < map->height; y++) {
        Parallel parallel = equator;
        parallel.radius = (float)cos(row_latitude(y, map->height));
        parallel.y = (float)sin(row_latitude(y, map->height));
        KERNEL_FOR(isa, fractal_along)
        (fractal, &parallel, map_texel(map, 0, y) + channel, map->texel_words);
    }
}

marbler_status bake_map(Map *map, const MapRecipe *recipe, Isa isa, marbler_error *error) {
    const int width = divide_up(recipe->width, MAX_LANES) * MAX_LANES;
    TRY(map_create(map, width, width / 2, recipe->channels, error));
    float *cosines = allocate(2 * (size_t)width, sizeof *cosines);
    if (!cosines) return NO_MEMORY(error);
    float *sines = cosines + width;
    for (int x = 0; x < width; x++) {
        cosines[x] = (float)cos(column_longitude(x, width));
        sines[x] = (float)sin(column_longitude(x, width));
    }
    const Parallel equator = {cosines, sines, width, 1, 0};
    for (int channel = 0; channel < recipe->channels; channel++) {
        const Fractal fractal = fractal_make(&recipe->fractal, hash_at(recipe->seed, channel));
        bake_channel(map, channel, &fractal, equator, isa);
    }
    map_fill_border(map, POLES_CROSS);
    free(cosines);
    return MARBLER_OK;
}
