/* What a picture says of itself: its colour profile, and its place in a panorama. */
#include "image/image_file.h"
#include "image/png_chunk.h"
#include "light/panorama.h"
#include "support/harness.h"
#include "support/maps.h"

#include <lcms2.h>
#include <stdio.h>
#include <zlib.h>

/* A flat picture with one chunk between its header and its pixels. */
static void save_with_chunk(const double codes[3], const char *type, const void *data,
                            size_t size) {
    enum { HEADER = 33 };
    const Picture picture = picture_create(32, 16, 3);
    for (size_t i = 0; i < value_count(picture); i++) picture.values[i] = codes[i % 3] / 255;
    save_png("plain.png", picture, 16);
    size_t length = 0;
    const char *plain = read_bytes("plain.png", &length);
    uint8_t chunk[4096];
    memcpy(chunk + 8, data, size);
    FILE *file = fopen("a.png", "wb");
    fwrite(plain, 1, HEADER, file);
    fwrite(chunk, 1, chunk_seal(chunk, type, size), file);
    const char *rest = (const char *)memmem(plain, length, "IDAT", 4) - 4;
    fwrite(rest, 1, plain + length - rest, file);
    fclose(file);
}

static void save_with_profile(const double codes[3], cmsHPROFILE profile) {
    uint8_t icc[2048], chunk[2048] = "own";
    cmsUInt32Number size = sizeof icc;
    ck_assert(cmsSaveProfileToMem(profile, icc, &size));
    cmsCloseProfile(profile);
    uLongf packed = sizeof chunk - 5;
    ck_assert_int_eq(compress(chunk + 5, &packed, icc, size), Z_OK);
    save_with_chunk(codes, "iCCP", chunk, 5 + packed);
}

static void assert_reads_as(bool is_light, const double codes[3], double within) {
    Image image = {.is_light = is_light};
    ASSERT_OK(image_read(&image, NULL, "a.png", &last_error));
    for (int c = 0; c < 3; c++) ck_assert_double_eq_tol(image.codes[c] / 257.0, codes[c], within);
    image_free(&image);
}

/* Adobe RGB shares sRGB's red and blue, so its red is a fixed 1 / 0.7152 of sRGB's in light. */
START_TEST(colour_follows_its_profile_and_data_does_not) {
    const double own[] = {180, 0, 0};
    cmsToneCurve *curve = cmsBuildGamma(NULL, 563 / 256.0);
    save_with_profile(
        own,
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                            &(cmsCIExyYTRIPLE){{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}},
                            (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
    const double light = pow(180 / 255.0, 563 / 256.0) / 0.7152;
    assert_reads_as(true, (double[]){255 * (1.055 * pow(light, 1 / 2.4) - 0.055), 0, 0}, 0.5);
    assert_reads_as(false, own, 1e-9);
}
END_TEST

START_TEST(a_profile_of_srgb_changes_no_code) {
    const double own[] = {3, 140, 251};
    save_with_profile(own, cmsCreate_sRGBProfile());
    assert_reads_as(true, own, 1e-9);
}
END_TEST

/* Display P3's primaries, in hundred thousandths. The colour is sRGB's red. */
START_TEST(colour_follows_its_primaries) {
    static const int XY[] = {31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000};
    uint8_t chunk[32];
    for (int i = 0; i < 32; i++) chunk[i] = XY[i / 4] >> (24 - 8 * (i % 4));
    save_with_chunk((double[]){233.96, 51.07, 35.33}, "cHRM", chunk, sizeof chunk);
    assert_reads_as(true, (double[]){255, 0, 0}, 0.6);
}
END_TEST

START_TEST(a_partial_panorama_takes_its_place) {
    static const char PACKET[] =
        "XML:com.adobe.xmp\0\0\0\0\0<rdf:Description GPano:FullPanoWidthPixels='12800' "
        "GPano:FullPanoHeightPixels=\"6400\" GPano:CroppedAreaLeftPixels='6400'>"
        "<GPano:CroppedAreaTopPixels>1600</GPano:CroppedAreaTopPixels>"
        "<GPano:CroppedAreaImageWidthPixels>3200</GPano:CroppedAreaImageWidthPixels>"
        "<GPano:CroppedAreaImageHeightPixels>1600</GPano:CroppedAreaImageHeightPixels>";
    save_with_chunk((double[]){0, 0, 0}, "iTXt", PACKET, sizeof PACKET - 1);
    Image image;
    ASSERT_OK(image_load(&image, "a.png", &last_error));
    image.codes[image_index(&image, 5, 7, 0)] = UINT16_MAX;
    ASSERT_OK(panorama_from_image(&image, 1024, &last_error));
    ck_assert(image.width == 128 && image.height == 64);
    ck_assert_float_eq_tol(image.floats[image_index(&image, 64 + 5, 16 + 7, 0)], 1, 1e-3);
    ck_assert_float_eq_tol(image.floats[image_index(&image, 20, 50, 0)], 1.0 / (32 * 16), 1e-5);
    image_free(&image);
}
END_TEST

TESTS({colour_follows_its_profile_and_data_does_not, 1}, {a_profile_of_srgb_changes_no_code, 1},
      {colour_follows_its_primaries, 1}, {a_partial_panorama_takes_its_place, 1})
