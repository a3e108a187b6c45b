/* Generated maps. */
#include "noise/bake.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdlib.h>

static Map baked(uint64_t seed, int channels, int octaves) {
    const MapRecipe recipe = {.fractal = {.frequency = 4,
                                          .octaves = octaves,
                                          .persistence = 0.5,
                                          .lacunarity = 2,
                                          .contrast = 1},
                              .seed = seed,
                              .width = 512,
                              .channels = channels};
    Map map;
    ASSERT_OK(bake_map(&map, &recipe, isa_best(), &last_error));
    return map;
}

/* The mean change from each texel of a block to the one at an offset from it. */
static double mean_step(const Map *map, int left, int right, int top, int bottom, int dx, int dy) {
    double sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++)
            sum += abs(*map_texel(map, x, y) - *map_texel(map, (x + dx) % map->width, y + dy));
    }
    return sum / (right - left) / (bottom - top);
}

START_TEST(there_is_no_seam_and_no_pinch) {
    Map map = baked(_i, 1, 3);
    const double usual = mean_step(&map, 0, 511, 120, 136, 1, 0);
    ck_assert_double_gt(usual, 0);
    ck_assert_double_le(mean_step(&map, 511, 512, 0, 256, 1, 0), 2 * usual);
    /* Texels that face each other across a pole are one texel apart. */
    ck_assert_double_le(mean_step(&map, 0, 512, 0, 1, 256, 0), 3 * usual);
    ck_assert_double_le(mean_step(&map, 0, 512, 255, 256, 256, 0), 3 * usual);
    map_free(&map);
}
END_TEST

START_TEST(channels_are_centred_and_unrelated) {
    Map map = baked(_i, 3, 1);
    double mean = 0, variance = 0, covariance = 0;
    for (int i = 0; i < 512 * 128; i++) {
        const uint16_t *texel = map_texel(&map, i % 512, 64 + i / 512);
        const double red = texel[0] / 65535.0 - 0.5, green = texel[1] / 65535.0 - 0.5;
        mean += red / (512 * 128);
        variance += red * red / (512 * 128);
        covariance += red * green / (512 * 128);
    }
    ck_assert_double_eq_tol(mean, 0, 0.03);
    ck_assert_double_eq_tol(sqrt(variance), 0.27 / 2, 0.03); /* Perlin noise's deviation is 0.27 */
    ck_assert_double_eq_tol(covariance / variance, 0, 0.25);
    map_free(&map);
}
END_TEST

static double fine_over_coarse(const Map *map) {
    return mean_step(map, 0, 512, 0, 224, 0, 1) / mean_step(map, 0, 512, 0, 224, 0, 32);
}

START_TEST(octaves_add_detail) {
    Map smooth = baked(1, 1, 1), rough = baked(1, 1, 5);
    ck_assert_double_gt(fine_over_coarse(&rough), 1.5 * fine_over_coarse(&smooth));
    map_free(&smooth);
    map_free(&rough);
}
END_TEST

START_TEST(each_setting_changes_the_marble) {
    static const char *const CHANGES[] = {"seed=1",
                                          "seed=alice",
                                          "maps.height.frequency=4",
                                          "maps.height.octaves=4",
                                          "maps.height.persistence=0.9",
                                          "maps.height.lacunarity=3",
                                          "maps.height.warp=0",
                                          "maps.height.contrast=1",
                                          "maps.height.bias=0.2",
                                          "maps.height.width=32",
                                          "maps.displacement.frequency=6"};
    const char *scene = "--pass=volume film.size=48x48";
    const Picture plain = render(scene);
    for (int i = 0; i < COUNT(CHANGES); i++) {
        ck_assert_msg(psnr(plain, render(format("%s %s", scene, CHANGES[i]))) < 35, "%s",
                      CHANGES[i]);
    }
}
END_TEST

TESTS({there_is_no_seam_and_no_pinch, 6}, {channels_are_centred_and_unrelated, 6},
      {octaves_add_detail, 1}, {each_setting_changes_the_marble, 1})
