/* Marbles that are placed, and that see one another. */
#include "support/harness.h"
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

#define SMALL "film.size=160x120 film.bit_depth=16 film.tonemap=none camera.orbit=0 "
#define CLEAR "surface.model=glass surface.roughness=0 volume.density=0 "
#define DARK "environment.brightness=0 background.type=color background.color=black "
#define AFAR "camera.position=0,0,8 camera.fov=30 "
#define PI 3.14159265358979323846

/* A ball of one colour that needs no light. */
#define LAMP(n, color)                                                                             \
    "marbles." #n ".surface.model=classic marbles." #n ".volume.emission=1 marbles." #n            \
    ".volume.color_a=" color " marbles." #n ".volume.color_b=" color " "

static const char *const KINDS[] = {"", "surface.model=glass", CLEAR "vanes=true bubbles=true",
                                    "surface.model=glass floor.glow=2 film.bloom=1"};

START_TEST(a_list_of_one_is_the_plain_scene) {
    ck_assert_double_eq(
        largest_difference(
            render(format(SMALL "%s seed=7 volume.color_b=teal", KINDS[_i])),
            render(format(SMALL "%s marbles.0.seed=7 marbles.0.volume.color_b=teal", KINDS[_i]))),
        0);
}
END_TEST

START_TEST(moving_and_scaling_marble_and_camera_together_changes_nothing) {
    const char *common = format(SMALL "%s environment.rotation=40 camera.orbit=50", KINDS[_i]);
    marbler_renderer *here = renderer_with(format("%s camera.position=1,1,3", common)),
                     *there = renderer_with(
                         format("%s marble.position=30,-8,5 marble.radius=0.25 "
                                "camera.target=30,-8,5 camera.position=30.25,-7.75,5.75",
                                common));
    ck_assert_double_gt(psnr(render_frame(here, 9), render_frame(there, 9)), 70);
    marbler_renderer_destroy(here);
    marbler_renderer_destroy(there);
}
END_TEST

START_TEST(a_shift_moves_the_picture_by_shares_of_its_height) {
    const Picture plain = render(SMALL AFAR), shifted = render(SMALL AFAR "camera.shift=0.25,-0.1");
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 130; x++)
            ck_assert_double_eq_tol(*pixel(shifted, x + 30, y + 12), *pixel(plain, x, y), 2e-3);
    }
}
END_TEST

typedef struct {
    double centre[3], radius;
} Place;

static double distance_to(Place ball, const double ray[3]) {
    double along = 0, squared = 0, length = 0;
    for (int k = 0; k < 3; k++) length += ray[k] * ray[k];
    for (int k = 0; k < 3; k++)
        along += ball.centre[k] * ray[k] / sqrt(length), squared += ball.centre[k] * ball.centre[k];
    const double room = along * along - squared + ball.radius * ball.radius;
    return room > 0 && along > 0 ? (along - sqrt(room)) / sqrt(length) : INFINITY;
}

/* Wide lenses, and marbles beside the camera and behind it, against a plain count of rays. */
START_TEST(masks_and_depths_are_those_of_the_nearest_ball) {
    enum { BALLS = 6, SIDE = 64, FINE = 8 };
    seed_random(_i);
    const double fov = round(random_between(20, 150)), focal = SIDE / 2.0 / tan(fov * PI / 360);
    marbler_scene *scene = scene_with(format(
        "film.size=64 camera.fov=%g film.pass=mask film.marble=2 film.far=10 camera.orbit=0", fov));
    Place balls[BALLS];
    for (int i = 0; i < BALLS;) {
        Place *ball = &balls[i];
        *ball = (Place){{random_between(-2, 2), random_between(-2, 2), random_between(-5, 1)},
                        random_between(0.3, 1.2)};
        bool is_clear =
            hypot(hypot(ball->centre[0], ball->centre[1]), ball->centre[2]) > ball->radius * 1.05;
        for (const Place *other = balls; other < ball; other++)
            is_clear &=
                hypot(hypot(ball->centre[0] - other->centre[0], ball->centre[1] - other->centre[1]),
                      ball->centre[2] - other->centre[2]) > ball->radius + other->radius;
        if (!is_clear) continue;
        ASSERT_OK(marbler_scene_set(scene, format("marbles.%d.marble", i++),
                                    format("{position: [%.17g, %.17g, %.17g], radius: %.17g}",
                                           ball->centre[0], ball->centre[1], ball->centre[2] + 2,
                                           ball->radius),
                                    &last_error));
    }
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    const Picture mask = render_frame(renderer, 0);
    ASSERT_OK(marbler_scene_set(scene, "film.pass", "depth", &last_error));
    ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
    const Picture depth = render_frame(renderer, 0);

    double error = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        double share = 0;
        for (int k = -1; k < FINE * FINE; k++) {
            const div_t at = div(i, SIDE), part = div(k, FINE);
            const double ray[] = {
                (at.rem + (k < 0 ? 0.5 : (part.rem + 0.5) / FINE) - SIDE / 2.0) / focal,
                (SIDE / 2.0 - at.quot - (k < 0 ? 0.5 : (part.quot + 0.5) / FINE)) / focal, -1};
            double nearest = 10;
            for (int b = 0; b < BALLS; b++) nearest = fmin(nearest, distance_to(balls[b], ray));
            if (k < 0) ck_assert_double_eq_tol(10 * depth.values[i], nearest, 5e-3);
            if (k >= 0) share += (nearest == distance_to(balls[2], ray)) / (double)(FINE * FINE);
        }
        ck_assert_double_eq_tol(mask.values[i], share, 0.3);
        error += pow(mask.values[i] - share, 2);
    }
    ck_assert_double_lt(sqrt(error) / SIDE, 0.01);
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

/* Through its middle, a glass ball passes (1 - R) / (1 + R) in all, of which (1 - R)^2 goes
 * straight on. It mirrors R from the front, and (1 - R)^2 R from the back. */
START_TEST(a_marble_shows_through_another_and_in_it) {
    const Picture through = render(
        SMALL DARK AFAR CLEAR "marbles.0={} marbles.1.marble.position=0,0,-3 " LAMP(1, "0,0.5,0"));
    ck_assert_double_eq_tol(light_of(pixel(through, 80, 60)[1]), 0.5 * 0.96 * 0.96, 0.005);
    const Picture mirrored =
        render(SMALL DARK AFAR CLEAR
               "marbles.0={} marbles.1.marble.position=0,0,29 marbles.1.marble.radius=20 " LAMP(
                   1, "0,0.5,0"));
    ck_assert_double_eq_tol(light_of(pixel(mirrored, 80, 60)[1]), 0.5 * (0.04 + 0.96 * 0.96 * 0.04),
                            0.001);
}
END_TEST

START_TEST(clear_marbles_vanish_in_an_even_light) {
    const Picture sky = picture_create(8, 4, 3);
    for (size_t i = 0; i < value_count(sky); i++) sky.values[i] = 0.5;
    save_hdr("even.hdr", sky);
    const Picture picture =
        render(SMALL CLEAR "environment.map=even.hdr background.type=environment scatter.count=30 "
                           "camera.position=0,0,3 camera.target=0,-0.8,0 camera.fov=30");
    for (size_t i = 0; i < value_count(picture); i++)
        ck_assert_double_eq_tol(light_of(picture.values[i]), 0.5, 0.012);
}
END_TEST

#define FROM_ABOVE                                                                                 \
    SMALL "floor.radius=100 floor.reflection=0 environment.map=daylight film.pass=floor "          \
          "film.exposure=0.2 camera.fov=30 " CLEAR

/* The floor's own rim fades a little, even so far off. */
START_TEST(shade_moves_and_scales_with_its_marble) {
    const Picture large = render(FROM_ABOVE "camera.position=0,15,0 camera.target=0,-1,0"),
                  small = render(FROM_ABOVE "marble.position=2,-0.5,1 marble.radius=0.5 "
                                            "camera.position=2,7,1 camera.target=2,-1,1");
    ck_assert_double_gt(psnr(large, small), 55);
}
END_TEST

START_TEST(each_marble_casts_its_own_glow) {
    const Picture picture =
        render(FROM_ABOVE DARK
               "camera.position=0,20,0 floor.glow=2 floor.reach=3 film.exposure=1 floor.radius=20 "
               "marbles.0.marble.position=-3,0,0 marbles.1.marble.position=3,0,0 " LAMP(0, "1,0,0")
                   LAMP(1, "0,0,1"));
    const double *left = pixel(picture, 47, 42), *right = pixel(picture, 112, 42);
    ck_assert_double_gt(left[0], 0.2);
    ck_assert_double_eq(left[2] + right[0], 0);
    ck_assert_double_eq_tol(left[0], right[2], 0.01);
}
END_TEST

START_TEST(the_floor_mirrors_each_marble) {
    const Picture picture =
        render(SMALL DARK AFAR
               "floor.reflection=0.5 floor.radius=20 camera.position=0,1,10 "
               "marbles.0.marble.position=-2,0,0 marbles.1.marble.position=2,0,0 " LAMP(0, "1,0,0")
                   LAMP(1, "0,0,1"));
    const double *left = pixel(picture, 36, 95), *right = pixel(picture, 123, 95);
    ck_assert_double_gt(fmin(left[0], right[2]), 0.3);
    ck_assert_double_lt(left[2] + right[0], 0.02);
}
END_TEST

/* Rolling to the right turns a ball clockwise, by a radian for each radius. */
START_TEST(a_marble_rolls_without_slipping) {
    const char *view =
        SMALL CLEAR "core=true marble.radius=0.5 camera.target=1,0,0 camera.position=1,0,2 ";
    marbler_renderer *renderer = renderer_with(format(
        "%s marble.roll=true marble.position={0:\t[0.2,0,0],1:\t[1,0,0],ease:\tspring}", view));
    const Picture turned =
        render(format("%s marble.position=1,0,0 marble.tilt=%.9f", view, 1.6 * 180 / PI));
    ck_assert_double_gt(psnr(render_frame(renderer, 30), turned), 60);
    marbler_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_roll_round_a_closed_path_loops) {
    marbler_renderer *renderer =
        renderer_with(SMALL CLEAR AFAR
                      "core=true animation.loop=true animation.duration=4 marble.roll=true "
                      "marble.position={0:\t[0,0,0],1:\t[1.5,0,0],2:\t[1.5,0,-2],ease:\tsmooth}");
    ck_assert_double_gt(psnr(render_frame(renderer, 119), render_frame(renderer, 0)),
                        psnr(render_frame(renderer, 14), render_frame(renderer, 15)) + 10);
    marbler_renderer_destroy(renderer);
}
END_TEST

static double total_light(Picture picture) {
    double sum = 0;
    for (size_t i = 1; i < value_count(picture); i += 3) sum += light_of(picture.values[i]);
    return sum;
}

START_TEST(a_moving_marble_is_smeared_and_keeps_its_light) {
    const char *scene = SMALL DARK AFAR LAMP(
        0, "0.5,0.5,0.5") "marbles.0.marble.radius=0.3 "
                          "marbles.0.marble.position={0:\t[-3,0,0],0.2:\t[3,0,0]} ";
    marbler_renderer *sharp = renderer_with(scene),
                     *smeared = renderer_with(
                         format("%s animation.shutter=1 animation.shutter_samples=32", scene));
    const Picture still = render_frame(sharp, 3), streak = render_frame(smeared, 3);
    ck_assert_double_eq_tol(total_light(streak) / total_light(still), 1, 0.01);
    ck_assert_double_eq_tol(light_of(pixel(streak, 80, 60)[1]), 0.5 * 0.6, 0.02);
    marbler_renderer_destroy(sharp);
    marbler_renderer_destroy(smeared);
}
END_TEST

static void note_radius(const marbler_scene *still, int marble, void *radii) {
    ASSERT_OK(
        marbler_scene_largest(still, "marble.radius", 0, (double *)radii + marble, &last_error));
}

START_TEST(every_marble_is_listed_at_a_frame) {
    marbler_scene *scene = scene_with("marbles.0.marble.radius={0:\t0.2,2:\t0.6} scatter.count=2 "
                                      "scatter.size=0.1 scatter.variety=0");
    double radii[4] = {0};
    ASSERT_OK(marbler_scene_list_marbles(scene, 30, note_radius, radii, &last_error));
    for (int i = 0; i < 4; i++)
        ck_assert_double_eq_tol(radii[i], ((double[]){0.4, 0.1, 0.1, 0})[i], 1e-9);
    ck_assert_int_eq(marbler_scene_list_marbles(scene, 0, NULL, NULL, &last_error),
                     MARBLER_BAD_INPUT);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(a_marble_is_located_where_it_is_drawn) {
    marbler_scene *scene = scene_with(SMALL DARK AFAR LAMP(
        0,
        "1,1,1") "camera.orbit=40 camera.shift=0.1,0 environment.rotation=70 "
                 "marbles.0.marble.radius=0.3 marbles.0.marble.position={0:\t[0,0,0],2:\t[2,1,0]}");
    marbler_place place;
    ASSERT_OK(marbler_scene_locate(scene, 30, &place, 1, &last_error));
    ck_assert_double_eq_tol(place.centre[0], 1, 1e-9);
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_renderer_create(scene, NULL, &renderer, &last_error));
    const Picture picture = render_frame(renderer, 30);
    for (int i = 0; i < 8; i++) {
        const double out = place.radius + (i % 2 ? 2 : -2), angle = PI / 4 * (i - i % 2);
        ck_assert_double_eq_tol(
            *pixel(picture, (int)(place.x + out * cos(angle)), (int)(place.y + out * sin(angle))),
            1 - i % 2, 0.1);
    }
    marbler_renderer_destroy(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

#define CROWD                                                                                      \
    "film.size=352x288 film.dither=false scatter.count=24 scatter.size=0.4 floor.glow=1 "          \
    "camera.position=0,1,4 camera.target=0,-0.7,0 camera.fov=40 surface.model=glass "              \
    "volume.palette=seed marbles.0.like=jade marbles.1.like=latticino "                            \
    "marbles.1.marble.position=2,0,-1 "

START_TEST(a_crowd_at_normal_keeps_to_48_db) {
    ck_assert_double_ge(psnr(render(CROWD), render(CROWD "film.quality=exact")), 48);
}
END_TEST

START_TEST(a_crowd_is_the_same_on_any_machine) {
    const char *scene =
        _i ? CROWD "camera.aperture=0.1 film.bloom=1" : CROWD "background.type=transparent";
    ck_assert_double_eq(largest_difference(render(format("%s --threads=3", scene)),
                                           render(format("%s --threads=1 --isa=baseline", scene))),
                        0);
}
END_TEST

TESTS({every_marble_is_listed_at_a_frame, 1}, {a_marble_is_located_where_it_is_drawn, 1},
      {a_list_of_one_is_the_plain_scene, COUNT(KINDS)},
      {moving_and_scaling_marble_and_camera_together_changes_nothing, COUNT(KINDS) - 1},
      {a_shift_moves_the_picture_by_shares_of_its_height, 1},
      {masks_and_depths_are_those_of_the_nearest_ball, 24},
      {a_marble_shows_through_another_and_in_it, 1}, {clear_marbles_vanish_in_an_even_light, 1},
      {shade_moves_and_scales_with_its_marble, 1}, {each_marble_casts_its_own_glow, 1},
      {the_floor_mirrors_each_marble, 1}, {a_marble_rolls_without_slipping, 1},
      {a_roll_round_a_closed_path_loops, 1}, {a_moving_marble_is_smeared_and_keeps_its_light, 1},
      {a_crowd_at_normal_keeps_to_48_db, 1}, {a_crowd_is_the_same_on_any_machine, 2})
