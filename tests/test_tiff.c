/* Reading TIFF files. */
#include "image/image_file.h"
#include "support/harness.h"
#include "support/picture.h"

#include <tiffio.h>

enum { WIDTH = 21, HEIGHT = 18, TILE = 16, GDAL_NODATA = 42113 };

typedef struct {
    int bits, format, samples;
    bool is_tiled, is_planar;
    const char *mode; /* of TIFFOpen() */
    const char *no_data;
    int orientation;
} Kind;

static int value_at(Kind kind, int x, int y, int sample) {
    if (kind.no_data && x == 3 && y == 2) return -9999;
    return x + 5 * y + 40 * sample - (kind.format == SAMPLEFORMAT_UINT ? 0 : 20);
}

static void store(void *block, Kind kind, int i, int value) {
    if (kind.format == SAMPLEFORMAT_IEEEFP) {
        if (kind.bits == 32) ((float *)block)[i] = (float)value;
        if (kind.bits == 64) ((double *)block)[i] = value;
    } else {
        if (kind.bits == 8) ((uint8_t *)block)[i] = value;
        if (kind.bits == 16) ((uint16_t *)block)[i] = value;
        if (kind.bits == 32) ((int32_t *)block)[i] = value;
    }
}

static void write_blocks(TIFF *tiff, Kind kind) {
    const int across = kind.is_tiled ? TILE : WIDTH, each = kind.is_planar ? 1 : kind.samples;
    for (int plane = 0; plane < kind.samples; plane += each) {
        for (int top = 0; top < HEIGHT; top += TILE) {
            for (int left = 0; left < WIDTH; left += across) {
                double block[WIDTH * TILE * 3];
                const int rows = kind.is_tiled || top == 0 ? TILE : HEIGHT - TILE;
                for (int i = 0; i < across * rows * each; i++)
                    store(block, kind, i,
                          value_at(kind, left + i / each % across, top + i / each / across,
                                   plane + i % each));
                if (kind.is_tiled)
                    TIFFWriteTile(tiff, block, left, top, 0, plane);
                else
                    TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block,
                                          across * rows * each * kind.bits / 8);
            }
        }
    }
}

static void save_tiff(const char *path, Kind kind) {
    TIFF *tiff = TIFFOpen(path, kind.mode);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, kind.format);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, kind.samples);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 kind.samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 kind.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, kind.is_tiled ? COMPRESSION_LZW : COMPRESSION_NONE);
    TIFFSetField(tiff, kind.is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (kind.is_tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    if (kind.orientation) TIFFSetField(tiff, TIFFTAG_ORIENTATION, kind.orientation);
    if (kind.no_data) {
        static char name[] = "GDALNoDataValue";
        static const TIFFFieldInfo FIELD = {GDAL_NODATA,  -1,   -1,    TIFF_ASCII,
                                            FIELD_CUSTOM, true, false, name};
        TIFFMergeFieldInfo(tiff, &FIELD, 1);
        TIFFSetField(tiff, GDAL_NODATA, kind.no_data);
    }
    write_blocks(tiff, kind);
    TIFFClose(tiff);
}

static const Kind KINDS[] = {
    {8, SAMPLEFORMAT_UINT, 1, .mode = "w"},
    {8, SAMPLEFORMAT_UINT, 3, .is_tiled = true, .mode = "w8"},
    {16, SAMPLEFORMAT_UINT, 3, .is_planar = true, .mode = "wb"},
    {16, SAMPLEFORMAT_UINT, 3, .is_tiled = true, .is_planar = true, .mode = "w"},
    {16, SAMPLEFORMAT_UINT, 1, .mode = "w", .orientation = ORIENTATION_BOTLEFT},
    {8, SAMPLEFORMAT_INT, 1, .mode = "w"},
    {16, SAMPLEFORMAT_INT, 1, .is_tiled = true, .mode = "wb", .no_data = "-9999"},
    {32, SAMPLEFORMAT_INT, 1, .mode = "w"},
    {32, SAMPLEFORMAT_IEEEFP, 1, .is_tiled = true, .mode = "w", .no_data = "-9999.0"},
    {64, SAMPLEFORMAT_IEEEFP, 3, .mode = "wb"},
};

/* A place with no data gets the lowest height, which is the first texel's. */
START_TEST(samples_are_kept_exactly) {
    const Kind kind = KINDS[_i];
    save_tiff("map", kind);
    Image image = {.keeps_sign = true};
    ASSERT_OK(image_read(&image, NULL, "map", &last_error));
    ck_assert(image.width == WIDTH && image.height == HEIGHT && image.channels == kind.samples);
    for (int i = 0; i < WIDTH * HEIGHT * kind.samples; i++) {
        const int y = i / kind.samples / WIDTH,
                  value = value_at(kind, i / kind.samples % WIDTH,
                                   kind.orientation ? HEIGHT - 1 - y : y, i % kind.samples);
        const double found =
            image.floats ? image.floats[i] : image.codes[i] / (kind.bits == 8 ? 257.0 : 1);
        ck_assert_double_eq(found, value == -9999 ? value_at(kind, 0, 0, 0) : value);
    }
    image_free(&image);
}
END_TEST

START_TEST(a_cut_file_is_refused) {
    save_tiff("whole", KINDS[_i]);
    size_t size = 0;
    const char *bytes = read_bytes("whole", &size);
    for (size_t kept = 16; kept < size * 3 / 4; kept += 37) {
        save_bytes("cut", bytes, kept);
        Image image;
        ASSERT_FAILS(image_load(&image, "cut", &last_error), MARBLER_BAD_INPUT,
                     "'cut': damaged TIFF: it ends early");
    }
}
END_TEST

START_TEST(a_huge_file_is_refused_by_its_header) {
    save_tiff("map", KINDS[0]);
    TIFF *tiff = TIFFOpen("map", "r+");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 100000);
    TIFFRewriteDirectory(tiff);
    TIFFClose(tiff);
    Image image;
    ASSERT_FAILS(image_load(&image, "map", &last_error), MARBLER_BAD_INPUT, "past the limit");
}
END_TEST

TESTS({samples_are_kept_exactly, COUNT(KINDS)}, {a_cut_file_is_refused, 2},
      {a_huge_file_is_refused_by_its_header, 1})
