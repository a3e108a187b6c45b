/* Reading JPEG files. */
#include "image/image_file.h"
#include "support/harness.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

typedef struct {
    unsigned char *bytes;
    unsigned long size;
} File;

/* Three blocks across and two down, each flat. In reading order, they are 40, 80, ... 240. */
static File jpeg_of(J_COLOR_SPACE space, int channels, bool is_progressive, const uint8_t *exif,
                    size_t exif_size) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    File file = {0};
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file.bytes, &file.size);
    jpeg.image_width = 48;
    jpeg.image_height = 32;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (is_progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (exif) jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, exif_size);
    for (int y = 0; y < 32; y++) {
        uint8_t row[48 * 4];
        for (int i = 0; i < 48 * channels; i++)
            row[i] = i % channels ? 51 * (i % channels) : 40 * (1 + i / channels / 16 + y / 16 * 3);
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return file;
}

static Image load(File file) {
    save_bytes("photo", file.bytes, file.size);
    free(file.bytes);
    Image image;
    ASSERT_OK(image_load(&image, "photo", &last_error));
    return image;
}

static double code_at(const Image *image, int x, int y, int channel) {
    return image->codes[image_index(image, x, y, channel)] / 257.0;
}

START_TEST(every_colour_space_reads_as_rgb) {
    static const J_COLOR_SPACE SPACES[] = {JCS_GRAYSCALE, JCS_RGB, JCS_CMYK};
    static const double EXPECTED[][3] = {{200, 200, 200}, {200, 51, 102}, {120, 30.6, 61.2}};
    Image image = load(jpeg_of(SPACES[_i / 2], ((int[]){1, 3, 4})[_i / 2], _i % 2, NULL, 0));
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(code_at(&image, 24, 24, c), EXPECTED[_i / 2][c], 1.5);
    image_free(&image);
}
END_TEST

START_TEST(a_photograph_comes_out_upright) {
    /* The blocks that end up at the top left and the top right, by the standard's figure. */
    static const int CORNERS[8][2] = {{1, 3}, {3, 1}, {6, 4}, {4, 6},
                                      {1, 4}, {4, 1}, {6, 3}, {3, 6}};
    uint8_t little[] = "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
    uint8_t big[] = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
    uint8_t *exif = _i < 8 ? little : big;
    *(uint8_t *)memchr(exif, '?', sizeof big) = _i % 8 + 1;
    Image image = load(jpeg_of(JCS_GRAYSCALE, 1, false, exif, sizeof big));
    ck_assert_int_eq(image.width, _i % 8 < 4 ? 48 : 32);
    ck_assert_double_eq_tol(code_at(&image, 0, 0, 0), 40 * CORNERS[_i % 8][0], 1);
    ck_assert_double_eq_tol(code_at(&image, image.width - 1, 0, 0), 40 * CORNERS[_i % 8][1], 1);
    image_free(&image);
}
END_TEST

/* The block has three directories, each of which points to the next. A grey of 40 stands for
 * (40 / 255) ^ 2.2 of white in Adobe RGB, which is 35.2 in sRGB. */
START_TEST(a_cameras_adobe_rgb_needs_no_profile) {
    static const uint8_t EXIF[] = "Exif\0\0II*\0\x08\0\0\0"
                                  "\1\0\x69\x87\4\0\1\0\0\0\x16\0\0\0"
                                  "\2\0\1\xa0\3\0\1\0\0\0\xff\xff\0\0\5\xa0\4\0\1\0\0\0\x30\0\0\0"
                                  "\1\0\1\0\2\0\4\0\0\0R03";
    Image data = load(jpeg_of(JCS_GRAYSCALE, 1, false, EXIF, sizeof EXIF)),
          light = {.is_light = true};
    ASSERT_OK(image_read(&light, NULL, "photo", &last_error));
    ck_assert_double_eq_tol(code_at(&data, 0, 0, 0), 40, 0.1);
    ck_assert_double_eq_tol(code_at(&light, 0, 0, 0), 35.2, 0.1);
    image_free(&data);
    image_free(&light);
}
END_TEST

START_TEST(a_truncated_or_unsupported_jpeg_is_refused) {
    const File file = jpeg_of(JCS_RGB, 3, _i, NULL, 0);
    Image image;
    for (size_t kept = 1; kept < file.size; kept++) {
        save_bytes("cut", file.bytes, kept);
        ASSERT_FAILS(image_load(&image, "cut", &last_error), MARBLER_BAD_INPUT,
                     "'cut': damaged JPEG");
    }
    ((uint8_t *)memmem(file.bytes, file.size, _i ? "\xff\xc2" : "\xff\xc0", 2))[4] = 12;
    save_bytes("deep", file.bytes, file.size);
    ASSERT_FAILS(image_load(&image, "deep", &last_error), MARBLER_BAD_INPUT,
                 "cannot decode this kind");
    free(file.bytes);
}
END_TEST

TESTS({a_cameras_adobe_rgb_needs_no_profile, 1}, {every_colour_space_reads_as_rgb, 6},
      {a_photograph_comes_out_upright, 16}, {a_truncated_or_unsupported_jpeg_is_refused, 2})
