/* The values of the quality policy. quality.h says what each one means. */
#include "render/core/quality.h"

#define PATHS(finest_outline, step, steps_a_read)                                                  \
    {                                                                                              \
        .reflection_cutoff_in_clear = 1e-3F, .reflection_cutoff_in_matter = 4e-3F,                 \
        .reflection_cutoff_in_froth = 0.04F, .weak_below = 0.1F, .weak_step = 3,                   \
        .smooth_step = (step), .most_steps_a_light_read = (steps_a_read),                          \
        .undivided_below = 0.02F, .finest_at_line = 1 / 16.0F,                                     \
        .finest_at_outline = (finest_outline), .widest_divided = 0.04F,                            \
        .widest_with_flakes = 0.12F, .widest_reflected = 0.15F                                     \
    }

#define NEIGHBOURS(marbles, proxy, ...)                                                            \
    {                                                                                              \
        .most_marbles = (marbles), .skip_below = 0.002F, .proxy_below = (proxy),                   \
        .coarse_angle = 0.05F, .sight_distance = 600, .exposure = 1, .strong_above = 0.12F,        \
        __VA_ARGS__                                                                                \
    }

#define FLOOR(taps, fewer_below, strong, ...)                                                      \
    {                                                                                              \
        .most_taps = (taps), .fewer_taps_below = (fewer_below), .skip_below = 0.002F,              \
        .blur_below = 0.01F, .mirror_above = 0.004F, .sums_above = (strong), .sums_wider_than = 2, \
        .texels_a_sample = 2, .texels_a_lobe = {                                                   \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* What is left of a threshold at the exact quality: a throughput that is too small to show. */
#define UNSEEN 5e-4F

static const Quality QUALITIES[] = {
    [QUALITY_DRAFT] = {.frame_psnr = 43,
                       .marble_psnr = 36,
                       .adaptive_tolerance = 20,
                       .shared_light_travel = 0.2,
                       .lens = {16, true, {8}, {12, 30}, 0.4F, 30, 0.25F},
                       .shows_dispersion = true,
                       .shows_scratches = true,
                       .paths = PATHS(1 / 4.0F, 3, 4),
                       .neighbours = NEIGHBOURS(3, 0.012F, {32, 12}, {16, 7}),
                       .floor = FLOOR(4, 1, INFINITY, 5, 8)},
    [QUALITY_NORMAL] = {.frame_psnr = 50.5,
                        .marble_psnr = 40,
                        .adaptive_tolerance = 9,
                        .shared_light_travel = 0.06,
                        .lens = {64, true, {2, 9}, {1.5F, 8, 16}, 0.7F, 22, 0.125F},
                        .shows_dispersion = true,
                        .shows_scratches = true,
                        .paths = PATHS(1 / 16.0F, 1, 1),
                        .neighbours = NEIGHBOURS(3, 0.003F, {128, 0}, {32, 15}),
                        .floor = FLOOR(16, 0.8F, 0.08F, 6, 12)},
    [QUALITY_EXACT] = {.frame_psnr = INFINITY,
                       .marble_psnr = INFINITY,
                       .has_careful_bloom = true,
                       .lens = {.views = 100},
                       .shows_dispersion = true,
                       .shows_scratches = true,
                       .paths = PATHS(1 / 16.0F, 1, 1),
                       .neighbours = {.most_marbles = 6,
                                      .skip_below = UNSEEN,
                                      .proxy_below = UNSEEN,
                                      .coarse_angle = 0.05F,
                                      .sight_distance = 1e6F,
                                      .exposure = 1},
                       .floor = {.skip_below = UNSEEN,
                                 .blur_below = UNSEEN,
                                 .mirror_above = UNSEEN,
                                 .texels_a_lobe = {12, 12},
                                 .most_taps = 32,
                                 .fewer_taps_below = 0.01F}}};

const Quality *quality_of(int level) { return &QUALITIES[level]; }

static void lower_threshold(float *throughput, float scale) {
    *throughput = fmaxf(*throughput * scale, UNSEEN);
}

/* Follows rays that are fainter by `scale` into the floor's mirror and into other marbles. */
static void follow_fainter_rays(Quality *quality, float scale) {
    lower_threshold(&quality->floor.mirror_above, scale);
    lower_threshold(&quality->neighbours.skip_below, scale);
    lower_threshold(&quality->neighbours.proxy_below, scale);
}

/* As follow_fainter_rays(), and also lets such rays hit the floor and see its detail. */
static void heed_fainter_rays(Quality *quality, float scale) {
    follow_fainter_rays(quality, scale);
    lower_threshold(&quality->floor.skip_below, scale);
    lower_threshold(&quality->floor.blur_below, scale);
}

static Quality quality_for_large_picture(int level, int marbles, double covered) {
    Quality quality = QUALITIES[level];
    /* More probes estimate a cloud's error, so its march can aim nearer the promise. The more of
     * the picture a cloud has, the more adaptive shading adds to that error. */
    quality.frame_psnr -= mix(2.25, 0.75, smoothstep(0.15, 0.5, covered));
    quality.marble_psnr -= 1.5;
    /* Among other marbles, the error that is to spare goes on their proxies instead. A marble that
     * fills the picture leaves none to spare. */
    if (level == QUALITY_NORMAL && marbles == 1) {
        quality.adaptive_tolerance = mix(12, 7.5, smoothstep(0.3, 1, covered));
        for (size_t i = 0; i < LENGTH_OF(quality.lens.pixel_tolerance); i++)
            quality.lens.pixel_tolerance[i] *= (float)mix(1, 0.4, smoothstep(0.2, 0.4, covered));
    }
    /* Only a large picture's grid of smoke is fine enough to be smooth over longer steps. The more
     * of the picture the smoke has, the more their error counts. */
    if (level == QUALITY_NORMAL) {
        quality.paths.smooth_step = (float)mix(2, 1, smoothstep(0.4, 0.6, covered));
        quality.paths.most_steps_a_light_read = covered < 0.3 ? 4 : covered < 0.5 ? 2 : 1;
    }
    quality.paths.longer_steps_below = 0.02F;
    quality.paths.finest_when_sharp = 1 / 8.0F;
    quality.paths.reflection_cutoff_of_parts =
        (float)mix(0.003, 0.0015, smoothstep(0.2, 0.5, covered));
    quality.floor.sums_wider_than = 16;
    quality.neighbours.skip_below = 0.004F;
    quality.neighbours.weak_budget = (StepBudget){24, 9};
    quality.floor.skip_below = 0.003F;
    return quality;
}

Quality quality_for_picture(const WorldParams *params, int marbles, double covered) {
    const int level = params->film_quality;
    Quality quality = level == QUALITY_EXACT || params->film_size.height < LARGE_PICTURE_ROWS
                          ? QUALITIES[level]
                          : quality_for_large_picture(level, marbles, covered);
    quality.has_careful_bloom |= level == QUALITY_NORMAL && params->film_bloom > STRONG_BLOOM;
    quality.neighbours.exposure = (float)params->film_exposure;
    if (level == QUALITY_EXACT || params->film_exposure <= 1) return quality;
    /* What shows of a ray is its throughput times the exposure. */
    const float scale = 1 / quality.neighbours.exposure;
    heed_fainter_rays(&quality, scale);
    lower_threshold(&quality.floor.fewer_taps_below, scale);
    return quality;
}

Quality quality_for_lone_marble(const Quality *usual, LoneMarble marble) {
    const double of_floor = mix(0.4, 1, smoothstep(0.02, 0.08, marble.floor_albedo)),
                 when_small = fmin(marble.has_cloud ? 0.5 : 1, of_floor);
    Quality quality = *usual;
    follow_fainter_rays(&quality,
                        (float)mix(when_small, 0.4, smoothstep(0.25, 0.4, marble.covered)));
    return quality;
}

/* With a gamma of 2, a share of the lit floor's light changes a dark pixel's code in proportion to
 * the floor's *harshness*. sRGB gets no steeper below `darkest`. */
Quality quality_for_floor(const Quality *usual, double lit, double shadowed) {
    const double darkest = 0.003, harshness = lit / sqrt(fmax(shadowed, darkest)),
                 care = smoothstep(2, 3, harshness);
    const float scale = (float)(1 / mix(1, square(harshness), care));
    Quality quality = *usual;
    heed_fainter_rays(&quality, scale);
    quality.floor.sums_wider_than *= (float)mix(1, 1e-3, care);
    quality.paths.reflection_cutoff_of_parts *= scale;
    quality.has_careful_bloom |= care > 0;
    return quality;
}

Quality quality_for_views(const Quality *whole, int views, int height) {
    Quality quality = *whole;
    if (!whole->lens.is_adaptive || height < LARGE_PICTURE_ROWS) return quality;
    quality.paths.finest_at_line *= (float)views;
    quality.paths.finest_at_outline *= (float)views;
    return quality;
}

Quality quality_for_bloom(const Quality *whole) {
    Quality quality = *whole;
    if (whole->has_careful_bloom) return quality;
    quality.paths.undivided_below = quality.paths.weak_below;
    quality.paths.smooth_step = quality.paths.weak_step;
    quality.floor.sums_above = INFINITY;
    quality.floor.most_taps = 2;
    return quality;
}

/* The bake's beams are too wide to show an edge, so they are never divided. */
#define BAKE(has_dispersion)                                                                       \
    {                                                                                              \
        .shows_dispersion = (has_dispersion),                                                      \
        .paths = {.reflection_cutoff_in_clear = 0.01F,                                             \
                  .reflection_cutoff_in_matter = 0.01F,                                            \
                  .reflection_cutoff_in_froth = 0.05F,                                             \
                  .weak_below = 0.1F,                                                              \
                  .weak_step = 2,                                                                  \
                  .smooth_step = 2,                                                                \
                  .most_steps_a_light_read = 4,                                                    \
                  .undivided_below = INFINITY,                                                     \
                  .widest_with_flakes = 0.12F,                                                     \
                  .widest_reflected = 0.3F},                                                       \
        .neighbours = NEIGHBOURS(0, 0.012F, {24, 11}, {24, 11}), .floor = {                        \
            .skip_below = 0.002F,                                                                  \
            .blur_below = 0.01F,                                                                   \
            .mirror_above = INFINITY,                                                              \
            .most_taps = 1,                                                                        \
            .fewer_taps_below = 1                                                                  \
        }                                                                                          \
    }

const Quality BAKE_QUALITY = BAKE(false), PHOTON_QUALITY = BAKE(true);

static const BakeResolution RESOLUTIONS[] = {
    /* beams   patch arrival floor surface  bundles lines cells */
    {32, 64, 32, 4, 4, 16, 8, 4, 32, 4, 16},
    {64, 256, 64, 8, 4, 32, 8, 8, 64, 6, 16},
    {256, 1024, 128, 16, 8, 64, 16, 12, 144, 9, 32},
    {512, 2560, 256, 16, 16, 192, 24, 16, 256, 12, 48}};

/* The radii, in pixels, and the counts up to which marbles earn each finer resolution. */
static const struct {
    double least_radius;
    int most_marbles;
} STEPS_UP[] = {{20, 600}, {56, 250}, {160, 24}};

const BakeResolution *bake_resolution_of(int level, double radius, int count) {
    int steps = 0;
    for (size_t i = 0; i < LENGTH_OF(STEPS_UP); i++)
        steps += radius >= STEPS_UP[i].least_radius && count <= STEPS_UP[i].most_marbles;
    return &RESOLUTIONS[max_int(steps - (level == QUALITY_DRAFT), 0)];
}
