/* Decals and text: where they lie, how they read, and that light treats them as paint. */
#include "support/diagram.h"
#include "support/reference.h"

#include "base/resources.h"
#include "lettering/layout.h"

#include <stdlib.h>

static const char *const MODELS[] = {BLACK_BALL, IN_WHITE AIR_BALL};

/* Twice as wide as tall, with red in its top left quarter and nothing elsewhere. */
static void save_badge(void) {
    const Picture badge = picture_create(128, 64, 4);
    for (int i = 0; i < 64 * 32; i++)
        pixel(badge, i % 64, i / 64)[0] = pixel(badge, i % 64, i / 64)[3] = 1;
    save_png("badge.png", badge, 8);
    save_white_room();
}

/* The ball's rim mirrors the white room, and is no part of the ink. */
static Ink red_ink_of(Picture picture) {
    for (size_t i = 0; i < value_count(picture); i += picture.channels)
        picture.values[i] =
            reference_srgb(fmax(light_of(picture.values[i]) - light_of(picture.values[i + 1]), 0));
    return ink_of(picture, 0);
}

static void assert_box(Ink ink, int left, int right, int top, int bottom) {
    ck_assert_msg(abs(ink.left - left) + abs(ink.right - right) + abs(ink.top - top) +
                          abs(ink.bottom - bottom) <=
                      1,
                  "the ink is from %d to %d and from %d to %d", ink.left, ink.right, ink.top,
                  ink.bottom);
}

START_TEST(a_picture_is_upright_and_undistorted) {
    save_badge();
    const char *scene = format("%s decal.image=badge.png decal.size=1.2", MODELS[_i]);
    const Ink ink = red_ink_of(render(scene));
    assert_box(ink, 20, 50, 35, 50);
    ck_assert_double_eq_tol(ink.area, 30 * 15, 25);
    assert_box(red_ink_of(render(format("%s marble.mirror=true", scene))), 20, 50, 35, 50);
    assert_box(red_ink_of(render(format("%s decal.offset=0.2,0.4", scene))), 30, 60, 15, 30);
}
END_TEST

START_TEST(the_far_side_is_bare_unless_it_has_a_copy) {
    save_badge();
    const char *scene = BLACK_BALL "decal.image=badge.png decal.size=1.2 marble.turn=180";
    ck_assert_double_lt(red_ink_of(render(scene)).area, 0.5);
    assert_box(red_ink_of(render(format("%s decal.back=true", scene))), 20, 50, 35, 50);
    assert_box(red_ink_of(render(format("%s decal.turn=180", scene))), 20, 50, 35, 50);
}
END_TEST

START_TEST(a_list_stacks_its_decals) {
    save_white_room();
    const Picture picture =
        render(BLACK_BALL "decal=[{patch:\tred,patch_size:\t1},{patch:\tblue,patch_size:\t0.4}]");
    marbler_scene *scene = scene_with(BLACK_BALL "decal.2.text=gone");
    ASSERT_OK(marbler_scene_parse(
        scene, "decal: [{patch: red, patch_size: 1}, {patch: blue, patch_size: 0.4}]",
        &last_error));
    char *value = NULL;
    ASSERT_OK(marbler_scene_get(scene, "decal.2", &value, &last_error));
    ck_assert_str_eq(value, "false");
    free(value);
    ASSERT_OK(marbler_scene_get(scene, "decal.1.patch_size", &value, &last_error));
    ck_assert_str_eq(value, "0.4");
    free(value);
    ck_assert_double_gt(pixel(picture, 50, 50)[2] - pixel(picture, 50, 50)[0], 0.9);
    ck_assert_double_gt(pixel(picture, 68, 50)[0] - pixel(picture, 68, 50)[2], 0.9);
    ASSERT_FAILS(marbler_scene_parse(scene, "decal: [{}, {}, {}, {}]", &last_error),
                 MARBLER_BAD_INPUT, "at most 3");
    marbler_scene_destroy(scene);
}
END_TEST

/* An L's ink lies low and to the left. Its stem's edge goes from dark to light within two pixels at
 * any size. */
START_TEST(text_reads_right_and_is_sharp) {
    static const char *const PLACES[] = {BLACK_BALL "decal.text=L decal.color=red decal.size=1",
                                         IN_WHITE AIR_BALL
                                         "inlay.text=L inlay.color=red inlay.size=1"};
    static const int SIDES[] = {32, 100, 1000};
    save_white_room();
    const int side = SIDES[_i / 2];
    const Picture picture = render(format("%s film.size=%d", PLACES[_i % 2], side));
    const Ink ink = red_ink_of(picture);
    const double nearness = _i % 2 ? 1 : 100 / (100 - sqrt(1 - 0.5 * 0.5 - 0.3 * 0.3));
    ck_assert_double_eq_tol(ink.bottom - ink.top, nearness * side / 2, 1.5);
    ck_assert_int_le(abs(ink.top + ink.bottom - side), 1);
    ck_assert_double_lt(ink.x, 0.48 * side);
    ck_assert_double_gt(ink.y, 0.52 * side);
    ck_assert_double_lt(light_of(*pixel(picture, ink.left - 2, 2 * side / 5)), 0.03);
    ck_assert_double_gt(light_of(*pixel(picture, ink.left + 1, 2 * side / 5)), 0.9);
}
END_TEST

START_TEST(numbers_fitted_by_height_are_equally_tall) {
    save_white_room();
    const char *scene = BLACK_BALL "decal.color=red decal.size=0.6 decal.fit=height decal.text=";
    assert_box(red_ink_of(render(format("%s1", scene))), 39, 61, 35, 65);
    const Ink wide = red_ink_of(render(format("%s17", scene)));
    ck_assert_int_eq(wide.bottom - wide.top, 30);
    ck_assert_int_gt(wide.right - wide.left, 45);
}
END_TEST

/* The glyphs of a text in the built-in font. They last until the next call. */
static Layout layout_of(const char *text) {
    static Glyph kept[32];
    const Resource *font = resource_find("font", "ttf");
    Layout layout;
    ASSERT_OK(lay_out_text(
        &layout, &(Lettering){text, {font->bytes, font->size}, .is_centred = true}, &last_error));
    memcpy(kept, layout.glyphs, layout.count * sizeof *kept);
    free(layout.glyphs);
    return (Layout){kept, layout.count};
}

static unsigned glyph_of(const char *letter) { return layout_of(letter).glyphs->index; }

START_TEST(text_is_shaped) {
    const unsigned alef = glyph_of("\u05d0"), bet = glyph_of("\u05d1"), one = glyph_of("1"),
                   two = glyph_of("2"), a = glyph_of("A"), lone_beh = glyph_of("\u0628"),
                   e_acute = glyph_of("\u00e9");
    /* Hebrew runs from right to left, and digits in it still from left to right. */
    const unsigned expected[] = {a, one, two, bet, alef};
    Layout layout = layout_of("A\u05d0\u05d1"
                              "12");
    ck_assert_int_eq(layout.count, COUNT(expected));
    for (int i = 0; i < COUNT(expected); i++) ck_assert_int_eq(layout.glyphs[i].index, expected[i]);

    /* Arabic letters join, so the same letter has three forms in one word. */
    layout = layout_of("\u0628\u0628\u0628");
    for (int i = 0; i < 3; i++) {
        ck_assert_int_ne(layout.glyphs[i].index, lone_beh);
        ck_assert_int_ne(layout.glyphs[i].index, layout.glyphs[(i + 1) % 3].index);
    }
    ck_assert_int_eq(glyph_of("e\u0301"), e_acute); /* as macOS spells it */

    layout = layout_of("A\r\nAAA\n");
    ck_assert_int_eq(layout.count, 4);
    ck_assert_double_eq_tol(layout.glyphs[2].x, layout.glyphs[0].x, 0.03);
    ck_assert_double_eq(layout.glyphs[2].y, -LINE_PITCH);
}
END_TEST

START_TEST(a_font_comes_from_a_file) {
    const Resource *font = resource_find("font", "ttf");
    save_white_room();
    save_bytes("own.ttf", font->bytes, font->size);
    const char *scene = BLACK_BALL "decal.text=Ag";
    ck_assert_double_eq(
        largest_difference(render(format("%s film.quality=exact", scene)),
                           render(format("%s film.quality=exact decal.font=own.ttf", scene))),
        0);
    save_bytes("cut.ttf", font->bytes, font->size / 3);
    save_text("words.ttf", "no font");
    assert_refused(scene_with("decal.text=A decal.font=cut.ttf"),
                   "decal.font: cannot read 'cut.ttf'");
    assert_refused(scene_with("decal.text=A decal.font=words.ttf"), "TrueType");
    assert_refused(scene_with("decal.text=A decal.font=absent.ttf"), "absent.ttf");
    assert_refused(scene_with("decal.text=A\u4e2d"),
                   "decal.text: the font has no letter '\u4e2d' (U+4E2D)");
}
END_TEST

START_TEST(text_stays_text) {
    static const char *const TEXTS[] = {"007", "no",   "#1",  "[a]",  "{b: c}",
                                        "'d'", "e\nf", " g ", "null", "1e3"};
    marbler_scene *scene = scene_with(""), *again = scene_with("");
    char *yaml = NULL, *text = NULL;
    ASSERT_OK(marbler_scene_set(scene, "decal.text", TEXTS[_i], &last_error));
    ASSERT_OK(marbler_scene_text(scene, false, &yaml, &last_error));
    ASSERT_OK(marbler_scene_parse(again, yaml, &last_error));
    ASSERT_OK(marbler_scene_get(again, "decal.text", &text, &last_error));
    ck_assert_str_eq(text, TEXTS[_i]);
    free(yaml), free(text);
    marbler_scene_destroy(scene), marbler_scene_destroy(again);
}
END_TEST

/* A ball of air, lit from overhead, with a patch on its top: the floor under that is dark. */
START_TEST(a_decal_casts_a_shadow) {
    const char *scene = AIR_BALL "marble.position=0,2,0 camera.position=0,0,3 camera.target=0,-1,0 "
                                 "camera.fov=10 film.size=16x16 "
                                 "film.tonemap=none environment.brightness=0 lights.0.from=0,1,0 "
                                 "lights.0.size=2 floor.color=white floor.reflection=0 ";
    const double lit = light_of(*pixel(render(scene), 8, 8));
    ck_assert_double_gt(lit, 0.5);
    ck_assert_double_lt(
        light_of(*pixel(
            render(format("%s marble.tilt=90 decal.turn=-90 decal.patch=black decal.patch_size=1",
                          scene)),
            8, 8)),
        lit / 20);
}
END_TEST

/* Across an I on a white ball, the middle is white again between two black lines. */
START_TEST(an_outline_shows_white_letters_on_white) {
    save_white_room();
    const Picture picture =
        render(IN_WHITE "volume.color_a=white volume.color_b=white decal.text=I decal.outline=0.1");
    const double expected[] = {1, 0, 1, 0, 1};
    const int columns[] = {36, 42, 50, 57, 63};
    for (int i = 0; i < COUNT(columns); i++)
        ck_assert_double_eq_tol(light_of(*pixel(picture, columns[i], 50)), expected[i], 0.06);
}
END_TEST

TESTS({an_outline_shows_white_letters_on_white, 1},
      {a_picture_is_upright_and_undistorted, COUNT(MODELS)},
      {the_far_side_is_bare_unless_it_has_a_copy, 1}, {a_list_stacks_its_decals, 1},
      {text_reads_right_and_is_sharp, 6}, {numbers_fitted_by_height_are_equally_tall, 1},
      {text_is_shaped, 1}, {a_font_comes_from_a_file, 1}, {text_stays_text, 10},
      {a_decal_casts_a_shadow, 1})
