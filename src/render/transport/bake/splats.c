/* Splats are quadratic B-splines, whose sum ripples by under 1% even when they lie a cell apart. */
#include "render/transport/bake/splats.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The standard deviation of a splat in cells of its level, once it has been enlarged to the first.
 */
#define SIGMA_IN_CELLS 0.62F

marbler_status splats_create(Splats *splats, int side, double most_flux) {
    *splats = (Splats){side, .per_flux = (float)(0x1p30 / (most_flux + 1e-25))};
    int cells = 0;
    for (; side >= 4 && splats->levels < MAX_SPLAT_LEVELS; side /= 2) {
        splats->starts[splats->levels++] = cells;
        cells += (side + 2) * (side + 2);
    }
    splats->cells = allocate_zeros((size_t)cells, sizeof(Counts));
    return splats->cells ? MARBLER_OK : MARBLER_NO_MEMORY;
}

void splats_free(Splats *splats) { free(splats->cells); }

/* Fills in the weights of a cell and its two neighbours, and returns that cell. */
static inline int spline_weights(float weights[3], float coordinate, int side) {
    const float place = (float)clamp((coordinate + 1) * 0.5F * (float)side, 0, side - 1e-3);
    const int cell = (int)place;
    const float t = place - (float)cell;
    weights[0] = 0.5F * (1 - t) * (1 - t);
    weights[2] = 0.5F * t * t;
    weights[1] = 1 - weights[0] - weights[2];
    return cell;
}

static inline void add_to_level(Splats *splats, int level, float x, float y, Rgb counts) {
    const int side = splats->side >> level;
    float across[3], down[3];
    const ptrdiff_t column = spline_weights(across, x, side), row = spline_weights(down, y, side);
    Counts *cell = splats->cells + splats->starts[level] + row * (side + 2) + column;
    for (int j = 0; j < 3; j++, cell += side + 2) {
        const Rgb line = counts * down[j];
        for (int i = 0; i < 3; i++)
            cell[i] += __builtin_convertvector(line * across[i] + 0.5F, Counts);
    }
}

/* A splat is shared between the two levels that its width lies between. */
void splats_add(Splats *splats, float x, float y, float sigma, Rgb flux) {
    const float cells = (float)clamp(sigma * 0.5F * (float)splats->side / SIGMA_IN_CELLS, 1,
                                     1 << (splats->levels - 1));
    const int level = 31 - __builtin_clz((unsigned)cells);
    const float coarser = cells / (float)(1 << level) - 1;
    const Rgb counts = flux * splats->per_flux;
    add_to_level(splats, level, x, y, counts * (1 - coarser));
    if (coarser > 0) add_to_level(splats, level + 1, x, y, counts * coarser);
}

/* Each new texel is three quarters of the old one that it lies in, and a quarter of the next. */
marbler_status double_square(Image *image) {
    const ptrdiff_t side = image->width;
    Image large = {2 * image->width, 2 * image->width, .channels = 3};
    TRY(image_make_floats(&large, NULL));
    for (ptrdiff_t y = 0; y < 2 * side; y++) {
        const float *near = image->floats + 3 * side * (y / 2),
                    *far = image->floats +
                           3 * side * clamp_int((int)(y / 2 + y % 2 * 2 - 1), 0, image->width - 1);
        float *to = large.floats + 6 * side * y;
        for (int c = 0; c < 3; c++) to[c] = 0.75F * near[c] + 0.25F * far[c];
        for (ptrdiff_t i = 0; i < 3 * (side - 1); i += 3) {
            for (int c = 0; c < 3; c++) {
                const float left = 0.75F * near[i + c] + 0.25F * far[i + c],
                            right = 0.75F * near[i + 3 + c] + 0.25F * far[i + 3 + c];
                to[2 * i + 3 + c] = 0.75F * left + 0.25F * right;
                to[2 * i + 6 + c] = 0.25F * left + 0.75F * right;
            }
        }
        for (ptrdiff_t c = 3 * side - 3; c < 3 * side; c++)
            to[3 * side + c] = 0.75F * near[c] + 0.25F * far[c];
    }
    image_free(image);
    *image = large;
    return MARBLER_OK;
}

/* What has fallen in a level's border is folded back in, so that no light is lost. */
static void add_level(Image *density, const Splats *splats, int level) {
    const int side = density->width;
    const float scale = (float)square(side / 2.0) / splats->per_flux;
    const Counts *cell = splats->cells + splats->starts[level];
    for (int y = -1; y <= side; y++) {
        float *row = density->floats + image_index(density, 0, clamp_int(y, 0, side - 1), 0);
        for (int x = -1; x <= side; x++, cell++) {
            const Rgb more = __builtin_convertvector(*cell, Rgb) * scale;
            for (int c = 0; c < 3; c++) row[3 * clamp_int(x, 0, side - 1) + c] += more[c];
        }
    }
}

marbler_status splats_resolve(Image *density, const Splats *splats) {
    const int least = splats->side >> (splats->levels - 1);
    *density = (Image){least, least, .channels = 3};
    TRY(image_make_floats(density, NULL));
    for (int level = splats->levels - 1; level >= 0; level--) {
        add_level(density, splats, level);
        if (level > 0) TRY(double_square(density));
    }
    return MARBLER_OK;
}
