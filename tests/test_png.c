/* What a PNG's chunks say about its colours, its orientation and its place in a panorama. */
#include "image/image_file.h"
#include "image/png_chunk.h"
#include "support/harness.h"
#include "support/picture.h"

#include <zlib.h>

typedef struct {
    const char *type, *data;
    size_t size;
} Chunk;

#define CHUNK(type, data)                                                                          \
    { type, data, sizeof(data) - 1 }
#define LINEAR_GAMMA CHUNK("gAMA", "\0\1\x86\xa0")

static void put_chunk(FILE *file, Chunk chunk) {
    uint8_t sealed[2048];
    if (!chunk.type) return;
    memcpy(sealed + CHUNK_HEAD, chunk.data, chunk.size);
    fwrite(sealed, 1, chunk_seal(sealed, chunk.type, chunk.size), file);
}

/* It is 2x1 pixels of 8 bits: one with these samples, and then one of zeros. */
static void save_with(const uint8_t *samples, int channels, const Chunk early[2], Chunk late) {
    static const char COLOR_TYPES[] = {[1] = 0, 4, 2, 6};
    const char header[13] = {[3] = 2, [7] = 1, 8, COLOR_TYPES[channels]};
    uint8_t row[9] = {0}, packed[64];
    memcpy(row + 1, samples, channels);
    uLongf size = sizeof packed;
    ck_assert_int_eq(compress(packed, &size, row, 1 + 2 * channels), Z_OK);
    FILE *file = fopen("a.png", "wb");
    fputs(PNG_SIGNATURE, file);
    const Chunk chunks[] = {{"IHDR", header, sizeof header}, early[0], early[1],
                            {"IDAT", (char *)packed, size},  late,     CHUNK("IEND", "")};
    for (int i = 0; i < COUNT(chunks); i++) put_chunk(file, chunks[i]);
    fclose(file);
}

static Image load(bool is_light, bool keeps_alpha) {
    Image image = {.is_light = is_light, .keeps_alpha = keeps_alpha};
    ASSERT_OK(image_read(&image, NULL, "a.png", &last_error));
    return image;
}

/* The light that a grey of 128 stands for. The PQ and HLG values are from BT.2100's formulas, over
 * a paper white of 203 cd/m2. */
static const struct {
    Chunk chunks[2];
    double light;
} CURVES[] = {
    {{{0}}, 0.21586},
    {{LINEAR_GAMMA}, 128 / 255.0},
    {{CHUNK("gAMA", "\0\0\xd9\x04")}, 0.28921}, /* 1 / 1.8 */
    {{CHUNK("gAMA", "\0\0\xb1\x8f")}, 0.21586}, /* 1 / 2.2 */
    {{LINEAR_GAMMA, CHUNK("sRGB", "\0")}, 0.21586},
    {{CHUNK("cICP", "\1\x0d\0\1"), LINEAR_GAMMA}, 0.21586},
    {{CHUNK("cICP", "\2\2\0\1"), LINEAR_GAMMA}, 128 / 255.0},
    {{CHUNK("cICP", "\1\1\0\1")}, 0.19125},
    {{CHUNK("cICP", "\1\x08\0\0")}, (128 - 16) / 219.0},
    {{CHUNK("cICP", "\x09\x10\0\1")}, 94.075 / 203},
    {{CHUNK("cICP", "\x09\x12\0\1")}, 51.178 / 203},
};

/* As grey and as RGB, with and without an alpha of 0.2, which is kept or dropped. */
START_TEST(light_follows_the_curve_and_data_does_not) {
    for (int variant = 0; variant < 8; variant++) {
        const int channels = 1 + variant % 4;
        const bool keeps_alpha = variant >= 4, has_alpha = keeps_alpha && channels % 2 == 0;
        const uint8_t samples[] = {128, channels == 2 ? 51 : 128, 128, 51};
        save_with(samples, channels, CURVES[_i].chunks, (Chunk){0});
        Image light = load(true, keeps_alpha), data = load(false, keeps_alpha);
        const double alpha = image_alpha(&light, 0, 0),
                     found =
                         light.codes ? light_of(image_sample(&light, 0)) : light.floats[0] / alpha;
        ck_assert_double_eq_tol(found, CURVES[_i].light, 2e-4);
        ck_assert_double_eq_tol(alpha, has_alpha ? 0.2 : 1, 1e-6);
        ck_assert_int_eq(data.codes[0], code_of_byte(128));
        image_free(&light);
        image_free(&data);
    }
}
END_TEST

START_TEST(code_points_give_the_primaries) {
    save_with((uint8_t[]){234, 51, 35}, 3, (Chunk[2]){CHUNK("cICP", "\x0c\x0d\0\1")}, (Chunk){0});
    Image image = load(true, false);
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(light_of(image_sample(&image, c)), c == 0, 1e-3);
    image_free(&image);
}
END_TEST

START_TEST(the_peak_of_pq_is_not_clipped) {
    save_with((uint8_t[]){255}, 1, (Chunk[2]){CHUNK("cICP", "\x09\x10\0\1")}, (Chunk){0});
    Image image = load(true, false);
    ck_assert_double_eq_tol(image_sample(&image, 0), 10000 / 203.0, 1e-3);
    image_free(&image);
}
END_TEST

/* Before the pixels if `is_late` is false. */
static Image load_white_with(Chunk chunk, bool is_late) {
    save_with((uint8_t[]){255}, 1, (Chunk[2]){is_late ? (Chunk){0} : chunk},
              is_late ? chunk : (Chunk){0});
    return load(true, false);
}

static Chunk raw_profile(const char *type, const char *bytes, size_t size) {
    static char text[1024];
    int length = sprintf(text, "Raw profile type %s%c\n%s\n%8zu", type, 0, type, size);
    for (size_t i = 0; i < size; i++)
        length += sprintf(text + length, i % 36 ? "%02x" : "\n%02x", (uint8_t)bytes[i]);
    return (Chunk){"tEXt", text, length};
}

/* Orientation 8 turns the left pixel to the bottom. */
START_TEST(a_picture_comes_out_upright) {
    static const char EXIF[] = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\x08\0\0\0\0\0";
    Image image = load_white_with(_i < 2 ? (Chunk){"eXIf", EXIF + 6, sizeof EXIF - 6}
                                         : raw_profile("exif", EXIF, sizeof EXIF),
                                  _i % 2);
    ck_assert(image.width == 1 && image.height == 2);
    ck_assert(image.codes[0] == 0 && image.codes[1] == UINT16_MAX);
    image_free(&image);
}
END_TEST

#define GPANO                                                                                      \
    "<x GPano:FullPanoWidthPixels='800' GPano:CroppedAreaLeftPixels='400' "                        \
    "GPano:CroppedAreaTopPixels='100' GPano:CroppedAreaImageWidthPixels='200' "                    \
    "GPano:CroppedAreaImageHeightPixels='50'/>"

START_TEST(panorama_tags_are_found_wherever_they_are) {
    Image image = load_white_with(_i < 2 ? (Chunk)CHUNK("iTXt", "XML:com.adobe.xmp\0\0\0\0\0" GPANO)
                                         : raw_profile("xmp", GPANO, strlen(GPANO)),
                                  _i % 2);
    ck_assert(image.crop.left == 0.5F && image.crop.top == 0.25F);
    ck_assert(image.crop.width == 0.25F && image.crop.height == 0.125F);
    image_free(&image);
}
END_TEST

TESTS({light_follows_the_curve_and_data_does_not, COUNT(CURVES)},
      {code_points_give_the_primaries, 1}, {the_peak_of_pq_is_not_clipped, 1},
      {a_picture_comes_out_upright, 4}, {panorama_tags_are_found_wherever_they_are, 4})
