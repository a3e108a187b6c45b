/* Tone mapping, backgrounds, the silhouette and dither. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/reference.h"

#include <math.h>
#include <stdio.h>

START_TEST(tone_mapping_matches_the_reference) {
    seed_random(_i);
    const Picture light = picture_create(1, 1, 3);
    const double scale = exp(random_between(-7, 3)), exposure = random_between(0.5, 2);
    for (int c = 0; c < 3; c++) light.values[c] = scale * random_between(0, 1);
    save_hdr("light.hdr", light);
    const Picture picture = render(
        format("film.size=16x8 film.bit_depth=16 environment.map=light.hdr maps.height.width=16 "
               "background.type=environment film.exposure=%.12f film.tonemap=%s",
               exposure, _i % 2 ? "aces" : "none"));
    if (_i % 2) reference_aces(light.values, exposure);
    for (int c = 0; c < 3; c++) {
        ck_assert_double_eq_tol(picture.values[c],
                                reference_srgb(light.values[c] * (_i % 2 ? 1 : exposure)), 2e-5);
    }
}
END_TEST

START_TEST(a_background_colour_comes_out_as_typed) {
    static const int CODES[][3] = {{0, 1, 2}, {10, 11, 12}, {51, 102, 153}, {253, 254, 255}};
    const int *code = CODES[_i % COUNT(CODES)];
    const Picture picture = render(format(
        "film.size=300x20 background.type=color background.color=#%02x%02x%02x film.bit_depth=%d",
        code[0], code[1], code[2], _i < COUNT(CODES) ? 8 : 16));
    for (int i = 0; i < 3 * 300; i++)
        ck_assert_double_eq_tol(picture.values[i], code[i % 3] / 255.0, 1e-9);
}
END_TEST

START_TEST(the_gradient_runs_from_its_centre_to_its_corners) {
    const Picture picture = render("film.size=401x201 camera.position=0,0,1000 film.dither=false "
                                   "background.color=#ff8000 background.edge_color=#002040");
    for (int c = 0; c < 3; c++) {
        ck_assert_double_eq_tol(pixel(picture, 202, 100)[c] * 255, ((int[]){255, 128, 0})[c], 0.01);
        ck_assert_double_eq_tol(pixel(picture, 400, 0)[c] * 255, ((int[]){0, 32, 64})[c], 0.01);
    }
}
END_TEST

/* The share of a pixel that lies in a disc about the picture's centre. */
static double true_coverage(int x, int y, double centre, double radius) {
    enum { SIDE = 64 };
    int inside = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            inside +=
                hypot(x + (column + 0.5) / SIDE - centre, y + (row + 0.5) / SIDE - centre) < radius;
        }
    }
    return (double)inside / SIDE / SIDE;
}

START_TEST(alpha_is_the_share_of_the_pixel_on_the_ball) {
    static const int SAMPLES[] = {1, 2, 5, 16};
    const Picture picture = render(format(
        "film.size=48x48 camera.fov=90 background.type=transparent film.samples=%d", SAMPLES[_i]));
    const double radius = 24 / sqrt(3);
    double area = 0;
    for (int i = 0; i < 48 * 48; i++) {
        area += picture.values[4 * i + 3];
        ck_assert_double_eq_tol(picture.values[4 * i + 3],
                                true_coverage(i % 48, i / 48, 24, radius), 0.1);
    }
    ck_assert_double_eq_tol(area / (M_PI * radius * radius), 1, 2e-3);
}
END_TEST

START_TEST(alpha_is_straight) {
    save_hdr("light.hdr", flat_map(2, 1, 3, 0.5));
    const Picture picture =
        render("film.size=48x48 background.type=transparent film.tonemap=none film.bit_depth=16 "
               "environment.map=light.hdr volume.color_a=1,1,1 volume.color_b=1,1,1");
    int edge_pixels = 0;
    for (const double *rgba = picture.values; rgba < picture.values + value_count(picture);
         rgba += 4) {
        if (rgba[3] > 0) ck_assert_double_eq_tol(rgba[0], reference_srgb(0.5), 1e-3);
        edge_pixels += rgba[3] > 0 && rgba[3] < 1;
    }
    ck_assert_int_gt(edge_pixels, 50);
}
END_TEST

START_TEST(samples_are_a_box_filter) {
    const char *scene = "film.pass=volume film.quality=exact ";
    const Picture large = render(format("%s film.size=480x480", scene)),
                  shrunk = picture_create(40, 40, 1);
    for (int i = 0; i < 480 * 480; i++)
        *pixel(shrunk, i % 480 / 12, i / 480 / 12) += large.values[i] / 144;
    ck_assert_double_ge(psnr(render(format("%s film.size=40x40 film.samples=64", scene)), shrunk),
                        50);
    ck_assert_double_le(psnr(render(format("%s film.size=40x40", scene)), shrunk), 35);
}
END_TEST

/* The largest error of the mean of any 16x16 block, in 8-bit codes. */
static double banding_of(Picture picture, Picture truth) {
    const Picture blocks = picture_create(picture.width / 16, picture.height / 16, 1);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++)
            *pixel(blocks, x / 16, y / 16) += *pixel(picture, x, y) - *pixel(truth, x, y);
    }
    return largest_difference(blocks, flat_map(blocks.width, blocks.height, 1, 0)) / 256 * 255;
}

START_TEST(dither_removes_banding) {
    /* Every pixel shaded, and then a backdrop alone, which a lattice interpolates. */
    char scene[256];
    snprintf(scene, sizeof scene,
             "film.size=320x320 background.color=#303030 background.edge_color=#2c2c2c %s",
             _i == 0 ? "film.quality=exact" : "camera.position=0,0,1000");
    const Picture truth = render(format("%s film.bit_depth=16", scene)), dithered = render(scene);
    ck_assert_double_le(banding_of(dithered, truth), 0.1);
    ck_assert_double_ge(banding_of(render(format("%s film.dither=false", scene)), truth), 0.3);
    ck_assert_double_le(largest_difference(dithered, truth), 1.0 / 255);
}
END_TEST

static const double *mapped(const char *tonemap, double red, double green, double blue) {
    return pixel(render(format("film.size=9x9 film.bit_depth=16 environment.brightness=0 "
                               "volume.emission=1 film.tonemap=%s "
                               "volume.color_a=%g,%g,%g volume.color_b=%g,%g,%g",
                               tonemap, red, green, blue, red, green, blue)),
                 4, 4);
}

START_TEST(neutral_keeps_colours_and_agx_keeps_grey) {
    /* A dielectric in white light shows its colour and 4% more. */
    const double *kept = mapped("neutral", 0.74, 0.34, 0.14);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(light_of(kept[c]), ((double[]){0.7, 0.3, 0.1})[c], 1e-4);
    const double *squeezed = mapped("neutral", 2, 0, 0); /* by the specification's formulas */
    ck_assert_double_eq_tol(light_of(squeezed[0]), 0.96108, 1e-4);
    ck_assert_double_eq_tol(light_of(squeezed[1]), 0.12958, 1e-4);
    const double *grey = mapped("agx", 0.18, 0.18, 0.18), *hot = mapped("agx", 60, 0, 0);
    for (int c = 0; c < 3; c++) ck_assert_double_eq_tol(grey[c], 0.5, 0.005);
    ck_assert_double_gt(hot[2], 0.8);
}
END_TEST

#define LAMP                                                                                       \
    "film.size=240x240 camera.position=0,0,9 film.tonemap=none film.bit_depth=16 "                 \
    "environment.brightness=0 volume.emission=1 "                                                  \
    "volume.color_a=0.5,0.2,0 volume.color_b=0.5,0.2,0 film.bloom_threshold=0 "

START_TEST(bloom_spreads_its_share_of_the_light_evenly) {
    const Picture plain = render(LAMP "background.type=color background.color=black");
    const Picture bloomed =
        render(LAMP "background.type=color background.color=black film.bloom=0.5");
    double before = 0, after = 0;
    for (size_t i = 0; i < value_count(plain); i += 3) {
        before += light_of(plain.values[i]);
        after += light_of(bloomed.values[i]);
    }
    ck_assert_double_eq_tol(after / before, 1.5, 0.02);
    ck_assert_double_eq_tol(*pixel(bloomed, 120 + 40, 120), *pixel(bloomed, 119 - 24, 120 + 32),
                            0.004);
    ck_assert_double_gt(*pixel(bloomed, 120 + 40, 120), 0.03);
}
END_TEST

START_TEST(a_glow_looks_right_over_black_and_over_white) {
    const Picture clear = render(LAMP "film.bloom=1 background.type=transparent");
    const Picture black = render(LAMP "film.bloom=1 background.type=color background.color=black");
    for (int x = 0; x < 100; x++) {
        const double *rgba = pixel(clear, x, 120);
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(rgba[c] * rgba[3], pixel(black, x, 120)[c], 1e-3);
        ck_assert_double_eq_tol(rgba[0] * rgba[3] + 1 - rgba[3], 1,
                                1e-3); /* it never darkens white's red */
    }
}
END_TEST

START_TEST(colour_bleeds_past_the_edge) {
    const Picture picture = render(LAMP "background.type=transparent");
    const double *beside = pixel(picture, 120 + 22, 120);
    ck_assert_double_eq(beside[3], 0);
    ck_assert_double_eq_tol(beside[1], reference_srgb(0.2), 1e-3);
    ck_assert_double_gt(*pixel(picture, 0, 0), 0.3);
}
END_TEST

START_TEST(a_glow_too_faint_to_show_leaves_that_colour) {
    const char *scene = LAMP "background.type=transparent film.bit_depth=8 film.dither=false";
    const Picture plain = render(format("%s film.bloom=0", scene)),
                  glowing = render(format("%s film.bloom=0.0001", scene));
    ck_assert_double_eq(pixel(glowing, 120 + 22, 120)[3], 0);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(pixel(glowing, 120 + 22, 120)[c], pixel(plain, 120 + 22, 120)[c],
                                0.01);
}
END_TEST

TESTS({tone_mapping_matches_the_reference, 16}, {a_background_colour_comes_out_as_typed, 8},
      {the_gradient_runs_from_its_centre_to_its_corners, 1},
      {alpha_is_the_share_of_the_pixel_on_the_ball, 4}, {alpha_is_straight, 1},
      {samples_are_a_box_filter, 1}, {dither_removes_banding, 2},
      {neutral_keeps_colours_and_agx_keeps_grey, 1},
      {bloom_spreads_its_share_of_the_light_evenly, 1},
      {a_glow_looks_right_over_black_and_over_white, 1}, {colour_bleeds_past_the_edge, 1},
      {a_glow_too_faint_to_show_leaves_that_colour, 1})
