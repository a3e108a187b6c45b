/* The glass model against physics and the plain reference. */
#include "support/harness.h"
#include "support/maps.h"
#include "support/models.h"

#include <math.h>

#define GLASS                                                                                      \
    "surface.model=glass surface.roughness=0 film.tonemap=none film.bit_depth=16 "                 \
    "environment.map=light.hdr background.type=environment "

START_TEST(glass_vanishes_in_uniform_light) {
    static const char *const KINDS[] = {"volume.density=0", "volume.density=0 surface.ior=4",
                                        "volume.density=0 surface.dispersion=0.3 "
                                        "surface.roughness=0.5",
                                        "volume.color_a=0.5,0.5,0.5 volume.color_b=0.5,0.5,0.5 "
                                        "film.size=300x300" /* it gives what it takes */};
    save_hdr("light.hdr", flat_map(37, 11, 3, 0.5));
    const Picture picture = render(format(GLASS "film.size=90x90 %s", KINDS[_i]));
    ck_assert_double_le(largest_difference(picture, flat_map(picture.width, picture.height, 3,
                                                             reference_srgb(0.5))),
                        1e-3);
}
END_TEST

START_TEST(a_uniform_medium_follows_beer_and_lambert) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    save_png("full.png", flat_map(2, 1, 1, 1), 8);
    const Model model = {.width = 81, .height = 81, .camera = {0, 0, 2}, .fov = 75};
    const Picture picture = render(
        GLASS
        "film.size=81x81 surface.ior=1 maps.height=full.png volume.smoothing=0 volume.density=0.7 "
        "volume.color_b=0,0,0 surface.tint=1,0.5,0.1");
    for (int x = 12; x <= 40; x++) {
        const double length = 2 * reference_facing(&model, x, 40);
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(
                light_of(pixel(picture, x, 40)[c]),
                exp(-0.7 * length) * pow(((double[]){1, 0.5, 0.1})[c], length / 2), 2e-4);
    }
}
END_TEST

START_TEST(an_index_of_1_bends_nothing) {
    save_hdr("light.hdr", wavy_map(256, 128, 3, 6, 1));
    const char *scene =
        format(GLASS "film.size=120x90 camera.fov=70 %s", _i ? "background.type=gradient" : "");
    const Picture empty = render(format("%s camera.position=0,0,1000", scene)),
                  ball = render(format("%s surface.ior=1 volume.density=0", scene));
    ck_assert_double_le(largest_difference(empty, ball), 0.01);
}
END_TEST

START_TEST(brightness_converges_as_steps_grow) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 0.25));
    const Picture truth = render(GLASS "film.size=48x48 volume.iterations=2048");
    double before = 0;
    for (int steps = 16; steps <= 256; steps *= 4) {
        const Picture picture = render(format(GLASS "film.size=48x48 volume.iterations=%d", steps));
        double drift = 0;
        for (size_t i = 0; i < value_count(truth); i++)
            drift += (light_of(picture.values[i]) - light_of(truth.values[i])) /
                     (double)value_count(truth);
        ck_assert_double_eq_tol(drift, 0, 2e-3);
        ck_assert_double_gt(psnr(picture, truth), before + 8);
        before = psnr(picture, truth);
    }
}
END_TEST

START_TEST(glass_matches_the_reference) {
    Model model = with_maps((Model){.width = 420,
                                    .height = 420,
                                    .camera = {1, 0.7, 2},
                                    .fov = 55,
                                    .steps = 60,
                                    .depth = 0.8,
                                    .smoothing = 0.4,
                                    .displacement = 0.08,
                                    .scroll = 0.3,
                                    .color_a = {0.8, 0.1, 0},
                                    .color_b = {0, 0.5, 0.9},
                                    .ior = _i < 2 ? 1.5 : 2.4,
                                    .density = 1.5,
                                    .tint = {0.9, 0.6, 0.4}});
    model.environment = wavy_map(512, 256, 3, 3, 0.9);
    save_hdr("light.hdr", model.environment);
    marbler_renderer *renderer = renderer_with(settings_of(
        &model,
        format(GLASS "film.quality=%s surface.ior=%g volume.density=1.5 surface.tint=0.9,0.6,0.4 "
                     "volume.color_a=0.8,0.1,0 volume.color_b=0,0.5,0.9",
               _i % 2 ? "normal" : "exact", model.ior)));
    ck_assert_int_eq(marbler_renderer_report(renderer)->spokes > 0, _i % 2);
    const Picture picture = render_frame(renderer, 0);
    marbler_renderer_destroy(renderer);
    for (int checked = 0; checked < 150;) {
        const int x = (int)random_between(0, 420), y = (int)random_between(0, 420);
        if (reference_facing(&model, x, y) < 0.3) continue;
        double light[3];
        reference_glass(&model, x, y, light);
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(light_of(pixel(picture, x, y)[c]), light[c], 0.012);
        checked++;
    }
}
END_TEST

START_TEST(alpha_is_what_the_background_loses) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 0));
    const char *scene = GLASS "film.size=41x41 background.type=transparent volume.color_b=0,0,0";
    ck_assert_double_eq_tol(pixel(render(format("%s volume.density=0", scene)), 20, 20)[3],
                            1 - 0.96 * 0.96, 1e-4);
    ck_assert_double_eq_tol(
        pixel(render(format("%s volume.density=0 surface.tint=0.5,0.5,0.5", scene)), 20, 20)[3],
        1 - 0.96 * 0.48, 1e-4);
    const double *tinted =
        pixel(render(format("%s volume.density=0 surface.tint=1,0.5,0", scene)), 20, 20);
    ck_assert_double_eq_tol(tinted[3], 1 - 0.96 * 0.48, 1e-4);
    ck_assert(tinted[0] > tinted[1] && tinted[1] > tinted[2]);
    ck_assert_double_eq(pixel(render(format("%s volume.density=99", scene)), 20, 20)[3], 1);
}
END_TEST

static double colourfulness(Picture picture) {
    double sum = 0;
    for (size_t i = 0; i < value_count(picture); i += 3)
        sum += fabs(picture.values[i] - picture.values[i + 2]);
    return sum;
}

static double sharpness(Picture picture) {
    double sum = 0;
    for (int x = 60; x < 140; x++)
        sum += pow(*pixel(picture, x + 1, 100) - *pixel(picture, x, 100), 2);
    return sum;
}

START_TEST(dispersion_colours_white_light_and_roughness_blurs_it) {
    save_png("light.hdr", wavy_map(512, 256, 1, 14, 50), 8);
    const Picture plain = render(GLASS "film.size=200x200 volume.density=0");
    ck_assert_double_eq(colourfulness(plain), 0);
    ck_assert_double_gt(
        colourfulness(render(GLASS "film.size=200x200 volume.density=0 surface.dispersion=0.1")),
        300);
    ck_assert_double_lt(
        sharpness(render(GLASS "film.size=200x200 volume.density=0 surface.roughness=0.5")),
        sharpness(plain) / 3);
}
END_TEST

/* Each pixel near the rim spans many texels. Read one at a time, they would twinkle. */
START_TEST(the_rim_does_not_sparkle) {
    save_hdr("light.hdr", grainy_map(2048, 1024, 3));
    marbler_renderer *renderer = renderer_with(GLASS "film.size=200x200 volume.density=0");
    const Picture first = render_frame(renderer, 0), second = render_frame(renderer, 1);
    marbler_renderer_destroy(renderer);
    const Model model = {.width = 200, .height = 200, .camera = {0, 0, 2}, .fov = 75};
    for (int i = 0; i < 200 * 200; i++) {
        const double facing = reference_facing(&model, i % 200, i / 200);
        if (facing > 0.17 && facing < 0.35)
            ck_assert_double_eq_tol(first.values[3 * (size_t)i], second.values[3 * (size_t)i],
                                    0.015);
    }
}
END_TEST

TESTS({glass_vanishes_in_uniform_light, 4}, {a_uniform_medium_follows_beer_and_lambert, 1},
      {an_index_of_1_bends_nothing, 2}, {brightness_converges_as_steps_grow, 1},
      {glass_matches_the_reference, 4}, {alpha_is_what_the_background_loses, 1},
      {dispersion_colours_white_light_and_roughness_blurs_it, 1}, {the_rim_does_not_sparkle, 1})
