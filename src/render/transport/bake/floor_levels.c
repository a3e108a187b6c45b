/* Sums the floor's light into nested squares round the marbles, as a clipmap does for a terrain
 * (Tanner and others, 1998). A floor pixel then costs one read, however many marbles shade it. */
#include "render/transport/bake/floor_patch.h"

#include "base/memory.h"
#include "base/tasks.h"
#include "light/radiance_map.h"

/* A shadow's edge is at least this many texels wide, where it is about a radius from its marble. No
 * texel is wider than the second share of a radius, which the shade round a contact needs. */
#define TEXELS_A_PENUMBRA 6.3
#define COARSEST_TEXEL (1 / 14.0)

/* No texel is finer than this many radii, divided by the side of the marble's patch. */
#define FINEST_TEXEL 4.3

/* The first level reaches this many radii past each marble's centre. */
#define MARGIN 3.0

/* The levels are left out if they would be this many times too coarse. */
#define MOST_SHORTFALL 3.0

enum { MOST_SIDE = 1280, LEAST_SIDE = 16 };

/* The first level: its centre, its half width, and the texel that its finest shadow calls for. */
typedef struct {
    double x, z, half_width, texel;
} Coverage;

static Coverage coverage_of(const Bake *bake) {
    double sharpest = INFINITY, low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY},
           texel = INFINITY;
    for (int i = 0; i < bake->lighting.count; i++)
        sharpest = lesser(sharpest, bake->lighting.lamps[i].radius);
    for (int i = 0; i < bake->world->count; i++) {
        const Ball ball = bake->world->marbles[i].ball;
        const double margin = ball.radius * (MARGIN + height_over_floor(ball) - 1),
                     at[] = {ball.centre.x, ball.centre.z};
        for (int k = 0; k < 2; k++)
            low[k] = lesser(low[k], at[k] - margin), high[k] = greater(high[k], at[k] + margin);
        texel = lesser(texel, ball.radius * clamp(2 * sharpest / TEXELS_A_PENUMBRA,
                                                  FINEST_TEXEL / resolution_of(bake, i)->patch_side,
                                                  COARSEST_TEXEL));
    }
    return (Coverage){(low[0] + high[0]) / 2, (low[1] + high[1]) / 2,
                      greater(high[0] - low[0], high[1] - low[1]) / 2, texel};
}

/* Returns the rows of them all. Each level has a spare row above it and below it. */
static int lay_out(FloorLevels *levels, Coverage coverage) {
    const double texel = greater(coverage.texel, 2 * coverage.half_width / MOST_SIDE);
    *levels = (FloorLevels){.centre_x = (float)coverage.x,
                            .centre_z = (float)coverage.z,
                            .half_width = (float)coverage.half_width,
                            .texel = (float)texel};
    int rows = 0;
    while (levels->count < MAX_FLOOR_LEVELS) {
        const double side = 2 * coverage.half_width / texel / pow(M_SQRT2, levels->count);
        const int whole = max_int(2 * (int)ceil(side / 2) + 2, LEAST_SIDE);
        levels->sides[levels->count] = (float)whole;
        levels->tops[levels->count++] = (float)rows;
        rows += whole + 2;
    }
    return rows;
}

static void fill_row(const FloorLight *light, const Bake *bake, int level, int y) {
    const FloorLevels *levels = &light->levels;
    const int side = (int)levels->sides[level];
    const float texel = ldexpf(levels->texel, level), first = (0.5F - (float)side / 2) * texel;
    float rgb[3 * (MOST_SIDE + 8)];
    RUN_KERNEL(bake->context->isa, sum_floor_row, rgb, levels->centre_x + first,
               levels->centre_z + first + (float)y * texel, texel, side, bake->world, light);
    /* A read at the last texel also fetches the ones past it, with no weight. */
    memset(rgb + (ptrdiff_t)3 * side, 0, 3 * sizeof *rgb);
    uint16_t *words = map_texel(&levels->map, 0, (int)levels->tops[level] + y);
    RUN_KERNEL(bake->context->isa, pack_radiance, words, rgb, side + 1, 1 / levels->map.unit);
    if (y + 1 == side)
        memcpy(words + levels->map.row_words, words,
               (size_t)(side + 1) * RADIANCE_WORDS * sizeof *words);
}

marbler_status floor_levels_create(FloorLight *light, const Bake *bake) {
    const Coverage coverage = coverage_of(bake);
    /* Each level has half as many texels as the last. */
    const double side = 2 * coverage.half_width / coverage.texel;
    if (side > MOST_SHORTFALL * MOST_SIDE ||
        2 * square(lesser(side, MOST_SIDE)) > bake->world->most_floor_texels)
        return MARBLER_OK;
    FloorLevels *levels = &light->levels;
    const int rows = lay_out(levels, coverage);
    TRY(map_create(&levels->map, (int)levels->sides[0], rows, RADIANCE_WORDS, 1, NULL));
    /* The later levels fill only the starts of their rows. */
    const size_t first = (size_t)levels->tops[1] * (size_t)levels->map.row_words;
    expect_gaps(levels->map.words + first,
                ((size_t)rows * (size_t)levels->map.row_words - first) * sizeof(uint16_t));
    /* No caustic is 2^20 times as bright as the open floor, and any darker light is black. */
    const float brightest =
        fmaxf(color_peak(light->unshadowed), 1e-10F) * fmaxf(bake->world->floor.caustic_gain, 1);
    levels->map.unit = ldexpf(1, ilogbf(brightest) + 20 - MANTISSA_BITS - EXPONENT_MAX);
    PARALLEL
    for (int row = 0; row < rows; row++) {
        int level = 0;
        while (level + 1 < levels->count && levels->tops[level + 1] <= (float)row) level++;
        const int y = row - (int)levels->tops[level];
        timer_start(bake->context);
        if ((float)y < levels->sides[level] && !bake->context->is_cancelled)
            fill_row(light, bake, level, y);
        timer_lap(bake->context, TIMER_LIGHT);
    }
    return MARBLER_OK;
}
