/* Smoke from NumPy's files, in each way that it saves them. */
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>
#include <stdio.h>

#define SMOKE                                                                                      \
    "surface.model=glass surface.roughness=0 surface.ior=1 volume.density=0 film.tonemap=none "    \
    "film.bit_depth=16 film.size=33x33 camera.position=0,0,3 camera.fov=42 "                       \
    "environment.map=light.hdr background.type=environment "                                       \
    "smoke.grid=grid.npy smoke.color=black smoke.density=1"

static FILE *start_grid(const char *type, const char *shape, bool is_fortran) {
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    FILE *file = fopen("grid.npy", "wb");
    ck_assert_ptr_nonnull(file);
    fwrite("\x93NUMPY\1\0\x76\0", 1, 10, file);
    fprintf(file, "%-117s\n",
            format("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }", type,
                   is_fortran ? "True" : "False", shape));
    return file;
}

START_TEST(a_uniform_grid_follows_beer_and_lambert) {
    static const struct {
        const char *type, *bytes;
        double density;
    } CELLS[] = {{"<f2", "\0\x38", 0.5},
                 {"<f4", "\0\0\0\x3f", 0.5},
                 {">f4", "\x3f\xc0\0\0", 1.5},
                 {"<f4", "\0\0\0\xbf", 0},
                 {"<f8", "\0\0\0\0\0\0\xd0\x3f", 0.25},
                 {"|u1", "\x33", 0.2},
                 {"<u2", "\x33\x33", 0.2},
                 {"<i2", "\xff\x7f", 1},
                 {"<i8", "\7\0\0\0\0\0\0\0", 1},
                 {"|b1", "\1", 1}};
    FILE *file = start_grid(CELLS[_i].type, "2, 3, 4", false);
    for (int i = 0; i < 2 * 3 * 4; i++)
        fwrite(CELLS[_i].bytes, (size_t)(CELLS[_i].type[2] - '0'), 1, file);
    fclose(file);
    ck_assert_double_eq_tol(light_of(pixel(render(SMOKE), 16, 16)[0]), exp(-2 * CELLS[_i].density),
                            2e-3);
}
END_TEST

START_TEST(a_grid_that_is_no_cube_or_is_too_faint_gets_a_warning) {
    FILE *file = start_grid("<f4", _i ? "2, 2, 2" : "4, 2, 2", false);
    for (int i = 0; i < (_i ? 8 : 16); i++)
        fwrite(&(float){_i ? 1e-4F : 1}, sizeof(float), 1, file);
    fclose(file);
    marbler_renderer *renderer = renderer_with(SMOKE);
    ck_assert_ptr_nonnull(
        strstr(marbler_renderer_warning(renderer, 0), _i ? "smoke.normalize" : "4 by 2 by 2"));
    marbler_renderer_destroy(renderer);
    ck_assert_double_eq_tol(light_of(pixel(render(SMOKE " smoke.normalize=true"), 16, 16)[0]),
                            exp(-2), 2e-3);
}
END_TEST

START_TEST(a_grid_is_indexed_by_x_y_and_z_in_either_order) {
    FILE *file = start_grid("|u1", "8, 6, 2", _i);
    for (int i = 0; i < 8 * 6 * 2; i++) {
        const int x = _i ? i % 8 : i / (6 * 2), y = (_i ? i / 8 : i / 2) % 6;
        fputc(x >= 4 && y >= 3 ? UINT8_MAX : 0, file);
    }
    fclose(file);
    const Picture picture = render(SMOKE);
    ck_assert_double_lt(pixel(picture, 22, 10)[0], 0.6);
    ck_assert_double_gt(pixel(picture, 10, 10)[0], 0.99);
    ck_assert_double_gt(pixel(picture, 22, 22)[0], 0.99);
}
END_TEST

/* Lone cells of dense smoke in a haze of that code. A march can leap only where the haze is 0. */
static Picture render_specks(uint16_t haze, const char *settings) {
    enum { CELLS = 64 * 64 * 64, SPECKS = 150 };
    FILE *file = start_grid("<u2", "64, 64, 64", false);
    seed_random(1);
    for (int i = 0; i < CELLS; i++) {
        const uint16_t code = random_between(0, CELLS) < SPECKS ? UINT16_MAX : haze;
        fwrite(&code, sizeof code, 1, file);
    }
    fclose(file);
    return render(format(SMOKE " film.size=96x96 smoke.density=30 %s", settings));
}

START_TEST(a_leap_over_empty_space_misses_no_smoke) {
    static const char *const SETTINGS[] = {"film.quality=exact", "surface.ior=1.5 smoke.color=red",
                                           "liquid.level=0.7 liquid.glow=0.2 liquid.waves=0"};
    const Picture leaping = render_specks(0, SETTINGS[_i]);
    ck_assert_double_lt(largest_difference(leaping, render_specks(1, SETTINGS[_i])), 2e-3);
    ck_assert_double_gt(
        largest_difference(leaping, render_specks(0, format("%s smoke.density=0", SETTINGS[_i]))),
        0.1);
}
END_TEST

START_TEST(axes_of_length_one_are_dropped) {
    static const char *const SHAPES[] = {"4, 3, 2, 1", "1, 4, 3, 2", "1, 1, 4, 3, 2"};
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        FILE *file = start_grid("|u1", i ? SHAPES[_i / 2] : "4, 3, 2", _i % 2);
        for (int cell = 0; cell < 4 * 3 * 2; cell++) fputc(10 * cell, file);
        fclose(file);
        pictures[i] = render(SMOKE);
    }
    ck_assert_double_eq(largest_difference(pictures[0], pictures[1]), 0);
}
END_TEST

static void save_long_doubles(const char *bytes) {
    FILE *file = start_grid("<f16", "2, 2, 2", false);
    for (int i = 0; i < 8; i++) fwrite(bytes, 16, 1, file);
    fclose(file);
}

/* It is 0.5, and NumPy leaves junk in the last six bytes. */
START_TEST(the_long_doubles_of_x86_are_read) {
    save_long_doubles("\0\0\0\0\0\0\0\x80\xfe\x3f"
                      "junk..");
    ck_assert_double_eq_tol(light_of(pixel(render(SMOKE), 16, 16)[0]), exp(-1), 2e-3);
}
END_TEST

static void assert_refused(const char *words) {
    marbler_scene *scene = scene_with(SMOKE);
    marbler_renderer *renderer = NULL;
    ASSERT_FAILS(marbler_renderer_create(scene, NULL, &renderer, &last_error), MARBLER_BAD_INPUT,
                 words);
    ck_assert_ptr_nonnull(strstr(last_error.message, "grid.npy"));
    marbler_scene_destroy(scene);
}

START_TEST(a_bad_array_is_refused_with_its_cause) {
    static const struct {
        const char *type, *shape;
        int cells;
        float value;
        const char *words;
    } BAD[] = {{"<f4", "2, 2, 2", 5, 1, "cut short: it has 2 of its 4 rows"},
               {"<f4", "2, 4", 8, 1, "its shape is (2, 4)"},
               {"<f4", "2, 2, 2, 3", 24, 1, "expected 3 dimensions"},
               {"<f4", "0, 2, 2", 0, 1, "at least 2 cells"},
               {"<f4", "512, 512, 512", 0, 1, "past the limit"},
               {"<f4", "2, 2, 2", 8, NAN, "cell [0, 0, 0] is not finite"},
               {"<f4", "2, 2, 2", 8, INFINITY, "is not finite"},
               {"<c8", "2, 2, 2", 16, 1, "its type is '<c8'"}};
    FILE *file = start_grid(BAD[_i].type, BAD[_i].shape, false);
    for (int i = 0; i < BAD[_i].cells; i++) fwrite(&BAD[_i].value, sizeof(float), 1, file);
    fclose(file);
    assert_refused(BAD[_i].words);
}
END_TEST

START_TEST(the_long_doubles_of_aarch64_are_refused_by_name) {
    static const char *const HALF_TENTH_AND_THIRD[] = {
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xfe\x3f",
        "\0\0\0\0\0\0\0\xa0\x99\x99\x99\x99\x99\x99\xfb\x3f",
        "\0\0\0\0\0\0\0\x50\x55\x55\x55\x55\x55\x55\xfd\x3f"};
    save_long_doubles(HALF_TENTH_AND_THIRD[_i]);
    assert_refused("128-bit long doubles");
}
END_TEST

START_TEST(another_kind_of_file_is_named) {
    static const char *const FILES[][2] = {{"", "empty"},
                                           {"PK\3\4", ".npz archive"},
                                           {"1, 2, 3\n4, 5, 6\n", "not a NumPy"},
                                           {"\x93NUMPY\1", "cut short in its header"}};
    save_hdr("light.hdr", flat_map(8, 4, 3, 1));
    save_text("grid.npy", FILES[_i][0]);
    assert_refused(FILES[_i][1]);
}
END_TEST

TESTS({a_grid_that_is_no_cube_or_is_too_faint_gets_a_warning, 2},
      {a_leap_over_empty_space_misses_no_smoke, 3}, {axes_of_length_one_are_dropped, 6},
      {the_long_doubles_of_x86_are_read, 1}, {the_long_doubles_of_aarch64_are_refused_by_name, 3},
      {a_uniform_grid_follows_beer_and_lambert, 10},
      {a_grid_is_indexed_by_x_y_and_z_in_either_order, 2},
      {a_bad_array_is_refused_with_its_cause, 8}, {another_kind_of_file_is_named, 4})
