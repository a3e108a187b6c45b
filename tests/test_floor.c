/* The floor, seen from far above so that a pixel is a twentieth of a radius. */
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>

#define ABOVE                                                                                      \
    "camera.position=0,999,0 camera.fov=0.5758 film.size=201x201 film.tonemap=none "               \
    "film.bit_depth=16 floor.radius=40 "                                                           \
    "floor.color=0.5,0.5,0.5 floor.reflection=0 environment.map=light.hdr "

static double light_at(Picture picture, double x, double z, int channel) {
    return light_of(pixel(picture, (int)lround(100 + 20 * x), (int)lround(100 + 20 * z))[channel]);
}

/* Any other ball sends some light back to the floor. */
#define BLACK_BALL                                                                                 \
    "surface.model=glass surface.ior=1 surface.roughness=0 surface.tint=black volume.density=0 "

START_TEST(a_black_ball_hides_its_share_of_an_even_sky) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    const Picture picture = render(ABOVE BLACK_BALL);
    for (int i = 24; i < 80; i++)
        ck_assert_double_eq_tol(light_at(picture, i / 20.0, 0, 0),
                                0.5 * (1 - pow(1 + i * i / 400.0, -1.5)), 2e-3);
}
END_TEST

/* 30 degrees up, towards +X, so that the shadow's centre is at x = -sqrt(3). */
static void save_sun(void) {
    const Picture sky = flat_map(384, 192, 3, 0);
    for (int i = 0; i < 4 * 3; i++) pixel(sky, 191 + i / 6, 63 + i / 3 % 2)[i % 3] = 256;
    save_hdr("light.hdr", sky);
}

START_TEST(a_sun_casts_a_shadow_that_turns_with_it) {
    save_sun();
    const Picture picture = render(ABOVE BLACK_BALL),
                  turned = render(ABOVE BLACK_BALL "environment.rotation=90");
    const double lit = 0.5 * 256 * 4 * pow(M_PI / 192, 2) * cos(M_PI / 6) * 0.5 / M_PI;
    ck_assert_double_eq_tol(light_at(picture, 2, 0, 0) / lit, 1, 0.02);
    ck_assert_double_eq_tol(light_at(picture, -4.3, 0, 0) / lit, 1, 0.02);
    ck_assert_double_le(light_at(picture, -3.2, 0, 0), lit / 100);
    ck_assert_double_le(light_at(turned, 0, 3.2, 0), lit / 100);
}
END_TEST

START_TEST(glass_focuses_the_sun_in_its_own_tint) {
    save_sun();
    const char *glass = ABOVE "surface.model=glass volume.density=0 surface.roughness=0";
    const Picture plain = render(format("%s surface.ior=1", glass));
    const double lit = light_at(plain, 2, 0, 0);
    ck_assert_double_eq_tol(light_at(plain, -sqrt(3), 0, 0) / lit, 1,
                            0.03); /* no lens, and so no shadow */
    /* At this index the focus is two radii from the centre, right on the floor. */
    const Picture focused =
        render(format("%s surface.ior=1.333 surface.tint=1,0.25,1 film.exposure=0.1", glass));
    ck_assert_double_gt(light_at(focused, -sqrt(3), 0, 0), 20 * lit / 10);
    ck_assert_double_eq_tol(light_at(focused, -sqrt(3), 0, 1) / light_at(focused, -sqrt(3), 0, 0),
                            0.28, 0.04);
    ck_assert_double_lt(light_at(focused, -3.2, 0, 0), lit / 2 / 10);
}
END_TEST

START_TEST(a_catcher_keeps_only_the_shadow) {
    save_sun();
    save_png("walls.png", flat_map(4, 4, 1, 1), 8);
    const Picture picture =
        render(format(ABOVE "floor.catcher=true background.type=transparent floor.shadow=0.6 %s",
                      _i ? "floor.absorption=walls.png floor.wall_height=0.2" : ""));
    ck_assert_double_eq_tol(pixel(picture, 160, 100)[3], 0, 1e-3);
    ck_assert_double_eq_tol(pixel(picture, 50, 100)[3], 0.6, 0.01);
    ck_assert_double_eq_tol(pixel(picture, 50, 100)[0], 0, 1e-3);
}
END_TEST

/* The ball's focus is on the floor, and its tint takes out most of the green. */
START_TEST(a_catcher_keeps_a_caustics_colour) {
    save_sun();
    const char *scene = ABOVE "surface.model=glass volume.density=0 surface.roughness=0 "
                              "surface.ior=1.333 surface.tint=1,0.25,1 film.exposure=0.1 ";
    const Picture floor = render(scene),
                  caught = render(format("%s floor.catcher=true background.type=%s", scene,
                                         _i ? "transparent" : "color background.color=black"));
    const double red = light_at(caught, -sqrt(3), 0, 0);
    ck_assert_double_gt(red, 0.8 * light_at(floor, -sqrt(3), 0, 0));
    ck_assert_double_eq_tol(light_at(caught, -sqrt(3), 0, 1) / red, 0.25, 0.05);
    ck_assert_double_eq_tol(light_at(caught, -sqrt(3), 0, 2) / red, 1, 0.01);
}
END_TEST

START_TEST(the_glow_has_the_marbles_colour_and_walls_shade_it) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 0));
    const Picture walls =
        flat_map(100, 100, 1, 0); /* 40 radii across; a wall at x = 2, from z = -1.2 to 1.2 */
    for (int y = 47; y < 53; y++) *pixel(walls, 55, y) = 1;
    save_png("walls.png", walls, 8);
    const Picture picture =
        render(ABOVE "floor.radius=20 floor.glow=1 floor.reach=8 floor.absorption=walls.png "
                     "volume.color_a=1,0.5,0 volume.color_b=1,0.5,0");
    const double open = light_at(picture, -3, 0, 0);
    ck_assert_double_eq_tol(open, 0.5 * pow(1 - 2.5 / 8, 3), 0.005);
    ck_assert_double_eq_tol(light_at(picture, -1.8, 2.4, 0), open, 0.003);
    ck_assert_double_eq_tol(light_at(picture, -3, 0, 1), open / 2, 1e-3);
    ck_assert_double_lt(light_at(picture, 3, 0, 0), 0.7 * open);
    ck_assert_double_gt(light_at(picture, 3, 0, 0), 0.2 * open); /* it flows round the ends */
}
END_TEST

START_TEST(the_floor_mirrors_the_ball) {
    const char *scene = "camera.position=0,0.5,5 camera.fov=50 film.size=101x101 "
                        "environment.brightness=0 volume.emission=1 film.tonemap=none "
                        "volume.color_a=0,1,0 volume.color_b=0,1,0 background.type=color "
                        "background.color=black floor.reflection=";
    const Picture picture = render(format("%s0.3", scene));
    ck_assert_double_gt(pixel(picture, 50, 85)[1], 0.3);
    ck_assert_double_eq(pixel(picture, 15, 85)[1], 0);
    ck_assert_double_eq(pixel(render(format("%s0", scene)), 50, 85)[1], 0);
}
END_TEST

START_TEST(a_loop_keeps_the_camera_above_the_floor) {
    marbler_renderer *renderer =
        renderer_with("film.size=16x16 floor=true floor.color=white background.type=transparent "
                      "camera.position=0,-0.5,3 camera.orbit=30 animation.loop=true");
    for (int frame = 0; frame < 120; frame += 10)
        ck_assert_double_gt(pixel(render_frame(renderer, frame), 8, 15)[3], 0.3);
    marbler_renderer_destroy(renderer);
}
END_TEST

static double tiles_in_the_ball(const char *roughness) {
    const Picture picture = render(
        format("film.size=100x100 surface.model=glass volume.density=0 camera.position=0,2,4 "
               "camera.fov=30 floor.absorption.pattern=tiles floor.wall_color=black floor.shadow=0 "
               "floor.absorption.cells=41 floor.caustic=0 environment.map=light.hdr "
               "surface.roughness=%s",
               roughness));
    double sum = 0;
    for (int y = 25; y < 60; y++) {
        for (int x = 25; x < 75; x++)
            sum += pow(*pixel(picture, x + 1, y) - *pixel(picture, x, y), 2);
    }
    return sum;
}

START_TEST(rough_glass_blurs_the_floor) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    ck_assert_double_lt(tiles_in_the_ball("0.8"), tiles_in_the_ball("0") / 5);
}
END_TEST

/* The pass is the floor's light over what it is far from the ball, which a caustic takes past 1. */
START_TEST(the_shadow_pass_is_what_multiplies_the_floors_light) {
    save_sun();
    const char *scene = ABOVE "surface.model=glass volume.density=0 surface.tint=1,0.2,0.2 "
                              "surface.ior=1.1 film.exposure=8";
    const Picture beauty = render(scene), shadow = render(format("%s film.pass=shadow", scene));
    for (int x = 10; x < 78; x++) {
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(
                pixel(shadow, x, 100)[c],
                fmin(light_of(pixel(beauty, x, 100)[c]) / light_at(beauty, 3, 0, c), 1), 0.02);
    }
    ck_assert_double_lt(pixel(shadow, 40, 100)[1], pixel(shadow, 40, 100)[0]);
    ck_assert_double_eq(*render("film.size=8x8 film.pass=shadow").values, 1); /* with no floor */
}
END_TEST

START_TEST(a_transparent_shadow_fades_before_the_border) {
    save_sun();
    const Picture picture =
        render(ABOVE "floor.catcher=true background.type=transparent marble.position=-2.5,0,0");
    ck_assert_double_gt(pixel(picture, 28, 100)[3], 0.8);
    ck_assert_double_eq(pixel(picture, 0, 100)[3], 0);
}
END_TEST

TESTS({the_shadow_pass_is_what_multiplies_the_floors_light, 1},
      {a_transparent_shadow_fades_before_the_border, 1},
      {a_loop_keeps_the_camera_above_the_floor, 1}, {rough_glass_blurs_the_floor, 1},
      {a_black_ball_hides_its_share_of_an_even_sky, 1},
      {a_sun_casts_a_shadow_that_turns_with_it, 1}, {glass_focuses_the_sun_in_its_own_tint, 1},
      {a_catcher_keeps_only_the_shadow, 2}, {the_glow_has_the_marbles_colour_and_walls_shade_it, 1},
      {the_floor_mirrors_the_ball, 1}, {a_catcher_keeps_a_caustics_colour, 2})
