/* Samples that go in and come out with no file between. */
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define SMALL "film.size=40x32 maps.displacement.width=32 surface.roughness=0.5 "

enum { WIDTH = 16, HEIGHT = 8 };

/* It saves the same samples as "map.png". */
static void offer_grain(marbler_scene *scene, int channels) {
    const Picture grain = grainy_map(WIDTH, HEIGHT, channels);
    uint8_t codes[WIDTH * HEIGHT * 4];
    for (size_t i = 0; i < value_count(grain); i++) {
        codes[i] = (uint8_t)lround(grain.values[i] * 255);
        grain.values[i] = codes[i] / 255.0;
    }
    save_png("map.png", grain, 8);
    ASSERT_OK(marbler_scene_offer_array(scene, "grain", codes,
                                        (marbler_format){WIDTH, HEIGHT, channels, 8}, &last_error));
}

static const struct {
    const char *settings, *key;
    int channels;
} USES[] = {{"", "maps.height", 1},
            {"", "environment.map", 3},
            {"background.type=image", "background.image", 3},
            {"surface.model=glass volume.density=0", "inlay.image", 4}};

START_TEST(an_array_stands_for_a_file_until_it_is_replaced) {
    marbler_scene *scene = scene_with(format(SMALL "%s", USES[_i].settings)), *copy = NULL;
    marbler_renderer *renderer = renderer_with(SMALL);
    Picture expected = {0};
    for (int turn = 0; turn < 2; turn++) {
        offer_grain(scene, USES[_i].channels);
        ASSERT_OK(marbler_scene_set(scene, USES[_i].key, "grain", &last_error));
        ASSERT_OK(marbler_renderer_update(renderer, scene, &last_error));
        expected = render(format(SMALL "%s %s=map.png", USES[_i].settings, USES[_i].key));
        ck_assert_double_eq(largest_difference(render_frame(renderer, 0), expected), 0);
    }
    ck_assert_ptr_null(marbler_scene_file(scene, 0));
    ck_assert_str_eq(marbler_scene_array(scene, 0, NULL, NULL), "grain");
    ck_assert_ptr_null(marbler_scene_array(scene, 1, NULL, NULL));

    ASSERT_OK(marbler_scene_copy(scene, &copy, &last_error));
    offer_grain(scene, USES[_i].channels);
    marbler_scene_destroy(scene);
    marbler_renderer_destroy(renderer);
    ASSERT_OK(marbler_renderer_create(copy, NULL, &renderer, &last_error));
    marbler_scene_destroy(copy);
    ck_assert_double_eq(largest_difference(render_frame(renderer, 0), expected), 0);
    marbler_renderer_destroy(renderer);
}
END_TEST

static const struct {
    marbler_format format;
    const char *offered, *saved;
} MISTAKES[] = {{{0, 1, 1, 8}, "is empty", ""},
                {{1, 1, 1, 12}, "not 12", "not 12"},
                {{1 << 20, 1 << 20, 1, 8}, "at most", ""}};

START_TEST(a_bad_format_is_refused_unread) {
    marbler_scene *scene = scene_with("");
    ASSERT_FAILS(marbler_scene_offer_array(scene, "a", "", MISTAKES[_i].format, &last_error),
                 MARBLER_BAD_INPUT, MISTAKES[_i].offered);
    ASSERT_FAILS(marbler_save_pixels("", MISTAKES[_i].format, "a.png", NULL, &last_error),
                 MARBLER_BAD_INPUT, MISTAKES[_i].saved);
    ck_assert_int_ne(access("a.png", F_OK), 0);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(linear_light_is_the_frame_before_its_curve) {
    marbler_renderer *renderer = renderer_with(
        SMALL "film.tonemap=none film.bit_depth=16 film.exposure=2 background.type=color");
    float light[32][40][3];
    ASSERT_FAILS(marbler_render_linear(renderer, 3, **light, sizeof *light / 2, &last_error),
                 MARBLER_BAD_INPUT, "480 bytes");
    ASSERT_OK(marbler_render_linear(renderer, 3, **light, sizeof *light, &last_error));
    ASSERT_OK(
        marbler_save_pixels(light, (marbler_format){40, 32, 3, 32}, "a.png", NULL, &last_error));
    const Picture saved = read_png("a.png"), frame = render_frame(renderer, 3);
    /* On the outline, a frame clips before it blends. */
    for (int y = 8; y < 24; y++) {
        for (int i = 12 * 3; i < 28 * 3; i++)
            ck_assert_double_eq_tol(pixel(saved, 0, y)[i], pixel(frame, 0, y)[i], 1e-3);
    }
    marbler_renderer_destroy(renderer);
}
END_TEST

TESTS({an_array_stands_for_a_file_until_it_is_replaced, COUNT(USES)},
      {a_bad_format_is_refused_unread, COUNT(MISTAKES)},
      {linear_light_is_the_frame_before_its_curve, 1})
