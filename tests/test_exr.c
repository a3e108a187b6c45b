/* Reading OpenEXR files. */
#include "image/exr.h"
#include "image/image_file.h"
#include "support/harness.h"
#include "support/picture.h"

static void save_exr(const char *path, int width, int height, int channels, const float *samples) {
    FILE *file = fopen(path, "wb");
    ASSERT_OK(write_exr(file,
                        &(ExrPicture){width, height,
                                      &(ExrLayer){.letters = channels == 1   ? "Y"
                                                             : channels == 3 ? "RGB"
                                                                             : "RGBA",
                                                  samples},
                                      .count = 1},
                        &last_error));
    fclose(file);
}

static Image load(const char *path) {
    Image image;
    ASSERT_OK(image_load(&image, path, &last_error));
    return image;
}

START_TEST(floats_are_kept_exactly) {
    static float samples[5 * 300 * 4];
    const int channels = ((int[]){1, 3, 4})[_i];
    for (int i = 0; i < COUNT(samples); i++)
        samples[i] = i ? (float)exp(random_between(-20, 20)) : 222208;
    save_exr("a.png", 5, 300, channels, samples);
    Image image = load("a.png");
    ck_assert_int_eq(image.channels, min_int(channels, 3));
    for (int i = 0; i < 5 * 300 * image.channels; i++)
        ck_assert_float_eq(image.floats[i],
                           samples[i / image.channels * channels + i % image.channels]);
    image_free(&image);
}
END_TEST

static void set_window(const char *name, const int box[4]) {
    size_t size = 0;
    char *bytes = read_bytes("a.exr", &size);
    memcpy((char *)memmem(bytes, size, name, strlen(name)) + strlen(name) + sizeof "\0box2i" + 4,
           box, 16);
    save_bytes("a.exr", bytes, size);
}

START_TEST(the_display_window_is_the_image) {
    save_exr("a.exr", 3, 2, 1, (float[]){1, 2, 3, 4, 5, 6});
    set_window("displayWindow", (int[]){1, -1, 3, 0});
    Image image = load("a.exr");
    ck_assert(image.width == 3 && image.height == 2);
    const float expected[] = {0, 0, 0, 2, 3, 0};
    for (int i = 0; i < COUNT(expected); i++) ck_assert_float_eq(image.floats[i], expected[i]);
    image_free(&image);
    set_window("dataWindow", (int[]){0, 0, 30000, 30000});
    ASSERT_FAILS(image_load(&image, "a.exr", &last_error), MARBLER_BAD_INPUT, "268 megapixels");
}
END_TEST

/* A file lists its channels in order of name, so these stand for A, B, G and R. */
START_TEST(channels_may_have_other_names) {
    static const char *const NAMES[] = {"abgr", "AXYZ", "AUVW"};
    static const float FIRST[] = {1, 3, 3};
    save_exr("a.exr", 1, 1, 4, (float[]){1, 2, 3, 4});
    size_t size = 0;
    char *bytes = read_bytes("a.exr", &size), *list = memmem(bytes, size, "chlist", 7);
    for (int i = 0; i < 4; i++) list[sizeof "chlist" + 4 + 18 * (size_t)i] = NAMES[_i][i];
    save_bytes("a.exr", bytes, size);
    Image image = load("a.exr");
    ck_assert_int_eq(image.channels, _i < 2 ? 3 : 1);
    ck_assert_float_eq(image.floats[0], FIRST[_i]);
    image_free(&image);
}
END_TEST

START_TEST(bad_texels_do_not_reach_the_picture) {
    static float samples[64 * 32];
    for (int i = 0; i < COUNT(samples); i++) samples[i] = 0.5F;
    samples[0] = 0;
    save_exr("clean.exr", 64, 32, 1, samples);
    samples[0] = -1e9F;
    samples[700] = samples[701] = NAN;
    samples[900] = -INFINITY;
    samples[1100] = INFINITY;
    save_exr("dirty.exr", 64, 32, 1, samples);
    const char *scene = "film.size=80x60 background.type=environment";
    const Picture clean =
        render(format("%s environment.map=clean.exr maps.height=clean.exr", scene));
    ck_assert_double_eq(
        largest_difference(
            clean, render(format("%s environment.map=dirty.exr maps.height=dirty.exr", scene))),
        0);
}
END_TEST

START_TEST(a_truncated_exr_is_refused) {
    save_exr("a.exr", 2, 1, 3, (float[]){1, 2, 3, 4, 5, 6});
    size_t size = 0;
    const char *bytes = read_bytes("a.exr", &size);
    for (size_t kept = 1; kept < size; kept++) {
        Image image;
        save_bytes("cut", bytes, kept);
        ASSERT_FAILS(image_load(&image, "cut", &last_error), MARBLER_BAD_INPUT,
                     "'cut': damaged EXR");
    }
}
END_TEST

/* As Blender lays its passes out, with another before the picture. */
START_TEST(a_layered_file_gives_its_beauty) {
    Image image = load(TEST_DATA "/layers.exr");
    for (int c = 0; c < 3; c++) ck_assert_float_eq(image.floats[c], c + 1);
    image_free(&image);
}
END_TEST

/* The file holds sRGB's red, as the ACES tables give it in ACEScg. */
START_TEST(light_comes_in_our_primaries) {
    Image image;
    image = (Image){.is_light = true};
    ASSERT_OK(image_read(&image, NULL, TEST_DATA "/acescg.exr", &last_error));
    for (int c = 0; c < 3; c++) ck_assert_float_eq_tol(image.floats[c], c == 0, 1e-3);
    image_free(&image);
}
END_TEST

/* No version has a compression of this number yet, as older ones have none of HTJ2K's. */
START_TEST(a_newer_compression_is_not_called_damage) {
    static const char ATTRIBUTE[] = "compression\0compression";
    size_t size = 0;
    char *bytes = read_bytes(TEST_DATA "/layers.exr", &size);
    ((char *)memmem(bytes, size, ATTRIBUTE, sizeof ATTRIBUTE))[sizeof ATTRIBUTE + 4] = 99;
    save_bytes("a.exr", bytes, size);
    Image image;
    ASSERT_FAILS(image_load(&image, "a.exr", &last_error), MARBLER_BAD_INPUT, "HTJ2K");
}
END_TEST

TESTS({a_newer_compression_is_not_called_damage, 1}, {a_layered_file_gives_its_beauty, 1},
      {light_comes_in_our_primaries, 1}, {channels_may_have_other_names, 3},
      {floats_are_kept_exactly, 3}, {the_display_window_is_the_image, 1},
      {bad_texels_do_not_reach_the_picture, 1}, {a_truncated_exr_is_refused, 1})
