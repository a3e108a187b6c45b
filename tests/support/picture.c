#include "picture.h"

#include "harness.h"

#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Block {
    struct Block *next;
    double values[];
} Block;

/* Keeps every picture reachable, so that the leak checker reports only the library's leaks. */
static Block *volatile blocks;

Picture picture_create(int width, int height, int channels) {
    Picture picture = {width, height, channels, NULL};
    Block *block = calloc(1, sizeof *block + value_count(picture) * sizeof(double));
    if (!block) abort();
    block->next = blocks;
    blocks = block;
    picture.values = block->values;
    return picture;
}

static void apply(marbler_scene *scene, marbler_options *options, const char *settings) {
    char words[4096], *rest = NULL;
    snprintf(words, sizeof words, "%s", settings);
    for (char *key = strtok_r(words, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
        char *value = key + strcspn(key, "=");
        *value++ = '\0';
        if (*key == '-') {
            ASSERT_OK(marbler_options_set(options, key + 2, value, &last_error));
        } else {
            ASSERT_OK(marbler_scene_set(scene, key, value, &last_error));
        }
    }
}

marbler_scene *scene_with(const char *settings) {
    marbler_scene *scene = NULL;
    ASSERT_OK(marbler_scene_create(&scene, &last_error));
    apply(scene, NULL, settings);
    return scene;
}

marbler_renderer *renderer_with(const char *settings) {
    marbler_scene *scene = scene_with("");
    marbler_options *options = NULL;
    marbler_renderer *renderer = NULL;
    ASSERT_OK(marbler_options_create(&options, &last_error));
    apply(scene, options, settings);
    ASSERT_OK(marbler_renderer_create(scene, options, &renderer, &last_error));
    marbler_scene_destroy(scene);
    marbler_options_destroy(options);
    return renderer;
}

Picture render_frame(marbler_renderer *renderer, int frame) {
    const marbler_format layout = marbler_renderer_format(renderer);
    const Picture picture = picture_create(layout.width, layout.height, layout.channels);
    const size_t stride = (size_t)layout.width * layout.channels * layout.bit_depth / 8;
    void *pixels = calloc(layout.height, stride);
    ASSERT_OK(marbler_render(renderer, frame, pixels, stride, &last_error));
    for (size_t i = 0; i < value_count(picture); i++) {
        picture.values[i] = layout.bit_depth == 8 ? ((uint8_t *)pixels)[i] / 255.0
                                                  : ((uint16_t *)pixels)[i] / 65535.0;
    }
    free(pixels);
    return picture;
}

Picture render(const char *settings) {
    marbler_renderer *renderer = renderer_with(settings);
    const Picture picture = render_frame(renderer, 0);
    marbler_renderer_destroy(renderer);
    return picture;
}

static void fail_on_png_problem(png_structp png, png_const_charp message) {
    (void)png;
    ck_abort_msg("libpng: %s", message);
}

Picture read_png(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "%s is missing", path);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail_on_png_problem,
                                             fail_on_png_problem);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    const Picture picture =
        picture_create((int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                       png_get_channels(png, info));
    const bool is_deep = png_get_bit_depth(png, info) == 16;
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *row = png_get_rows(png, info)[y];
        for (long i = 0; i < (long)picture.width * picture.channels; i++) {
            pixel(picture, 0, y)[i] =
                is_deep ? (row[2 * i] * 256 + row[2 * i + 1]) / 65535.0 : row[i] / 255.0;
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return picture;
}

/* The file has no colour tags. libpng's simplified writer would tag 16 bits as linear light. */
void save_png(const char *path, Picture picture, int bit_depth) {
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, picture.width, picture.height, bit_depth,
                 (picture.channels >= 3 ? PNG_COLOR_MASK_COLOR : 0) |
                     (picture.channels % 2 ? 0 : PNG_COLOR_MASK_ALPHA),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    const size_t row_length = (size_t)picture.width * picture.channels;
    uint8_t *row = calloc(row_length, 2);
    for (int y = 0; y < picture.height; y++) {
        const double *values = picture.values + y * row_length;
        for (size_t i = 0; i < row_length; i++) {
            if (bit_depth == 16) png_save_uint_16(row + 2 * i, lround(values[i] * 65535));
            if (bit_depth == 8) row[i] = (uint8_t)lround(values[i] * 255);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(row);
    ck_assert_int_eq(fclose(file), 0);
}

void save_hdr(const char *path, Picture picture) {
    FILE *file = fopen(path, "wb");
    fprintf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", picture.height,
            picture.width);
    for (double *rgb = picture.values; rgb < picture.values + value_count(picture); rgb += 3) {
        int exponent = 0;
        frexp(fmax(rgb[0], fmax(rgb[1], rgb[2])), &exponent);
        for (int c = 0; c < 3; c++) {
            const int mantissa = (int)ldexp(rgb[c], 8 - exponent);
            rgb[c] = ldexp(mantissa, exponent - 8);
            fputc(mantissa, file);
        }
        fputc(exponent + 128, file);
    }
    ck_assert_int_eq(fclose(file), 0);
}

char *read_bytes(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "%s is missing", path);
    fseek(file, 0, SEEK_END);
    *size = ftell(file);
    rewind(file);
    char *bytes = (char *)picture_create((int)(*size / sizeof(double) + 1), 1, 1).values;
    ck_assert_uint_eq(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}

void save_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void save_text(const char *path, const char *text) { save_bytes(path, text, strlen(text)); }

static void assert_same_shape(Picture a, Picture b) {
    ck_assert(a.width == b.width && a.height == b.height && a.channels == b.channels);
}

double largest_difference(Picture a, Picture b) {
    assert_same_shape(a, b);
    double largest = 0;
    for (size_t i = 0; i < value_count(a); i++)
        largest = fmax(largest, fabs(a.values[i] - b.values[i]));
    return largest;
}

double psnr(Picture a, Picture b) {
    assert_same_shape(a, b);
    double sum = 0, count = 0;
    for (size_t i = 0; i < value_count(a); i++) {
        sum += pow(a.values[i] - b.values[i], 2);
        count += a.values[i] != 0 || b.values[i] != 0;
    }
    return sum > 0 ? -10 * log10(sum / count) : INFINITY;
}

double light_of(double code) {
    return code < 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}
