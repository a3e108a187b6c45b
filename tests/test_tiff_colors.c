/* What a TIFF's tags say that its samples mean, and which of its pages is the picture. */
#include "image/image_file.h"
#include "support/harness.h"
#include "support/picture.h"

#include <tiffio.h>

#if HAS_LCMS
#include <lcms2.h>
#endif

enum { SIDE = 16, STRAIGHT = EXTRASAMPLE_UNASSALPHA, PREMULTIPLIED = EXTRASAMPLE_ASSOCALPHA };

/* A page of one flat colour. */
typedef struct {
    int photometric, bits, bands;
    double samples[5];
    int format, compression; /* 0 is unsigned, and uncompressed */
    int extra_count;
    uint16_t extras[3];
    float white[2]; /* a WhitePoint tag, unless it is zeros */
} Page;

static TIFF *start_page(TIFF *tiff, const Page *page) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page->photometric);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, page->bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, page->bands);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, page->extra_count, page->extras);
    if (page->white[0] > 0) TIFFSetField(tiff, TIFFTAG_WHITEPOINT, page->white);
    if (page->format) TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, page->format);
    if (page->compression) TIFFSetField(tiff, TIFFTAG_COMPRESSION, page->compression);
    if (page->compression == COMPRESSION_SGILOG)
        TIFFSetField(tiff, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
    if (page->compression == COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    else if (page->photometric == PHOTOMETRIC_YCBCR)
        TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    /* Entry 3 is the only colour. Its high bytes alone are set, as Pillow writes them. */
    static uint16_t palette[3][256] = {{[3] = 200 << 8}, {[3] = 100 << 8}, {[3] = 50 << 8}};
    if (page->photometric == PHOTOMETRIC_PALETTE)
        TIFFSetField(tiff, TIFFTAG_COLORMAP, palette[0], palette[1], palette[2]);
    return tiff;
}

static void put_sample(uint8_t *row, size_t index, const Page *page) {
    const double sample = page->samples[index % page->bands];
    const size_t bits = page->bits;
    int64_t number = (int64_t)sample;
    if (page->format == SAMPLEFORMAT_IEEEFP) memcpy(&number, &(float){(float)sample}, 4);
    if (bits % 8 == 0) memcpy(row + index * bits / 8, &number, bits / 8);
    for (size_t i = 0, at = index * bits; bits % 8 && i < bits; i++, at++)
        row[at / 8] |= (number >> (bits - 1 - i) & 1) << (7 - at % 8);
}

static void finish_page(TIFF *tiff, const Page *page) {
    _Alignas(double) uint8_t row[SIDE * 5 * 8] = {0};
    for (int i = 0; i < SIDE * page->bands; i++) put_sample(row, i, page);
    for (int y = 0; y < SIDE; y++) ck_assert_int_eq(TIFFWriteScanline(tiff, row, y, 0), 1);
    TIFFWriteDirectory(tiff);
}

static void save_page(const Page *page, const void *profile, uint32_t size) {
    TIFF *tiff = start_page(TIFFOpen("a.tif", "w"), page);
    if (profile) TIFFSetField(tiff, TIFFTAG_ICCPROFILE, size, profile);
    finish_page(tiff, page);
    TIFFClose(tiff);
}

/* Checks the last pixel. Codes are compared from 0 to 255, and floats as they are. */
static void assert_reads_as(Image image, const double expected[4], double within) {
    ASSERT_OK(image_read(&image, NULL, "a.tif", &last_error));
    const double scale = image.codes ? 255 : 1;
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(
            scale * image_sample(&image, image_index(&image, SIDE - 1, SIDE - 1, c)), expected[c],
            within);
    if (image.keeps_alpha)
        ck_assert_double_eq_tol(scale * image_alpha(&image, SIDE - 1, SIDE - 1), expected[3],
                                within);
    image_free(&image);
}

static const Image PICTURE = {.is_light = true, .keeps_alpha = true},
                   ENVIRONMENT = {.is_light = true};

#define TIMES(k)                                                                                   \
    { 200.0 * (k), 100.0 * (k), 50.0 * (k) }

static const struct {
    Page page;
    double rgba[4], within;
} COLORS[] = {
    {{PHOTOMETRIC_RGB, 32, 3, .samples = TIMES(0x01010101)}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_RGB, 32, 3, TIMES(257), .format = SAMPLEFORMAT_INT}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_RGB, 32, 3, TIMES(1), .format = SAMPLEFORMAT_INT}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_RGB, 16, 3, TIMES(128.5), .format = SAMPLEFORMAT_INT}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_RGB, 64, 3, .samples = TIMES(1)}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_RGB, 12, 3, .samples = TIMES(4095 / 255.0)}, {200, 100, 50, 255}, 0.07},
    {{PHOTOMETRIC_RGB, 8, 4, {40, 20, 10, 51}, .extra_count = 1, {PREMULTIPLIED}},
     {200, 100, 50, 51},
     0.01},
    {{PHOTOMETRIC_RGB, 8, 5, {200, 100, 50, 9, 51}, .extra_count = 2, {0, STRAIGHT}},
     {200, 100, 50, 51},
     0.01},
    {{PHOTOMETRIC_MINISBLACK, 8, 3, TIMES(1), .extra_count = 2}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_MINISBLACK, 8, 4, {200, 100, 50, 51}, .extra_count = 3, {0, 0, STRAIGHT}},
     {200, 100, 50, 51},
     0.01},
    {{PHOTOMETRIC_MINISWHITE, 4, 2, {5, 3}, .extra_count = 1, {STRAIGHT}},
     {170, 170, 170, 51},
     0.01},
    {{PHOTOMETRIC_MINISWHITE, 1, 1, .samples = {0}}, {255, 255, 255, 255}, 0.01},
    {{PHOTOMETRIC_PALETTE, 2, 1, .samples = {3}}, {200, 100, 50, 255}, 0.01},
    {{PHOTOMETRIC_PALETTE, 8, 2, {3, 51}, .extra_count = 1, {STRAIGHT}}, {200, 100, 50, 51}, 0.01},
    {{PHOTOMETRIC_SEPARATED, 8, 5, {5, 130, 255, 51, 51}, .extra_count = 1, {STRAIGHT}},
     {200, 100, 0, 51},
     0.01},
    {{PHOTOMETRIC_SEPARATED, 16, 4, .samples = {55 * 257, 155 * 257, 205 * 257}},
     {200, 100, 50, 255},
     0.01},
    {{PHOTOMETRIC_YCBCR, 8, 3, .samples = {124, 86, 182}}, {200, 100, 50, 255}, 1.5},
    {{PHOTOMETRIC_YCBCR, 8, 3, TIMES(1), .compression = COMPRESSION_JPEG},
     {200, 100, 50, 255},
     2.5},
    /* CSS Color 4 gives lab(62.2345% -34.9638 47.7721) as rgb(40.73% 65.12% 22.35%). */
    {{PHOTOMETRIC_CIELAB, 16, 3, .samples = {40785, -8951, 12230}}, {103.9, 166.1, 57, 255}, 0.3},
    /* ImageMagick writes L*a*b* under D65, where sRGB's blue is 32.30, 79.19, -107.86. */
    {{PHOTOMETRIC_CIELAB, 16, 3, .samples = {21168, 20273, -27612}, .white = {0.3127F, 0.329F}},
     {0, 0, 255, 255},
     0.5},
    {{PHOTOMETRIC_ICCLAB, 8, 3, .samples = {255, 128, 128}}, {255, 255, 255, 255}, 0.01},
    /* Floats come out premultiplied. The XYZ is that of linear sRGB 8, 4, 2. */
    {{PHOTOMETRIC_RGB, 32, 4, {8, 4, 2, 0.5}, SAMPLEFORMAT_IEEEFP, .extra_count = 1, {STRAIGHT}},
     {4, 2, 1, 0.5},
     1e-9},
    {{PHOTOMETRIC_LOGLUV,
      32,
      3,
      {5.090, 4.706, 2.532},
      SAMPLEFORMAT_IEEEFP,
      .compression = COMPRESSION_SGILOG},
     {8, 4, 2, 1},
     0.15},
    {{PHOTOMETRIC_LOGL, 32, 1, {40}, SAMPLEFORMAT_IEEEFP, .compression = COMPRESSION_SGILOG},
     {40, 40, 40, 1},
     0.15},
};

START_TEST(each_kind_of_sample_gives_its_colour) {
    const Page *page = &COLORS[_i].page;
    save_page(page, NULL, 0);
    assert_reads_as(PICTURE, COLORS[_i].rgba, COLORS[_i].within);
    if (page->format != SAMPLEFORMAT_IEEEFP)
        assert_reads_as(ENVIRONMENT, COLORS[_i].rgba, COLORS[_i].within);
}
END_TEST

START_TEST(heights_of_32_bits_are_finer_than_codes) {
    save_page(&(Page){PHOTOMETRIC_MINISBLACK, 32, 1, .samples = {70000}}, NULL, 0);
    const double height = 70000 / (double)UINT32_MAX;
    assert_reads_as((Image){0}, (double[4]){height, height, height}, 1e-11);
}
END_TEST

/* The picture follows the thumbnail, or is its child. */
START_TEST(a_thumbnail_is_passed_over) {
    const Page thumbnail = {PHOTOMETRIC_MINISBLACK, 8, 1, .samples = {9}};
    TIFF *tiff = start_page(TIFFOpen("a.tif", "w"), &thumbnail);
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
    if (_i) TIFFSetField(tiff, TIFFTAG_SUBIFD, 1, (uint64_t[]){0});
    finish_page(tiff, &thumbnail);
    finish_page(start_page(tiff, &COLORS[0].page), &COLORS[0].page);
    TIFFClose(tiff);
    assert_reads_as(PICTURE, COLORS[0].rgba, 0.01);
}
END_TEST

/* Only the first of two strips is written. */
START_TEST(what_a_sparse_file_leaves_out_is_zero) {
    TIFF *tiff = start_page(TIFFOpen("a.tif", "w"),
                            &(Page){PHOTOMETRIC_MINISBLACK, 8, 1, .compression = COMPRESSION_LZW});
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, SIDE / 2);
    uint8_t strip[SIDE * SIDE / 2];
    TIFFWriteEncodedStrip(tiff, 0, memset(strip, 255, sizeof strip), sizeof strip);
    TIFFClose(tiff);
    Image image;
    ASSERT_OK(image_load(&image, "a.tif", &last_error));
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert_int_eq(image.codes[i], i < COUNT(strip) ? UINT16_MAX : 0);
    image_free(&image);
}
END_TEST

START_TEST(a_rare_kind_is_refused_by_its_name) {
    static const struct {
        Page page;
        const char *name;
    } RARE[] = {{{PHOTOMETRIC_CFA, 16, 1, .samples = {0}}, "a camera's raw data"},
                {{PHOTOMETRIC_SEPARATED, 8, 2, .samples = {0}}, "inks other than CMYK"},
                {{PHOTOMETRIC_MINISBLACK, 24, 1, .format = SAMPLEFORMAT_IEEEFP}, "24-bit floats"},
                {{PHOTOMETRIC_MINISBLACK, 64, 1, .format = SAMPLEFORMAT_COMPLEXIEEEFP}, "complex"}};
    save_page(&RARE[_i].page, NULL, 0);
    Image image;
    ASSERT_FAILS(image_load(&image, "a.tif", &last_error), MARBLER_BAD_INPUT, RARE[_i].name);
}
END_TEST

#if HAS_LCMS
static void save_with_profile(const Page *page, cmsHPROFILE profile) {
    uint8_t bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    ck_assert(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    save_page(page, bytes, size);
}

/* Adobe RGB's red is 1 / 0.7152 of sRGB's. */
START_TEST(floats_follow_a_profiles_primaries_but_not_its_curve) {
    const Page page = {PHOTOMETRIC_RGB, 32, 3, {_i ? 4 : 0.25}, .format = SAMPLEFORMAT_IEEEFP};
    cmsToneCurve *curve = cmsBuildGamma(NULL, 2.2);
    save_with_profile(
        &page,
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                            &(cmsCIExyYTRIPLE){{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}},
                            (cmsToneCurve *[]){curve, curve, curve}));
    assert_reads_as(ENVIRONMENT, (double[4]){page.samples[0] / 0.7152}, 2e-3);
    save_with_profile(&page, cmsCreate_sRGBProfile());
    assert_reads_as(ENVIRONMENT, (double[4]){page.samples[0]}, 1e-9);
    save_with_profile(&(Page){PHOTOMETRIC_MINISBLACK, 32, 1, {0.25}, .format = SAMPLEFORMAT_IEEEFP},
                      cmsCreateGrayProfile(cmsD50_xyY(), curve));
    assert_reads_as(ENVIRONMENT, (double[4]){0.25, 0.25, 0.25}, 1e-9);
    cmsFreeToneCurve(curve);
}
END_TEST

/* In light, 51 is 0.2, which is 123.55 in sRGB. */
START_TEST(grey_with_alpha_follows_its_profile) {
    cmsToneCurve *straight = cmsBuildGamma(NULL, 1);
    save_with_profile(
        &(Page){PHOTOMETRIC_MINISBLACK, 8, 2, {51, 102}, .extra_count = 1, {STRAIGHT}},
        cmsCreateGrayProfile(cmsD50_xyY(), straight));
    cmsFreeToneCurve(straight);
    assert_reads_as(PICTURE, (double[]){123.55, 123.55, 123.55, 102}, 0.1);
}
END_TEST

/* Every ink of this printer is grey, and L* falls from 100 to 0 with the amount of cyan alone. */
static cmsHPROFILE grey_printer(void) {
    cmsUInt16Number labs[16][3];
    for (int i = 0; i < 16; i++) cmsFloat2LabEncoded(labs[i], &(cmsCIELab){.L = i < 8 ? 100 : 0});
    cmsPipeline *table = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocCLut16bit(NULL, 2, 4, 3, (void *)labs));
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    ck_assert(cmsWriteTag(profile, cmsSigAToB0Tag, table));
    cmsPipelineFree(table);
    return profile;
}

/* An L* of 60 is 144.6 in sRGB. */
START_TEST(cmyk_follows_its_profile_and_keeps_its_alpha) {
    const double unit = _i ? 257 : 1;
    save_with_profile(&(Page){PHOTOMETRIC_SEPARATED,
                              8 << _i,
                              5,
                              {102 * unit, 0, 255 * unit, 0, 51 * unit},
                              .extra_count = 1,
                              {STRAIGHT}},
                      grey_printer());
    assert_reads_as(PICTURE, (double[]){144.6, 144.6, 144.6, 51}, 0.3);
    assert_reads_as((Image){0}, (double[4]){153, 255, 0}, 0.01);
}
END_TEST

#define PROFILE_TESTS                                                                              \
    {floats_follow_a_profiles_primaries_but_not_its_curve, 2},                                     \
        {grey_with_alpha_follows_its_profile, 1},                                                  \
        {cmyk_follows_its_profile_and_keeps_its_alpha, 2},
#else
#define PROFILE_TESTS
#endif

TESTS(PROFILE_TESTS{each_kind_of_sample_gives_its_colour, COUNT(COLORS)},
      {heights_of_32_bits_are_finer_than_codes, 1}, {a_thumbnail_is_passed_over, 2},
      {what_a_sparse_file_leaves_out_is_zero, 1}, {a_rare_kind_is_refused_by_its_name, 4})
