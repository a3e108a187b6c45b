/* Reads a TIFF's samples at their full precision. libtiff decompresses one block, which is a strip
 * or a tile, at a time. This file unpacks the numbers in it: unsigned ones of up to 16 bits become
 * codes, and all others floats. */
#include "image/tiff_samples.h"

#include "base/error.h"
#include "base/text.h"
#include "image/float_bits.h"

#include <stdlib.h>

typedef struct {
    uint32_t left, top, width, height;
    int first_band, bands; /* one band, or all of them */
    size_t row_bytes;
    uint8_t *bytes;
    bool is_missing; /* from a sparse file */
} Block;

typedef struct {
    const TiffLayout *layout;
    Raster *raster;
    double no_data; /* the sample that marks a void in a survey, or NaN */
    bool has_byte_palette;
} Unpacker;

/* ---- One number ---- */

/* libtiff gives whole bytes in the machine's order, and packs other depths from the high bit. */
static uint64_t bits_at(const uint8_t *row, size_t index, size_t bits) {
    uint64_t number = 0;
    if (bits % 8 == 0) {
        for (size_t i = 0; i < bits / 8; i++)
            number |= (uint64_t)row[index * bits / 8 + i] << 8 * i;
    } else {
        for (size_t at = index * bits; at < (index + 1) * bits; at++)
            number = number << 1 | (uint64_t)(row[at / 8] >> (7 - at % 8) & 1);
    }
    return number;
}

static double sample_at(const TiffLayout *layout, const uint8_t *row, size_t index) {
    const uint64_t bits = bits_at(row, index, layout->bits), sign = UINT64_C(1)
                                                                    << (layout->bits - 1);
    if (layout->format == SAMPLEFORMAT_IEEEFP) return float_of_bits(bits, layout->bits);
    return layout->format == SAMPLEFORMAT_INT ? (double)(int64_t)((bits ^ sign) - sign)
                                              : (double)bits;
}

static uint16_t code_of_sample(const TiffLayout *layout, double sample) {
    return code_of(sample / ((1 << layout->bits) - 1));
}

/* Surveys also mark a void with the largest float that there is. */
static float float_of_sample(double sample) { return (float)(fabs(sample) < 1e30 ? sample : NAN); }

/* CIELAB stores a* and b* with a sign, and ICCLAB with 128 added, as a Raster does. */
static uint16_t code_of_chroma(const TiffLayout *layout, double sample) {
    const unsigned code = (unsigned)sample << (16 - layout->bits);
    return (uint16_t)(layout->photometric == PHOTOMETRIC_CIELAB ? code ^ 0x8000 : code);
}

/* ---- Palettes ---- */

/* A palette should span 16 bits, but many programs put an 8-bit colour in either byte alone. */
static bool is_palette_of_bytes(const TiffLayout *layout) {
    unsigned used = 0;
    for (int i = 0; layout->palette[0] && i < 3 << layout->bits; i++)
        used |= layout->palette[i % 3][i / 3];
    return (used & 0xff) == 0 || used >> 8 == 0;
}

static uint16_t palette_code(const Unpacker *unpacker, int channel, double index) {
    const uint16_t entry = unpacker->layout->palette[channel][(size_t)index];
    return unpacker->has_byte_palette ? code_of_byte((uint8_t)(entry | entry >> 8)) : entry;
}

/* ---- Blocks ---- */

static int band_of_channel(const Unpacker *unpacker, int channel) {
    if (channel == model_channels(unpacker->raster->model)) return unpacker->layout->alpha_band;
    return unpacker->layout->palette[0] ? 0 : channel;
}

static uint16_t code_of_channel(const Unpacker *unpacker, int channel, double sample) {
    const TiffLayout *layout = unpacker->layout;
    if (layout->palette[0] && channel < 3) return palette_code(unpacker, channel, sample);
    const bool is_chroma = unpacker->raster->model == MODEL_LAB && (channel == 1 || channel == 2);
    return (is_chroma ? code_of_chroma : code_of_sample)(layout, sample);
}

/* GDAL leaves out a block that holds only the no-data value or, if there is none, only zeros. */
static double missing_sample(const Unpacker *unpacker) {
    if (isnan(unpacker->no_data)) return 0;
    return unpacker->raster->samples.codes
               ? clamp(unpacker->no_data, 0, (1 << unpacker->layout->bits) - 1)
               : unpacker->no_data;
}

static void store_channel(const Unpacker *unpacker, const Block *block, int channel, size_t band) {
    const Image *image = &unpacker->raster->samples;
    const size_t rows = (size_t)lesser(block->height, (uint32_t)image->height - block->top),
                 columns = (size_t)lesser(block->width, (uint32_t)image->width - block->left);
    for (size_t y = 0; y < rows; y++) {
        const uint8_t *row = block->bytes + y * block->row_bytes;
        size_t to = image_index(image, (int)block->left, (int)(block->top + y), channel);
        for (size_t x = 0; x < columns; x++, to += (size_t)image->channels) {
            const double sample = block->is_missing ? missing_sample(unpacker)
                                                    : sample_at(unpacker->layout, row,
                                                                x * (size_t)block->bands + band);
            if (image->codes)
                image->codes[to] = code_of_channel(unpacker, channel, sample);
            else
                image->floats[to] = float_of_sample(sample);
        }
    }
}

static bool decompress(Block *block, TIFF *tiff) {
    const bool is_tiled = TIFFIsTiled(tiff);
    const uint16_t plane = (uint16_t)block->first_band;
    const uint32_t index = is_tiled ? TIFFComputeTile(tiff, block->left, block->top, 0, plane)
                                    : TIFFComputeStrip(tiff, block->top, plane);
    int has_failed = 0;
    block->is_missing = TIFFGetStrileByteCount(tiff, index) == 0 &&
                        TIFFGetStrileOffsetWithErr(tiff, index, &has_failed) == 0 && !has_failed;
    const tmsize_t room = (tmsize_t)(block->row_bytes * block->height);
    return block->is_missing || (is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                                    tiff, index, block->bytes, room) >= 0;
}

/* A block that holds only unused bands is not even decompressed. */
static bool read_block(const Unpacker *unpacker, Block *block) {
    bool is_decompressed = false;
    for (int channel = 0; channel < unpacker->raster->samples.channels; channel++) {
        const int band = band_of_channel(unpacker, channel) - block->first_band;
        if (band < 0 || band >= block->bands) continue;
        if (!is_decompressed && !decompress(block, unpacker->layout->tiff)) return false;
        is_decompressed = true;
        store_channel(unpacker, block, channel, (size_t)band);
    }
    return true;
}

static bool read_blocks(const Unpacker *unpacker, Block block) {
    const Image *image = &unpacker->raster->samples;
    for (; block.first_band < unpacker->layout->bands; block.first_band += block.bands) {
        for (block.top = 0; block.top < (uint32_t)image->height; block.top += block.height) {
            for (block.left = 0; block.left < (uint32_t)image->width; block.left += block.width) {
                if (!read_block(unpacker, &block)) return false;
            }
        }
    }
    return true;
}

static marbler_status measure_block(Block *block, const TiffLayout *layout, const Image *image,
                                    marbler_error *error) {
    *block =
        (Block){.width = (uint32_t)image->width, .bands = layout->is_planar ? 1 : layout->bands};
    if (TIFFIsTiled(layout->tiff)) {
        TIFFGetField(layout->tiff, TIFFTAG_TILEWIDTH, &block->width);
        TIFFGetField(layout->tiff, TIFFTAG_TILELENGTH, &block->height);
    } else {
        TIFFGetFieldDefaulted(layout->tiff, TIFFTAG_ROWSPERSTRIP, &block->height);
        block->height = (uint32_t)lesser(block->height, image->height);
    }
    block->row_bytes = ((size_t)block->width * (size_t)block->bands * layout->bits + 7) / 8;
    const double bytes = (double)block->row_bytes * block->height;
    return bytes < 1 || bytes > MAX_TIFF_BLOCK_BYTES
               ? BAD_INPUT(error,
                           "a strip or tile of the TIFF is empty, or past the limit of 2 GiB")
               : MARBLER_OK;
}

/* ---- Voids and range ---- */

/* Some versions of libtiff do not know GDAL's tag, and then hand it over with a count. Without the
 * tag, signed 16-bit heights mark a void with their least value, as SRTM's do. */
static double no_data_of(const TiffLayout *layout) {
    enum { GDAL_NODATA = 42113 };
    const TIFFField *field = TIFFFindField(layout->tiff, GDAL_NODATA, TIFF_ANY);
    const char *text = NULL;
    uint32_t count = MAX_NAME;
    if (field && TIFFFieldPassCount(field)) TIFFGetField(layout->tiff, GDAL_NODATA, &count, &text);
    if (field && !TIFFFieldPassCount(field)) TIFFGetField(layout->tiff, GDAL_NODATA, &text);
    char digits[MAX_NAME] = "";
    if (text) snprintf(digits, sizeof digits, "%.*s", (int)lesser(count, MAX_NAME), text);
    double number = 0;
    if (text_read_number(text_skip_spaces(digits), &number)) return number;
    if (text_after(text_skip_spaces(digits), "nan"))
        return INFINITY; /* a void, once it is stored */
    return layout->format == SAMPLEFORMAT_INT && layout->bits == 16 ? INT16_MIN : NAN;
}

static float stored_at(const Image *image, size_t index) {
    return image->codes ? (float)image->codes[index] : image->floats[index];
}

/* Where a survey has no height, it is given its lowest. */
static void fill_voids(const Unpacker *unpacker, size_t channel) {
    const Image *image = &unpacker->raster->samples;
    if (image->codes && missing_sample(unpacker) != unpacker->no_data) return;
    const float no_data = image->codes ? (float)code_of_sample(unpacker->layout, unpacker->no_data)
                                       : float_of_sample(unpacker->no_data);
    const size_t count = image_sample_count(image), step = (size_t)image->channels;
    float lowest = INFINITY;
    for (size_t i = channel; i < count; i += step) {
        const float height = stored_at(image, i);
        if (height != no_data && height < lowest) lowest = height;
    }
    if (isinf(lowest)) lowest = 0;
    for (size_t i = channel; i < count; i += step) {
        if (stored_at(image, i) != no_data && !isnan(stored_at(image, i))) continue;
        if (image->codes)
            image->codes[i] = (uint16_t)lowest;
        else
            image->floats[i] = lowest;
    }
}

/* Integers span their type's range. But Pillow and NumPy also keep masks and 8-bit or 16-bit
 * pictures in wide integers, unscaled, where they would all be black. So wide integers span the
 * narrowest usual range that holds them. */
static float integer_white(const Image *image, const TiffLayout *layout) {
    static const float NARROWER[] = {1, UINT8_MAX, UINT16_MAX};
    const size_t count = image_sample_count(image);
    float peak = 0;
    for (size_t i = 0; i < count; i++) peak = image->floats[i] > peak ? image->floats[i] : peak;
    for (size_t i = 0; layout->bits > 16 && i < LENGTH_OF(NARROWER); i++) {
        if (peak <= NARROWER[i]) return NARROWER[i];
    }
    return fmaxf(ldexpf(1, layout->bits - (layout->format == SAMPLEFORMAT_INT)) - 1, 1);
}

marbler_status tiff_read_samples(Raster *raster, const TiffLayout *layout, marbler_error *error) {
    const bool is_float = layout->format == SAMPLEFORMAT_IEEEFP;
    raster->is_signed = layout->format == SAMPLEFORMAT_INT;
    const bool has_codes = layout->bits <= 16 && !is_float && !raster->is_signed;
    Block block;
    TRY(measure_block(&block, layout, &raster->samples, error));
    TRY((has_codes ? raster_make_codes : raster_make_floats)(raster, error));
    block.bytes = calloc(block.height, block.row_bytes);
    if (!block.bytes) return NO_MEMORY(error);

    const Unpacker unpacker = {layout, raster, no_data_of(layout), is_palette_of_bytes(layout)};
    const bool is_whole = read_blocks(&unpacker, block);
    free(block.bytes);
    if (!is_whole) return TIFF_DAMAGED;
    /* In codes of several bands, the no-data value is also an ordinary part of some colours. */
    const bool has_voids = raster->model == MODEL_GREY || (!has_codes && !isnan(unpacker.no_data));
    for (int c = 0; has_voids && c < model_channels(raster->model); c++)
        fill_voids(&unpacker, (size_t)c);
    if (!has_codes && !is_float) raster->integer_white = integer_white(&raster->samples, layout);
    return MARBLER_OK;
}
