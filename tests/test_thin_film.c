/* Thin films against optics. */
#include "support/diagram.h"

#define FILM "surface.iridescence.variation=0 surface.iridescence."

static const char *const MODELS[] = {IN_WHITE "surface.roughness=0 volume.color_b=black ",
                                     IN_WHITE AIR_BALL "surface.ior=1.5 "};

static double reflected(const char *scene, int channel) {
    return light_of(pixel(render(format("%s film.pass=reflection", scene)), 50, 50)[channel]);
}

/* A film far thinner than light does nothing. One far thicker adds its two faces' reflections with
 * no colour. A quarter wave whose index is the root of the glass's cancels green, as on a lens. */
START_TEST(reflectances_head_on_are_the_textbook_ones) {
    save_white_room();
    const double top = pow(1.0 / 3, 2), bottom = pow(0.5 / 3.5, 2);
    for (int c = 0; c < 3; c++) {
        ck_assert_double_eq_tol(reflected(format("%s" FILM "thickness=0", MODELS[_i]), c), 0.04,
                                1e-3);
        ck_assert_double_eq_tol(
            reflected(format("%s" FILM "thickness=2000 " FILM "ior=2", MODELS[_i]), c),
            (top + bottom - 2 * top * bottom) / (1 - top * bottom), 0.01);
    }
    const char *coated = format("%s" FILM "thickness=112 " FILM "ior=1.2247", MODELS[_i]);
    ck_assert_double_lt(reflected(coated, 1), 3e-4);
    ck_assert_double_gt(reflected(coated, 2), 2e-3);
}
END_TEST

START_TEST(a_bubble_in_a_white_room_vanishes) {
    save_white_room();
    const Picture picture = render(format(
        IN_WHITE AIR_BALL
        "surface.ior=%s surface.iridescence=true film.exposure=0.5 background.type=environment",
        _i ? "1.5" : "1"));
    for (size_t i = 0; i < value_count(picture); i++)
        ck_assert_double_eq_tol(light_of(picture.values[i]), 0.5, 0.004);
}
END_TEST

/* Only light that gets straight through both walls sees the black backdrop.
 */
START_TEST(a_bubble_reflects_from_both_walls) {
    save_white_room();
    const char *scene = IN_WHITE AIR_BALL FILM "thickness=310";
    const double once = reflected(scene, 1);
    ck_assert_double_eq_tol(once, 0.078, 0.005);
    ck_assert_double_eq_tol(light_of(pixel(render(scene), 50, 50)[1]), 1 - pow(1 - once, 2), 2e-3);
}
END_TEST

START_TEST(swirls_move_with_the_volume_and_loop) {
    save_white_room();
    const char *scene =
        IN_WHITE AIR_BALL "surface.iridescence=true animation.duration=2 animation.fps=50 ";
    marbler_renderer *still = renderer_with(format("%s volume.speed=0", scene)),
                     *loop = renderer_with(format("%s animation.loop=true", scene));
    ck_assert_double_eq(largest_difference(render_frame(still, 0), render_frame(still, 50)), 0);
    const Picture first = render_frame(loop, 0);
    const double step = largest_difference(first, render_frame(loop, 1));
    ck_assert_double_gt(largest_difference(first, render_frame(loop, 50)), 5 * step);
    ck_assert_double_lt(largest_difference(first, render_frame(loop, 99)), 1.5 * step);
    marbler_renderer_destroy(still);
    marbler_renderer_destroy(loop);
}
END_TEST

TESTS({reflectances_head_on_are_the_textbook_ones, COUNT(MODELS)},
      {a_bubble_in_a_white_room_vanishes, 2}, {a_bubble_reflects_from_both_walls, 1},
      {swirls_move_with_the_volume_and_loop, 1})
