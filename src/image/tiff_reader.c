/* libtiff's RGBA interface cuts samples to 8 bits. So grey and RGB samples are read as they are
 * stored, and only palettes, bilevel images, CMYK and YCbCr go through it. */
#include "image/readers.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

enum { GDAL_NODATA = 42113, MAX_SAMPLES_A_PIXEL = 16, MAX_PROBLEM = 256 };

/* Of one strip or tile. */
#define MAX_BLOCK_BYTES (1L << 31)

/* Within this file: a failure that libtiff has explained. */
#define DAMAGED MARBLER_WRITE_FAILED

typedef struct {
    TIFF *tiff;
    uint32_t width, height; /* as it is stored */
    uint16_t bits, format, samples, photometric, planar;
    bool is_premultiplied;
    Orientation turn;
} Tiff;

__attribute__((format(printf, 4, 0))) static int
note_problem(TIFF *tiff, void *problem, const char *module, const char *format, va_list values) {
    (void)tiff, (void)module;
    if (problem && !*(char *)problem) vsnprintf(problem, MAX_PROBLEM, format, values);
    return true;
}

static double half_to_double(uint16_t half) {
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const double size = exponent == 31 ? NAN
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return half >> 15 ? -size : size;
}

static double sample_at(const Tiff *file, const void *block, size_t i) {
    const bool is_float = file->format == SAMPLEFORMAT_IEEEFP,
               is_signed = file->format == SAMPLEFORMAT_INT;
    switch (file->bits) {
    case 8: return is_signed ? ((const int8_t *)block)[i] : ((const uint8_t *)block)[i];
    case 16:
        if (is_float) return half_to_double(((const uint16_t *)block)[i]);
        return is_signed ? ((const int16_t *)block)[i] : ((const uint16_t *)block)[i];
    case 32:
        if (is_float) return ((const float *)block)[i];
        return is_signed ? (double)((const int32_t *)block)[i] : ((const uint32_t *)block)[i];
    default: return ((const double *)block)[i];
    }
}

static double code_step(const Tiff *file) { return file->bits == 8 ? 257 : 1; }

/* Surveys mark a void with the largest float that there is. */
static float finite_or_void(double value) { return (float)(fabs(value) < 1e30 ? value : NAN); }

/* One strip or tile. It has one plane of samples, or all of them. */
typedef struct {
    uint32_t left, top, width, height;
    int plane, planes;
    const void *samples;
} Block;

static void store_pixel(Image *image, size_t to, const Tiff *file, const Block *block,
                        size_t from) {
    const int colors = file->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    for (int c = 0; c < image->channels; c++, to++) {
        const int plane = (c == 3 ? colors : c % colors) - block->plane;
        if (plane < 0 || plane >= block->planes) continue;
        const double value = sample_at(file, block->samples, from + (size_t)plane);
        if (image->codes) image->codes[to] = (uint16_t)(value * code_step(file));
        if (image->floats) image->floats[to] = finite_or_void(value);
    }
}

static void store_block(Image *image, const Tiff *file, const Block *block) {
    for (uint32_t y = 0; y < block->height && block->top + y < file->height; y++) {
        for (uint32_t x = 0; x < block->width && block->left + x < file->width; x++)
            store_pixel(
                image,
                oriented_index(image, file->turn, (int)(block->left + x), (int)(block->top + y)),
                file, block, ((size_t)y * block->width + x) * (size_t)block->planes);
    }
}

static bool read_blocks(Image *image, const Tiff *file, Block block, void *samples) {
    const bool is_tiled = TIFFIsTiled(file->tiff);
    block.samples = samples;
    for (; block.plane < min_int(file->samples, 4); block.plane += block.planes) {
        for (block.top = 0; block.top < file->height; block.top += block.height) {
            for (block.left = 0; block.left < file->width; block.left += block.width) {
                const uint16_t plane = (uint16_t)block.plane;
                if ((is_tiled ? TIFFReadTile(file->tiff, samples, block.left, block.top, 0, plane)
                              : TIFFReadEncodedStrip(file->tiff,
                                                     TIFFComputeStrip(file->tiff, block.top, plane),
                                                     samples, -1)) < 0)
                    return false;
                store_block(image, file, &block);
            }
        }
    }
    return true;
}

/* GDAL's tag is unknown to some versions of libtiff, which then hand it over with a count. */
static double no_data_of(const Tiff *file) {
    const TIFFField *field = TIFFFindField(file->tiff, GDAL_NODATA, TIFF_ANY);
    const char *text = NULL;
    uint32_t count = MAX_NAME;
    if (field && TIFFFieldPassCount(field)) TIFFGetField(file->tiff, GDAL_NODATA, &count, &text);
    if (field && !TIFFFieldPassCount(field)) TIFFGetField(file->tiff, GDAL_NODATA, &text);
    char digits[MAX_NAME] = "";
    if (text) snprintf(digits, sizeof digits, "%.*s", (int)lesser(count, MAX_NAME), text);
    double number = 0;
    if (text_read_number(text_skip_spaces(digits), &number)) return number;
    return file->format == SAMPLEFORMAT_INT && file->bits == 16 ? INT16_MIN : NAN;
}

/* Where a survey has no height, it is given its lowest. */
static void fill_voids(Image *image, const Tiff *file) {
    const float no_data = finite_or_void(no_data_of(file) * (image->codes ? code_step(file) : 1));
    const size_t count = image_sample_count(image);
    if (image->channels > 1 || (image->codes && isnan(no_data))) return;
    float lowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const float value = image->codes ? (float)image->codes[i] : image->floats[i];
        if (value != no_data && value < lowest) lowest = value;
    }
    if (isinf(lowest)) lowest = 0;
    for (size_t i = 0; i < count; i++) {
        if (image->codes && (float)image->codes[i] == no_data) image->codes[i] = (uint16_t)lowest;
        if (image->floats && (image->floats[i] == no_data || isnan(image->floats[i])))
            image->floats[i] = lowest;
    }
}

/* Codes have straight alpha, and floats premultiplied. */
static void conform(Image *image, const Tiff *file) {
    const size_t count = image_sample_count(image);
    for (size_t i = 0; image->channels == 4 && i < count; i++) {
        if (i % 4 == 3) continue;
        const float alpha = image_sample(image, i | 3);
        if (image->codes && file->is_premultiplied)
            image->codes[i] = code_of(image_sample(image, i) / (alpha + 1e-9));
        if (image->floats && !file->is_premultiplied) image->floats[i] *= alpha;
    }
    for (size_t i = 0; image->codes && file->photometric == PHOTOMETRIC_MINISWHITE && i < count;
         i++) {
        if (image->channels < 4 || i % 4 < 3) image->codes[i] = UINT16_MAX - image->codes[i];
    }
}

static marbler_status read_samples(Image *image, Tiff *file, marbler_error *error) {
    Block block = {.width = file->width,
                   .planes = file->planar == PLANARCONFIG_CONTIG ? file->samples : 1};
    const bool is_tiled = TIFFIsTiled(file->tiff);
    if (is_tiled) TIFFGetField(file->tiff, TIFFTAG_TILEWIDTH, &block.width);
    TIFFGetFieldDefaulted(file->tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &block.height);
    if (!is_tiled && block.height > file->height) block.height = file->height;
    const double bytes = (double)block.width * block.height * block.planes * file->bits / 8;
    if (bytes < 1 || bytes > MAX_BLOCK_BYTES)
        return BAD_INPUT(error, "a strip or tile of the TIFF is empty, or past the limit of 2 GiB");

    const bool has_codes =
        file->bits <= 16 && file->format != SAMPLEFORMAT_INT && file->format != SAMPLEFORMAT_IEEEFP;
    TRY(has_codes ? image_make_codes(image, error) : image_make_floats(image, error));
    void *samples = calloc((size_t)bytes, 1);
    if (!samples) return NO_MEMORY(error);
    const bool is_whole = read_blocks(image, file, block, samples);
    free(samples);
    if (!is_whole) return DAMAGED;
    fill_voids(image, file);
    return MARBLER_OK;
}

static marbler_status read_as_rgba(Image *image, Tiff *file, marbler_error *error) {
    char reason[1024];
    if (!TIFFRGBAImageOK(file->tiff, reason))
        return BAD_INPUT(error, "libtiff cannot decode this kind of TIFF: %.300s", reason);
    TRY(image_make_codes(image, error));
    uint32_t *pixels = calloc((size_t)file->width * file->height, sizeof *pixels);
    if (!pixels) return NO_MEMORY(error);
    uint16_t stored = ORIENTATION_TOPLEFT;
    TIFFGetField(file->tiff, TIFFTAG_ORIENTATION, &stored);
    const bool is_whole =
        TIFFReadRGBAImageOriented(file->tiff, file->width, file->height, pixels, stored, true);
    *file = (Tiff){file->tiff,
                   file->width,
                   file->height,
                   8,
                   .photometric = PHOTOMETRIC_RGB,
                   .is_premultiplied = true,
                   file->turn};
    store_block(image, file, &(Block){0, 0, file->width, file->height, 0, 4, pixels});
    free(pixels);
    return is_whole ? MARBLER_OK : DAMAGED;
}

static marbler_status decode(Image *image, Tiff *file, marbler_error *error) {
    TIFF *tiff = file->tiff;
    uint16_t orientation = 0, extras = 0, *kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &file->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &file->height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &file->photometric);
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &file->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &file->format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &file->samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &file->planar);
    file->turn = orientation_numbered(orientation);
    const long sides[] = {file->width, file->height};
    TRY(image_set_size(image, sides[file->turn.transpose], sides[!file->turn.transpose], error));

    const int colors = file->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    const bool has_alpha =
                   extras > 0 && *kinds != EXTRASAMPLE_UNSPECIFIED && file->samples > colors,
               is_plain = file->photometric <= PHOTOMETRIC_RGB && file->samples >= colors &&
                          file->samples <= MAX_SAMPLES_A_PIXEL &&
                          file->format <= SAMPLEFORMAT_VOID &&
                          (file->bits == 8 || file->bits == 16 || file->bits == 32 ||
                           (file->bits == 64 && file->format == SAMPLEFORMAT_IEEEFP));
    file->is_premultiplied = has_alpha && *kinds == EXTRASAMPLE_ASSOCALPHA;
    image->channels = has_alpha && image->keeps_alpha ? 4 : is_plain ? colors : 3;
    TRY((is_plain ? read_samples : read_as_rgba)(image, file, error));
    conform(image, file);

    uint32_t size = 0;
    const char *bytes = NULL;
    if (TIFFGetField(tiff, TIFFTAG_XMLPACKET, &size, &bytes))
        xmp_read_crop(&image->crop, bytes, size);
    if (!TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &bytes) || is_cmyk_profile(bytes, size))
        return MARBLER_OK;
    return follow_profile(image, bytes, size, error);
}

marbler_status image_read_tiff(Image *image, FILE *stream, marbler_error *error) {
    if (lseek(fileno(stream), 0, SEEK_SET) != 0)
        return BAD_INPUT(error, "a TIFF cannot be read from a pipe");
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NO_MEMORY(error);
    Tiff file = {0};
    char problem[MAX_PROBLEM] = "";
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_problem, problem);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_problem, NULL);
    file.tiff = TIFFFdOpenExt(fileno(stream), "", "rm", options);
    TIFFOpenOptionsFree(options);
    const marbler_status status = file.tiff ? decode(image, &file, error) : DAMAGED;
    if (file.tiff) TIFFCleanup(file.tiff);
    if (status != DAMAGED) return status;
    const bool is_cut = strstr(problem, "Read error") || strstr(problem, "not read") ||
                        strstr(problem, "Seek error");
    return BAD_INPUT(error, "damaged TIFF: %s", is_cut ? "it ends early" : problem);
}
