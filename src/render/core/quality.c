/* The values of the quality policy. quality.h says what each one means. */
#include "render/core/quality.h"

#include "scene/model/scene.h"

#define PATHS(finest_outline)                                                                      \
    {                                                                                              \
        .reflection_cutoff_in_clear = 1e-3F, .reflection_cutoff_in_matter = 4e-3F,                 \
        .reflection_cutoff_in_froth = 0.04F, .weak_below = 0.1F, .weak_step = 3,                   \
        .undivided_below = 0.02F, .finest_at_line = 1 / 16.0F,                                     \
        .finest_at_outline = (finest_outline), .widest_divided = 0.04F,                            \
        .widest_with_flakes = 0.12F, .widest_reflected = 0.15F                                     \
    }

#define NEIGHBOURS(marbles, ...)                                                                   \
    {                                                                                              \
        .most_marbles = (marbles), .most_grazes = 3, .skip_below = 0.002F, .proxy_below = 0.012F,  \
        .coarse_angle = 0.05F, .sight_distance = 150, .strong_above = 0.12F, __VA_ARGS__           \
    }

#define FLOOR                                                                                      \
    { .skip_below = 0.002F, .blur_below = 0.01F }

static const Quality QUALITIES[] = {
    [QUALITY_DRAFT] = {.frame_psnr = 43,
                       .marble_psnr = 36,
                       .adaptive_tolerance = 20,
                       .lens = {16, true, {8}, {12, 30}, 0.4F, 30, 0.25F},
                       .shows_dispersion = true,
                       .shows_scratches = true,
                       .paths = PATHS(1 / 4.0F),
                       .neighbours = NEIGHBOURS(3, {32, 12}, {16, 7}),
                       .floor = FLOOR},
    [QUALITY_NORMAL] = {.frame_psnr = 50.5,
                        .marble_psnr = 42,
                        .adaptive_tolerance = 9,
                        .lens = {64, true, {3.5F, 9}, {3, 9, 16}, 0.5F, 22, 0.125F},
                        .shows_dispersion = true,
                        .shows_scratches = true,
                        .paths = PATHS(1 / 4.0F),
                        .neighbours = NEIGHBOURS(3, {128, 0}, {32, 15}),
                        .floor = FLOOR},
    [QUALITY_EXACT] = {.frame_psnr = INFINITY,
                       .marble_psnr = INFINITY,
                       .lens = {.views = 100},
                       .shows_dispersion = true,
                       .shows_scratches = true,
                       .paths = PATHS(1 / 16.0F),
                       .neighbours = NEIGHBOURS(3, {0, 0}, {0, 0}),
                       .floor = FLOOR}};

const Quality SKETCH_QUALITY = {
    .paths = PATHS(1 / 4.0F), .neighbours = NEIGHBOURS(0, {0, 0}, {0, 0}), .floor = FLOOR};

const Quality *quality_of(int level) { return &QUALITIES[level]; }
