/* CSS's spellings of colour. The pairs are examples from CSS Color 4, or follow from it at once. */
#include "scene/model/scene.h"
#include "support/harness.h"
#include "support/picture.h"

static const char *const SAME_COLORS[][2] = {
    {"30a0ff", "#30a0ff"},
    {"0x30A0FF", "#30a0ff"},
    {"#30a0ffff", "#30a0ff"},
    {"#f80f", "#ff8800"},
    {"rgb(100% 0% none / 100%)", "red"},
    {"rgba(48, 160, 255, 1)", "#30a0ff"},
    {"hsla(0.5turn 100% 50% / 1)", "cyan"},
    {"hsl(200grad 100% 25.1%)", "teal"},
    {"hwb(150 20% 10%)", "rgb(20% 90% 55%)"},
    {"hwb(45 40% 80%)", "rgb(33.33% 33.33% 33.33%)"},
    {"lab(29.2345% 39.3825 20.0664)", "rgb(49.06% 13.87% 15.9%)"},
    {"lch(52.2345% 72.2 56.2)", "rgb(77.61% 36.34% 2.45%)"},
    {"oklab(0.628 0.2249 0.1258)", "red"},
    {"oklch(45.2% 0.3132 264.05)", "blue"},
    {"color(srgb 1 0.5 0)", "rgb(255 127.5 0)"},
    {"color(srgb-linear 0.2 0.4 0.6)", "[0.2, 0.4, 0.6]"},
    {"color(display-p3 0.9175 0.2003 0.1386)", "red"},
    {"color(a98-rgb 0.8586 0 0)", "red"},
    {"color(xyz-d65 0.4124 0.2126 0.0193)", "red"},
    {"color(xyz-d50 0.9643 1 0.8251)", "white"},
    {"color(prophoto-rgb 1 1 1)", "white"},
    {"color(rec2020 1 1 1)", "white"},
    {"color(rec2020 0.5 0.5 0.5)", "[0.18946, 0.18946, 0.18946]"},
    {"color(rec2020 0.8235 0.3284 0.1803)", "red"},
    {"color(display-p3-linear 0.8225 0.0332 0.0171)", "red"},
    /* Arguments that are out of range. */
    {"rgb(300, -20, 128)", "rgb(255 0 128)"},
    {"rgb(110% -10% 50% / 150%)", "rgb(100% 0% 50%)"},
    {"hsl(120 -50% 40%)", "rgb(40% 40% 40%)"},
    {"hsl(120 50% 140%)", "white"},
    {"hsl(120 50% -5%)", "black"},
    {"hwb(0 150% 50%)", "rgb(75% 75% 75%)"},
    {"lab(140 -60 20)", "lab(100 -60 20)"},
    {"lab(-30 120 0)", "lab(0 120 0)"},
    {"lch(50 -40 90)", "lab(50 0 0)"},
    {"lch(120% 80 30)", "lch(100 80 30)"},
    {"oklab(1.4 0.2 0)", "oklab(1 0.2 0)"},
    {"oklch(0.5 -0.1 270)", "[0.125, 0.125, 0.125]"},
    {"oklch(150% 0.2 30)", "oklch(1 0.2 30)"},
};

START_TEST(spellings_of_one_colour_agree) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_set(scene, "volume.color_a", SAME_COLORS[_i][0], &last_error));
    ASSERT_OK(marbler_scene_set(scene, "volume.color_b", SAME_COLORS[_i][1], &last_error));
    for (int c = 0; c < 3; c++)
        ck_assert_float_eq_tol(scene->marble.volume_color_a.rgb[c],
                               scene->marble.volume_color_b.rgb[c], 0.002);
    marbler_scene_destroy(scene);
}
END_TEST

/* ProPhoto's curve is a straight line below 1/32. */
START_TEST(a_dark_prophoto_colour_is_linear) {
    marbler_scene *scene = scene_with("");
    ASSERT_OK(marbler_scene_set(scene, "volume.color_a", "color(prophoto-rgb 0.016 0.016 0.016)",
                                &last_error));
    ck_assert_float_eq_tol(scene->marble.volume_color_a.rgb[1], 0.001, 1e-6);
    marbler_scene_destroy(scene);
}
END_TEST

static const char *const NOT_COLORS[] = {"123",          "#12345",          "rgb(1, 2)",
                                         "rgb(1 2 3) x", "oklch(0.5 0.1)",  "color(cmyk 1 1 1)",
                                         "transparent",  "rgb(1 2 3 / 0.5)"};

START_TEST(what_is_no_colour_is_refused) {
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_set(scene, "volume.color_a", NOT_COLORS[_i], &last_error),
                 MARBLER_BAD_INPUT, "a CSS colour");
    marbler_scene_destroy(scene);
}
END_TEST

TESTS({a_dark_prophoto_colour_is_linear, 1}, {spellings_of_one_colour_agree, COUNT(SAME_COLORS)},
      {what_is_no_colour_is_refused, COUNT(NOT_COLORS)})
