/* Depth of field: the size and shape of the blur, and how near `normal` comes to `exact`. */
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>

#define PI 3.14159265358979323846
#define PLAIN "film.bit_depth=16 film.tonemap=none camera.orbit=0 "
#define BLACK "background.type=color background.color=black "
#define CLEAR "surface.model=glass surface.roughness=0 volume.density=0 "

/* A small ball that glows in the dark, 8 away. */
#define LAMP                                                                                       \
    PLAIN BLACK "film.size=120x120 camera.position=0,0,8 camera.fov=30 environment.brightness=0 "  \
                "surface.model=classic volume.emission=1 volume.color_a=0.5,0.5,0.5 "              \
                "volume.color_b=0.5,0.5,0.5 marble.radius=0.2 "

#define TABLE                                                                                      \
    "film.dither=false camera.orbit=0 camera.position=0,1,8 camera.fov=24 "                        \
    "floor.absorption.pattern=tiles "                                                              \
    "marbles.0.like=cats-eye marbles.0.marble.position=-0.8,0,1 marbles.1.like=latticino "         \
    "marbles.1.marble.position=1,0,-4 "                                                            \
    "camera.focus=6.5 "

static const char *const SAMPLINGS[] = {"", "film.samples=8", "film.samples=16",
                                        "film.quality=exact"};

static double green_at(Picture picture, int x, int y) { return light_of(pixel(picture, x, y)[1]); }

/* The sum of the green light, weighed by its distance from the middle to that power. */
static double moment_of(Picture picture, int power) {
    double sum = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++)
            sum += green_at(picture, x, y) *
                   pow(hypot(x + 0.5 - picture.width / 2.0, y + 0.5 - picture.height / 2.0), power);
    }
    return sum;
}

/* Over all values of one tile among `tiles` by `tiles`, black ones included. */
static double tile_psnr(Picture a, Picture b, int tiles, int index) {
    const int width = a.width / tiles, height = a.height / tiles;
    double sum = 0;
    for (int y = index / tiles * height; y < (index / tiles + 1) * height; y++) {
        const double *first = pixel(a, index % tiles * width, y),
                     *second = pixel(b, index % tiles * width, y);
        for (int i = 0; i < width * a.channels; i++) sum += pow(first[i] - second[i], 2);
    }
    return -10 * log10(sum / (width * height * a.channels) + 1e-20);
}

/* A disc of radius r keeps the light, and adds r^2 / 2 to its mean square distance. The wider blur
 * is a seventh of the picture's height. */
START_TEST(a_thin_lens_blurs_by_its_circle_of_confusion) {
    const double aperture = _i % 2 ? 0.6 : 0.3;
    const Picture sharp = render(format(LAMP "%s", SAMPLINGS[_i / 2])),
                  blurred = render(format(LAMP "%s camera.aperture=%g camera.focus=4",
                                          SAMPLINGS[_i / 2], aperture));
    const double radius = aperture * 60 / tan(PI / 12) * (1 / 4.0 - 1 / 8.0),
                 added = moment_of(blurred, 2) / moment_of(blurred, 0) -
                         moment_of(sharp, 2) / moment_of(sharp, 0);
    ck_assert_double_eq_tol(moment_of(blurred, 0) / moment_of(sharp, 0), 1, 0.03);
    ck_assert_double_eq_tol(added / (radius * radius / 2), 1, 0.1);
}
END_TEST

/* The lamp is 5.6 pixels in radius and its blur 28, so the middle of the disc has a 25th of its
 * light. */
START_TEST(a_small_light_opens_into_an_even_disc) {
    const Picture disc = render(format(LAMP "%s camera.aperture=1 camera.focus=4", SAMPLINGS[_i]));
    const double expected = green_at(render(LAMP), 60, 60) / 25;
    for (int y = 50; y < 70; y++) {
        for (int x = 50; x < 70; x++)
            ck_assert_double_eq_tol(green_at(disc, x, y) / expected, 1, 0.15);
    }
}
END_TEST

START_TEST(what_is_in_focus_stays_sharp) {
    ck_assert_double_gt(psnr(render(LAMP "camera.aperture=0.01"), render(LAMP)), 30);
    ck_assert_double_gt(
        psnr(render(TABLE "film.size=160x96 film.bit_depth=16 camera.aperture=0.0001"),
             render(TABLE "film.size=160x96 film.bit_depth=16")),
        40);
}
END_TEST

/* The sum of the squared steps between the pixels in the middle of a picture. */
static double sharpness_of(Picture picture) {
    double sum = 0;
    for (int y = picture.height * 2 / 5; y < picture.height * 3 / 5; y++) {
        for (int x = picture.width * 2 / 5; x < picture.width * 3 / 5; x++)
            sum += pow(pixel(picture, x + 1, y)[1] - pixel(picture, x, y)[1], 2);
    }
    return sum;
}

/* A ball of index 1.5 is a lens with a focal length of 1.5 radii. It forms the image of a lamp that
 * is 6 behind its centre at 2 before it, so the lamp is sharp when the ball is not. */
START_TEST(what_is_seen_through_glass_has_its_own_focus) {
    const char *scene =
        PLAIN BLACK CLEAR "film.size=200x200 camera.position=0,0,8 camera.fov=10 "
                          "environment.brightness=0 surface.ior=1.5 "
                          "camera.aperture=0.3 marbles.0.marble.radius=1 "
                          "marbles.1.marble.position=0,0,-6 marbles.1.marble.radius=0.2 "
                          "marbles.1.surface.model=classic marbles.1.volume.emission=1 "
                          "marbles.1.volume.color_a=white marbles.1.volume.color_b=white";
    ck_assert_double_gt(sharpness_of(render(format("%s camera.focus=6", scene))),
                        3 * sharpness_of(render(format("%s camera.focus=7.5", scene))));
}
END_TEST

START_TEST(normal_keeps_to_40_db) {
    static const char *const CASES[] = {"film.size=256x256 camera.aperture=0.1",
                                        "film.size=192x128 camera.aperture=0.5 film.bloom=0.3",
                                        ("film.size=192x128 camera.aperture=0.2 camera.orbit=200 "
                                         "animation.shutter=0.5 animation.shutter_samples=3")};
    const Picture normal = render(format(TABLE "%s", CASES[_i])),
                  exact = render(format(TABLE "%s film.quality=exact", CASES[_i]));
    ck_assert_double_ge(tile_psnr(normal, exact, 1, 0), 40);
    for (int i = 0; i < 64; i++) ck_assert_double_ge(tile_psnr(normal, exact, 8, i), 31);
}
END_TEST

/* Each step moves the blur by a hundredth of a pixel, so a large change would be a choice that
 * flipped. */
START_TEST(nothing_pops_as_the_focus_is_pulled) {
    Picture last = {0};
    for (int i = 0; i < 8; i++) {
        const Picture next = render(
            format(TABLE "film.size=160x96 film.bit_depth=16 camera.aperture=0.2 camera.focus=%g",
                   6.5 + 0.01 * i));
        if (i > 0) ck_assert_double_gt(tile_psnr(next, last, 1, 0), 55);
        last = next;
    }
}
END_TEST

START_TEST(a_linear_mask_stays_between_0_and_1) {
    marbler_renderer *renderer =
        renderer_with(LAMP "marble.radius=1 film.pass=mask camera.aperture=0.1 camera.focus=4");
    static float mask[120 * 120];
    ASSERT_OK(marbler_render_linear(renderer, 0, mask, 120 * sizeof(float), &last_error));
    for (int i = 0; i < COUNT(mask); i++) ck_assert(mask[i] >= 0 && mask[i] <= 1 + 1e-6F);
    ck_assert_double_eq_tol(mask[60 * 120 + 60], 1, 1e-5);
    marbler_renderer_destroy(renderer);
}
END_TEST

TESTS({a_thin_lens_blurs_by_its_circle_of_confusion, 2 * COUNT(SAMPLINGS)},
      {a_small_light_opens_into_an_even_disc, COUNT(SAMPLINGS)}, {what_is_in_focus_stays_sharp, 1},
      {what_is_seen_through_glass_has_its_own_focus, 1}, {normal_keeps_to_40_db, 3},
      {nothing_pops_as_the_focus_is_pulled, 1}, {a_linear_mask_stays_between_0_and_1, 1})
