/* Reading PNG and Radiance HDR files. */
#include "image/image_file.h"
#include "support/harness.h"
#include "support/maps.h"

#include <math.h>
#include <stdio.h>

START_TEST(png_values_are_kept_exactly) {
    const int channels = _i % 4 + 1, bit_depth = _i < 4 ? 8 : 16;
    seed_random(_i);
    const Picture picture = bit_depth == 8 ? grainy_map(13, 7, channels)
                                           : wavy_map(13, 7, channels - (channels + 1) % 2, 3, 0.5);
    save_png("named-wrongly.hdr", picture, bit_depth);
    Image image;
    ASSERT_OK(image_load(&image, "named-wrongly.hdr", &last_error));
    ck_assert(image.width == 13 && image.height == 7 && image.channels == (channels < 3 ? 1 : 3));
    for (int i = 0; i < 13 * 7; i++) {
        for (int c = 0; c < image.channels; c++) {
            ck_assert_int_eq(image.codes[i * image.channels + c],
                             lround(picture.values[i * picture.channels + c] * 65535));
        }
    }
    image_free(&image);
}
END_TEST

#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }
#define HEAD "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
#define ONE "\x80\x40\x20\x81" /* 1, 1/2, 1/4 */
#define TWO "\x80\x40\x20\x82"
#define ONES ONE ONE ONE ONE ONE ONE ONE

typedef struct {
    const char *bytes;
    size_t size;
} Bytes;

/* Each is 8x2 texels of ONE, but for a TWO at the top left. */
static const Bytes SAME_HDR[] = {
    BYTES(HEAD "-Y 2 +X 8\n" TWO ONES ONE ONES),
    BYTES(HEAD "+Y 2 +X 8\n" ONE ONES TWO ONES),
    BYTES(HEAD "-Y 2 -X 8\n" ONES TWO ONE ONES),
    BYTES(HEAD "+X 8 +Y 2\n" ONE TWO ONES ONES),
    BYTES("#?RGBE\r\n#?RADIANCE\r\nPRIMARIES=0 0 0\r\nEXPOSURE=2\r\n\r\n-Y 2 +X 8\r\n" TWO ONES ONE
              ONES),
    BYTES(HEAD "-Y 2 +X 8\n" TWO ONE "\1\1\1\6" ONE "\1\1\1\7"),
    BYTES(HEAD "-Y 2 +X 8\n"
               "\2\2\0\x08\x88\x80\x88\x40\x88\x20\2\x82\x81\x86\x81"
               "\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x81"),
};

START_TEST(every_form_of_hdr_reads_the_same) {
    save_bytes("light", SAME_HDR[_i].bytes, SAME_HDR[_i].size);
    Image image;
    ASSERT_OK(image_load(&image, "light", &last_error));
    ck_assert(image.width == 8 && image.height == 2);
    for (int i = 0; i < 8 * 2 * 3; i++)
        ck_assert_float_eq(image.floats[i], ldexpf(i < 3 ? 2 : 1, -(i % 3)));
    image_free(&image);
}
END_TEST

static void assert_every_cut_is_refused(const void *bytes, size_t size) {
    for (size_t kept = 0; kept < size; kept++) {
        save_bytes("cut", bytes, kept);
        Image image;
        ASSERT_FAILS(image_load(&image, "cut", &last_error), MARBLER_BAD_INPUT, "'cut'");
    }
}

START_TEST(a_truncated_hdr_is_refused) {
    assert_every_cut_is_refused(SAME_HDR[_i].bytes, SAME_HDR[_i].size);
}
END_TEST

START_TEST(a_truncated_png_is_refused) {
    save_png("whole.png", grainy_map(5, 5, 3), 8);
    size_t size = 0;
    const char *bytes = read_bytes("whole.png", &size);
    ck_assert_uint_gt(size, 100);
    assert_every_cut_is_refused(bytes, size);
}
END_TEST

static const struct {
    Bytes file;
    const char *message;
} BAD_FILES[] = {
    {BYTES("plain words"), "not a PNG, JPEG, WebP, TIFF, Radiance HDR or OpenEXR"},
    {BYTES("GIF89a"), "a GIF image; save it as PNG"},
    {BYTES("\0\0\0\x18"
           "ftypheic"),
     "heif-convert"},
    {BYTES("\0\0\0\x18"
           "ftypavif"),
     "avifdec"},
    {BYTES("8BPS"), "Photoshop"},
    {BYTES("<?xml version='1.0'?>\n<svg>"), "rsvg-convert"},
    {BYTES("# a comment\n"), "it is text, and not a PNG"},
    {BYTES("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), "not an image, but a 3D model (OBJ)"},
    {BYTES("# Blender\nmtllib cube.mtl\n"), "not an image, but a 3D model (OBJ)"},
    {BYTES("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
    {BYTES("<!DOCTYPE html>\n<html><svg>"), "a web page"},
    {BYTES("\x93NUMPY\1\0"), "a NumPy array"},
    {BYTES("RIFF\4\0\0\0WAVE"), "a sound"},
    {BYTES("\xff\x0a\0\0"), "JPEG XL"},
    {BYTES("\xff\xfe"
           "a\0b\0"),
     "not a PNG, JPEG"},
    {BYTES("\x89HDF\r\n\x1a\n"), "not a PNG, JPEG"},
    {BYTES("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n" ONE), "only RGBE"},
    {BYTES(HEAD "-Y 1 +Y 1\n" ONE), "resolution line"},
    {BYTES(HEAD "-Y 0 +X 5\n"), "no pixels"},
    {BYTES(HEAD "-Y 20000 +X 20000\n"), "268 megapixels"},
    {BYTES(HEAD "-Y 1 +X 99999999999999999999\n"), "past the limit"},
    {BYTES(HEAD "-Y 1 +X 8\n\2\2\0\x08\x89\x80 and more"), "bad run"},
    {BYTES(HEAD "-Y 1 +X 8\n" ONE "\1\1\1\x08 and more"), "bad run"},
};

START_TEST(a_bad_file_is_refused_with_the_reason) {
    save_bytes("bad", BAD_FILES[_i].file.bytes, BAD_FILES[_i].file.size);
    Image image;
    ASSERT_FAILS(image_load(&image, "bad", &last_error), MARBLER_BAD_INPUT, BAD_FILES[_i].message);
}
END_TEST

START_TEST(a_missing_file_names_its_key) {
    static const char *const KEYS[] = {"maps.height", "maps.displacement", "environment.map"};
    marbler_scene *scene = scene_with(format("%s=gone.png", KEYS[_i]));
    marbler_renderer *renderer = NULL;
    ASSERT_FAILS(marbler_renderer_create(scene, NULL, &renderer, &last_error), MARBLER_BAD_INPUT,
                 format("%s: cannot open 'gone.png'", KEYS[_i]));
    ck_assert_ptr_null(renderer);
    marbler_scene_destroy(scene);
}
END_TEST

START_TEST(height_is_the_red_channel_of_any_format) {
    seed_random(3);
    const Picture colour = wavy_map(32, 16, 3, 4, 0.5), red = picture_create(32, 16, 1);
    save_hdr("colour.hdr", colour);
    for (size_t i = 0; i < value_count(red); i++) red.values[i] = colour.values[3 * i];
    save_png("colour.png", colour, 16);
    save_png("red.png", red, 16);
    const Picture expected = render("film.pass=volume film.size=40x40 maps.height=red.png");
    ck_assert_double_eq(
        largest_difference(expected,
                           render("film.pass=volume film.size=40x40 maps.height=colour.png")),
        0);
    ck_assert_double_ge(
        psnr(expected, render("film.pass=volume film.size=40x40 maps.height=colour.hdr")), 90);
}
END_TEST

TESTS({png_values_are_kept_exactly, 8}, {every_form_of_hdr_reads_the_same, COUNT(SAME_HDR)},
      {a_truncated_hdr_is_refused, COUNT(SAME_HDR)}, {a_truncated_png_is_refused, 1},
      {a_bad_file_is_refused_with_the_reason, COUNT(BAD_FILES)}, {a_missing_file_names_its_key, 3},
      {height_is_the_red_channel_of_any_format, 1})
