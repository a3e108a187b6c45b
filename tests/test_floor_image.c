/* floor.image, under an even white sky in which the floor shows its own colour. */
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>

#define BARE                                                                                       \
    "environment.map=light.hdr film.tonemap=none camera.orbit=0 floor.radius=100 "                 \
    "floor.reflection=0 marble.position=0,900,900 marble.radius=0.01 "

/* A pixel is a sixteenth of a unit, and the frame is 8 units wide. */
#define ABOVE                                                                                      \
    BARE "camera.position=0,999,0.001 camera.target=0,-1,0 camera.fov=0.458364 "                   \
         "film.size=128x128 film.bit_depth=16 "

#define GRAZING BARE "camera.position=0,0,8 camera.target=0,-1,0 camera.fov=8 film.size=256x144 "

static const char *const SURFACES[] = {"wood", "slate", "cloth", "paper"};

static void save_sky(void) { save_hdr("light.hdr", flat_map(8, 4, 3, 1)); }

/* Smooth, with no symmetry. u and v count repeats from the top left. */
static double waves(double u, double v, int channel) {
    const double turns[] = {u, v + 0.1, u + v + 0.3};
    return 0.55 + 0.25 * sin(2 * M_PI * turns[channel]);
}

static const int SIZES[][2] = {{64, 64}, {90, 60}, {50, 300}, {700, 310}};

START_TEST(a_picture_is_centred_upright_and_repeats_however_the_sky_turns) {
    save_sky();
    const int width = SIZES[_i][0], height = SIZES[_i][1];
    const Picture source = picture_create(width, height, 3);
    for (int i = 0; i < width * height * 3; i++) {
        const int x = i / 3 % width, y = i / 3 / width;
        source.values[i] = waves((x + 0.5) / width, (y + 0.5) / height, i % 3);
    }
    save_png("floor.png", source, 8);
    const Picture picture = render(
        format(ABOVE "floor.image=floor.png floor.image_size=5 environment.rotation=%d", 50 * _i));
    const Picture expected = picture_create(128, 128, 3);
    for (int i = 0; i < 128 * 128 * 3; i++) {
        const int x = i / 3 % 128, y = i / 3 / 128;
        expected.values[i] =
            waves(0.5 + (x - 63.5) / 80, 0.5 + (y - 63.5) / 80 * width / height, i % 3);
    }
    ck_assert_double_le(largest_difference(picture, expected), 0.01);
}
END_TEST

/* White stripes on black, each a unit wide if the picture is 2. They run along Z, or along X. */
static void save_stripes(int width, int height, bool run_along_z) {
    const Picture stripes = picture_create(width, height, 3);
    for (int i = 0; i < width * height * 3; i++)
        stripes.values[i] = run_along_z ? i / 3 % width < width / 2 : i / 3 / width < height / 2;
    save_png("floor.png", stripes, 8);
}

START_TEST(a_picture_too_small_to_see_is_its_mean_light) {
    save_sky();
    save_stripes(_i ? 600 : 64, _i ? 2 : 64, true);
    const Picture picture = render(ABOVE "floor.image=floor.png floor.image_size=0.013");
    for (size_t i = 0; i < value_count(picture); i += 7)
        ck_assert_double_eq_tol(light_of(picture.values[i]), 0.5, 0.01);
}
END_TEST

START_TEST(the_floors_colour_shows_through_a_transparent_picture) {
    save_sky();
    const Picture veil = picture_create(4, 4, 4);
    for (size_t i = 0; i < 16; i++) veil.values[4 * i] = 1, veil.values[4 * i + 3] = 0.2;
    save_png("floor.png", veil, 8);
    const Picture picture = render(ABOVE "floor.image=floor.png floor.color=0,0.5,0");
    const double expected[] = {0.2, 0.4, 0};
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(light_of(pixel(picture, 40, 40)[c]), expected[c], 0.005);
}
END_TEST

static double range_in_row(Picture picture, int y) {
    double least = 1, most = 0;
    for (int x = 0; x < picture.width; x++) {
        least = fmin(least, light_of(*pixel(picture, x, y)));
        most = fmax(most, light_of(*pixel(picture, x, y)));
    }
    return most - least;
}

/* In the middle row a pixel covers 0.008 by 0.065 units. */
START_TEST(at_a_grazing_angle_stripes_are_sharp_across_and_averaged_along) {
    save_sky();
    save_stripes(64, 64, true);
    ck_assert_double_ge(
        range_in_row(render(GRAZING "floor.image=floor.png floor.image_size=0.05"), 72), 0.85);
    save_stripes(64, 64, false);
    const Picture along = render(GRAZING "floor.image=floor.png floor.image_size=0.03");
    for (int y = 40; y < 80; y++)
        ck_assert_double_eq_tol(light_of(*pixel(along, 128, y)), 0.5, 0.1);
}
END_TEST

static double change_between_rows(Picture picture, int y, bool is_turned) {
    double sum = 0;
    for (int x = 0; x < picture.width; x++)
        sum += is_turned ? fabs(*pixel(picture, y, x) - *pixel(picture, y - 1, x))
                         : fabs(*pixel(picture, x, y) - *pixel(picture, x, y - 1));
    return sum;
}

/* The frame is centred on the corner where four repeats meet. */
START_TEST(a_built_in_surface_has_grain_and_no_seam) {
    save_sky();
    const Picture picture = render(format(ABOVE "floor.image=%s floor.image_size=32 "
                                                "camera.position=16,999,16.001 "
                                                "camera.target=16,-1,16",
                                          SURFACES[_i]));
    for (int is_turned = 0; is_turned < 2; is_turned++) {
        double most = 0;
        for (int y = 1; y < 128; y++)
            most = fmax(most, y == 64 ? 0 : change_between_rows(picture, y, is_turned));
        ck_assert_double_gt(most, 0.2);
        ck_assert_double_le(change_between_rows(picture, 64, is_turned), most);
    }
}
END_TEST

#define TABLE                                                                                      \
    "surface.model=glass volume.density=0 surface.roughness=0 camera.position=0,1.5,6 "            \
    "camera.fov=30 film.size=456x256 film.dither=false floor.radius=20 environment.map=daylight "

START_TEST(pixels_do_not_depend_on_the_width_of_a_vector) {
    const char *settings =
        format(TABLE "film.size=96x54 film.bit_depth=16 floor.image=%s", SURFACES[_i]);
    const Picture best = render(settings);
    ck_assert_double_eq(largest_difference(best, render(format("%s --isa=baseline", settings))), 0);
}
END_TEST

static const char *const GRAINS[] = {"floor.image=wood",
                                     "floor.image=slate",
                                     "floor.image=cloth",
                                     "floor.image=paper",
                                     "floor.image=noise.png",
                                     "floor.image=faint.png",
                                     "floor.absorption.pattern=wood"};

START_TEST(normal_quality_keeps_the_grain) {
    const Picture noise = picture_create(256, 256, 3);
    seed_random(1);
    for (size_t i = 0; i < value_count(noise); i++) noise.values[i] = random_between(0.3, 0.7);
    save_png("noise.png", noise, 8);
    for (size_t i = 0; i < value_count(noise); i++) noise.values[i] = 0.4 + 0.2 * noise.values[i];
    save_png("faint.png", noise, 8);
    const Picture normal = render(format(TABLE "%s", GRAINS[_i]));
    ck_assert_double_ge(psnr(normal, render(format(TABLE "%s film.quality=exact", GRAINS[_i]))),
                        48);
}
END_TEST

TESTS({a_picture_is_centred_upright_and_repeats_however_the_sky_turns, COUNT(SIZES)},
      {a_picture_too_small_to_see_is_its_mean_light, 2},
      {the_floors_colour_shows_through_a_transparent_picture, 1},
      {at_a_grazing_angle_stripes_are_sharp_across_and_averaged_along, 1},
      {a_built_in_surface_has_grain_and_no_seam, COUNT(SURFACES)},
      {pixels_do_not_depend_on_the_width_of_a_vector, COUNT(SURFACES)},
      {normal_quality_keeps_the_grain, COUNT(GRAINS)})
