/* What makes glass look real: thick paint, depth, pontil marks, wear, and a backdrop that agrees.
 */
#include "support/diagram.h"

#include <stdlib.h>

#define GLOWING                                                                                    \
    HEAD_ON AIR_BALL                                                                               \
        "environment.brightness=0 handmade.wobble=0 handmade.streaks=0 handmade.ripple=0 "

/* A flat disc of smoky glass, before a white backdrop. */
START_TEST(a_thick_vane_is_clearer_at_its_edge_and_denser_at_a_slant) {
    const char *scene =
        GLOWING "background.color=white vanes.count=2 vanes.twist=0 vanes.radius=0.9 "
                "vanes.height=0.9 vanes.opacity=0.5 vanes.colors=black ";
    const Picture film = render(scene), thick = render(format("%s paint.thickness=1", scene)),
                  slanted = render(format("%s paint.thickness=1 marble.turn=60", scene));
    ck_assert_double_eq_tol(light_of(*pixel(film, 54, 50)), 0.5, 0.01);
    ck_assert_double_eq_tol(light_of(*pixel(film, 92, 50)), 0.5, 0.01);
    ck_assert_double_lt(light_of(*pixel(thick, 54, 50)), 0.4);
    ck_assert_double_gt(light_of(*pixel(thick, 92, 50)), 0.65);
    ck_assert_double_lt(light_of(*pixel(slanted, 52, 50)), 0.7 * light_of(*pixel(thick, 54, 50)));
}
END_TEST

/* Seen from a pole, the threads are spokes. Each is still there, and some now end sooner. */
START_TEST(depth_moves_threads_inwards_and_loses_none) {
    const char *scene = GLOWING "camera.position=0,100,0 core.radius=0.9 core.height=0.9 "
                                "core.stripes=12 core.cover=0.4 core.colors=white core.glow=1 ";
    const Picture flat = render(scene), deep = render(format("%s handmade.depth=1", scene));
    int shortened = 0;
    for (int i = 0; i < 360; i++) {
        for (int out = 30; out <= 43; out += 13) {
            const int x = 50 + (int)floor(out * cos(i * M_PI / 180)),
                      y = 50 + (int)floor(out * sin(i * M_PI / 180));
            const double lost = light_of(*pixel(flat, x, y)) - light_of(*pixel(deep, x, y));
            if (out == 30) ck_assert_double_eq_tol(lost, 0, 0.1);
            shortened += lost > 0.9;
        }
    }
    ck_assert_int_gt(shortened, 30);
}
END_TEST

START_TEST(a_pontil_cuts_the_poles_off) {
    const char *scene = GLOWING "core.radius=0.8 core.height=0.8 core.colors=white core.glow=1 ";
    const Ink whole = ink_of(render(scene), 0),
              cut = ink_of(render(format("%s handmade.pontil=1", scene)), 0);
    ck_assert_int_eq(whole.bottom - whole.top, 80);
    ck_assert_int_lt(cut.bottom - cut.top, 77);
    ck_assert_int_eq(cut.right - cut.left, 80);
}
END_TEST

START_TEST(wear_is_off_unless_asked_for) {
    save_white_room();
    const char *scene = _i ? IN_WHITE AIR_BALL : BLACK_BALL;
    const double plain = ink_of(render(format("%s handmade=true", scene)), 0).area;
    ck_assert_double_eq_tol(ink_of(render(scene), 0).area, plain, 2);
    ck_assert_double_gt(ink_of(render(format("%s handmade.wear=1", scene)), 0).area, plain + 15);
}
END_TEST

START_TEST(a_ball_of_air_shows_the_blurred_room_behind_it) {
    const char *scene = AIR_BALL "environment.map=room background.type=environment film.size=96x96 "
                                 "camera.position=0,0,5 camera.fov=30 ";
    const Picture sharp = render(scene), blurred = render(format("%s background.blur=3", scene)),
                  empty = render(format("%s background.blur=3 marble.position=0,50,0", scene));
    ck_assert_double_gt(psnr(blurred, empty), 45);
    ck_assert_double_lt(psnr(sharp, empty), 30);
}
END_TEST

/* The listing is that of a frame of `handful`, whose marbles are `like` scenes that have changed.
 */
START_TEST(a_frame_of_1_1_keeps_its_marbles) {
    static const char *const KEPT[][2] = {
        {"marbles.0.core.stripes", "18"},   {"marbles.1.vanes.height", "0.8"},
        {"marbles.1.paint.thickness", "0"}, {"marbles.1.marble.tilt", "-52"},
        {"marbles.2.handmade.depth", "0"},  {"marbles.3.flakes.count", "4000"},
        {"marbles.3.handmade.pontil", "0"}};
    marbler_scene *scene = scene_with(""), *again = scene_with("");
    char *text = NULL;
    ASSERT_OK(marbler_scene_parse(scene, read_bytes(TEST_DATA "/handful-1.1.yaml", &(size_t){0}),
                                  &last_error));
    ASSERT_OK(marbler_scene_text(scene, false, &text, &last_error));
    ASSERT_OK(marbler_scene_parse(again, text, &last_error));
    for (int i = 0; i < 2 * COUNT(KEPT); i++) {
        free(text);
        ASSERT_OK(marbler_scene_get(i % 2 ? again : scene, KEPT[i / 2][0], &text, &last_error));
        ck_assert_str_eq(text, KEPT[i / 2][1]);
    }
    free(text);
    marbler_scene_destroy(scene);
    marbler_scene_destroy(again);
}
END_TEST

START_TEST(flecks_keep_their_share_of_a_small_marble) {
    const char *scene =
        GLOWING "core.stripes=1 core.radius=0.9 core.height=0.9 core.mottle=0.6 core.glow=1 "
                "core.colors=[black,white,white] ";
    const double large =
        ink_of(render(format("%s film.size=600x600", scene)), 0).area / (600 * 600);
    ck_assert_double_gt(large, 0.05);
    for (int side = 50; side <= 200; side *= 2)
        ck_assert_double_eq_tol(
            ink_of(render(format("%s film.size=%dx%d", scene, side, side)), 0).area / (side * side),
            large, 0.05 * large);
}
END_TEST

TESTS({flecks_keep_their_share_of_a_small_marble, 1}, {a_frame_of_1_1_keeps_its_marbles, 1},
      {a_thick_vane_is_clearer_at_its_edge_and_denser_at_a_slant, 1},
      {depth_moves_threads_inwards_and_loses_none, 1}, {a_pontil_cuts_the_poles_off, 1},
      {wear_is_off_unless_asked_for, 2}, {a_ball_of_air_shows_the_blurred_room_behind_it, 1})
