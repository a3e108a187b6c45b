/* Reads TIFF files with libtiff. This file finds the picture among a file's pages, and works out
 * from its tags what the samples mean. tiff_samples.c then unpacks them. */
#include "image/readers.h"

#include "base/error.h"
#include "image/tags.h"
#include "image/tiff_samples.h"

#include <stdlib.h>
#include <unistd.h>

enum { MAX_PROBLEM = 256, MOST_PAGES = 64 };

/* Keeps libtiff's first message, which is the cause of any later ones. */
__attribute__((format(printf, 4, 0))) static int
note_problem(TIFF *tiff, void *problem, const char *module, const char *format, va_list values) {
    (void)tiff, (void)module;
    if (problem && !*(char *)problem) vsnprintf(problem, MAX_PROBLEM, format, values);
    return true;
}

/* ---- Which page ---- */

/* A page is what TIFF calls a directory. Pages are known by their offsets in the file. */
typedef struct {
    uint64_t offsets[MOST_PAGES];
    int count;
} Pages;

static void add_page(Pages *pages, uint64_t offset) {
    if (pages->count < MOST_PAGES) pages->offsets[pages->count++] = offset;
}

static bool is_thumbnail_or_mask(TIFF *tiff) {
    uint32_t type = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &type);
    return type & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
}

/* Goes to the first page that is a picture in its own right. Such a page follows its thumbnail or,
 * in TIFF/EP, is the thumbnail's child. A file of nothing but thumbnails gives its first. */
static bool find_picture(TIFF *tiff) {
    const uint64_t first = TIFFCurrentDirOffset(tiff);
    Pages children = {0};
    for (int page = 0; page < MOST_PAGES; page++) {
        if (!is_thumbnail_or_mask(tiff)) return true;
        uint16_t count = 0;
        const uint64_t *offsets = NULL;
        TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &offsets);
        for (int i = 0; i < count; i++) add_page(&children, offsets[i]);
        if (TIFFLastDirectory(tiff)) break;
        if (!TIFFReadDirectory(tiff)) return false;
    }
    for (int i = 0; i < children.count; i++) {
        if (!TIFFSetSubDirectory(tiff, children.offsets[i])) return false;
        if (!is_thumbnail_or_mask(tiff)) return true;
    }
    return TIFFSetSubDirectory(tiff, first);
}

/* ---- What the samples mean ---- */

static marbler_status refuse_kind(const char *kind, marbler_error *error) {
    return BAD_INPUT(error,
                     "it is a TIFF of %s, which is not read; save it as RGB, with 8, 16 or 32 bits",
                     kind);
}

/* Two codecs decode to something plainer than their tags say, if they are asked to. */
static marbler_status prepare_codec(TIFF *tiff, uint16_t *photometric, marbler_error *error) {
    uint16_t compression = 0, planar = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    if (!TIFFIsCODECConfigured(compression)) {
        const TIFFCodec *codec = TIFFFindCODEC(compression);
        return BAD_INPUT(error,
                         "this build's libtiff lacks the TIFF's compression, %s (number %d); save "
                         "it with LZW or Deflate",
                         codec ? codec->name : "an unknown one", compression);
    }
    if (compression == COMPRESSION_SGILOG || compression == COMPRESSION_SGILOG24)
        TIFFSetField(tiff, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
    if (compression == COMPRESSION_JPEG && *photometric == PHOTOMETRIC_YCBCR &&
        planar == PLANARCONFIG_CONTIG) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        *photometric = PHOTOMETRIC_RGB;
    }
    return MARBLER_OK;
}

static marbler_status read_layout(TiffLayout *layout, TIFF *tiff, marbler_error *error) {
    *layout = (TiffLayout){.tiff = tiff, .photometric = PHOTOMETRIC_MINISBLACK};
    uint16_t planar = 0;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout->photometric);
    TRY(prepare_codec(tiff, &layout->photometric, error));
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout->format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout->bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    layout->is_planar = planar == PLANARCONFIG_SEPARATE;
    if (layout->format == SAMPLEFORMAT_VOID) layout->format = SAMPLEFORMAT_UINT;

    const int bits = layout->bits;
    if (layout->format > SAMPLEFORMAT_VOID) return refuse_kind("complex numbers", error);
    const bool is_float = layout->format == SAMPLEFORMAT_IEEEFP;
    if (bits == 64 || (is_float ? bits == 16 || bits == 32 : bits >= 1 && bits <= 32))
        return MARBLER_OK;
    char kind[32];
    snprintf(kind, sizeof kind, "%d-bit %s", bits, is_float ? "floats" : "integers");
    return refuse_kind(kind, error);
}

/* The last bands of a pixel are "extra", and a tag says which of them is alpha. With no alpha, the
 * layout's alpha band is one past the last. */
static AlphaKind find_alpha(TiffLayout *layout) {
    uint16_t extras = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(layout->tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    for (int i = 0; i < extras; i++) {
        layout->alpha_band = layout->bands - extras + i;
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA) return ALPHA_PREMULTIPLIED;
        if (kinds[i] == EXTRASAMPLE_UNASSALPHA) return ALPHA_STRAIGHT;
    }
    layout->alpha_band = layout->bands;
    return ALPHA_NONE;
}

static marbler_status read_model(Raster *raster, TiffLayout *layout, marbler_error *error) {
    enum { PHOTOMETRIC_LINEAR_RAW = 34892 };
    raster->alpha = find_alpha(layout);
    const int color_bands = layout->alpha_band;
    const bool has_codes = layout->format == SAMPLEFORMAT_UINT && layout->bits <= 16;
    uint16_t inks = INKSET_CMYK;
    raster->model = MODEL_RGB;
    switch (layout->photometric) {
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_YCBCR: break;
    case PHOTOMETRIC_MINISBLACK: /* GDAL and tifffile mark an array of three bands so too */
        if (color_bands < 3) raster->model = MODEL_GREY;
        break;
    case PHOTOMETRIC_MINISWHITE:
        raster->is_inverted = layout->format == SAMPLEFORMAT_UINT;
        raster->model = MODEL_GREY;
        break;
    case PHOTOMETRIC_MASK:
    case PHOTOMETRIC_LOGL: raster->model = MODEL_GREY; break;
    case PHOTOMETRIC_LOGLUV: raster->model = MODEL_XYZ; break;
    case PHOTOMETRIC_PALETTE:
        if (!has_codes || !TIFFGetField(layout->tiff, TIFFTAG_COLORMAP, &layout->palette[0],
                                        &layout->palette[1], &layout->palette[2]))
            return refuse_kind("indexes with no usable palette", error);
        if (raster->alpha != ALPHA_NONE) raster->alpha = ALPHA_STRAIGHT;
        return MARBLER_OK;
    case PHOTOMETRIC_SEPARATED:
        TIFFGetField(layout->tiff, TIFFTAG_INKSET, &inks);
        if (inks != INKSET_CMYK || color_bands < 4)
            return refuse_kind("inks other than CMYK", error);
        raster->model = MODEL_CMYK;
        break;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
        if (!has_codes || color_bands < 3 || raster->alpha == ALPHA_PREMULTIPLIED)
            return refuse_kind("L*a*b* in a rare layout", error);
        raster->model = MODEL_LAB;
        break;
    case PHOTOMETRIC_CFA:
    case PHOTOMETRIC_LINEAR_RAW: return refuse_kind("a camera's raw data", error);
    case PHOTOMETRIC_ITULAB: return refuse_kind("a fax's L*a*b*", error);
    default: return refuse_kind("an unknown colour model", error);
    }
    return color_bands < model_channels(raster->model)
               ? BAD_INPUT(error, "damaged TIFF: it has too few bands for its colours")
               : MARBLER_OK;
}

static marbler_status read_tags(Raster *raster, TIFF *tiff, marbler_error *error) {
    uint16_t orientation = 0;
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    raster->orientation = orientation;

    const float *rgb = NULL, *white = NULL;
    if (TIFFGetField(tiff, TIFFTAG_WHITEPOINT, &white)) /* L*a*b* needs no more than this */
        raster->space.primaries.white = (struct Chromaticity){white[0], white[1]};
    if (white && TIFFGetField(tiff, TIFFTAG_PRIMARYCHROMATICITIES, &rgb))
        raster->space.primaries =
            (Primaries){{rgb[0], rgb[1]}, {rgb[2], rgb[3]}, {rgb[4], rgb[5]}, {white[0], white[1]}};

    uint32_t size = 0;
    const char *bytes = NULL;
    if (TIFFGetField(tiff, TIFFTAG_XMLPACKET, &size, &bytes)) xmp_describe(raster, bytes, size);
    return TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &bytes)
               ? raster_set_profile(raster, bytes, size, error)
               : MARBLER_OK;
}

/* ---- Reading ---- */

/* libtiff's RGBA interface undoes YCbCr and its subsampling. It is used for nothing else, since it
 * cuts samples to 8 bits. Asking for the file's own orientation keeps the rows as they are. */
static marbler_status read_ycbcr(Raster *raster, TIFF *tiff, marbler_error *error) {
    char reason[1024];
    if (!TIFFRGBAImageOK(tiff, reason)) return refuse_kind("YCbCr in a rare layout", error);
    raster->alpha = ALPHA_NONE;
    TRY(raster_make_codes(raster, error));
    const Image *samples = &raster->samples;
    const size_t count = image_sample_count(samples);
    uint32_t *pixels = calloc(count / 3, sizeof *pixels);
    if (!pixels) return NO_MEMORY(error);
    const bool is_whole =
        TIFFReadRGBAImageOriented(tiff, (uint32_t)samples->width, (uint32_t)samples->height, pixels,
                                  max_int(raster->orientation, ORIENTATION_TOPLEFT), true);
    for (size_t i = 0; i < count; i++)
        samples->codes[i] = code_of_byte((uint8_t)(pixels[i / 3] >> 8 * (i % 3)));
    free(pixels);
    return is_whole ? MARBLER_OK : TIFF_DAMAGED;
}

static marbler_status decode(Raster *raster, TIFF *tiff, marbler_error *error) {
    if (!find_picture(tiff)) return TIFF_DAMAGED;
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TRY(image_set_size(&raster->samples, width, height, error));
    TiffLayout layout;
    TRY(read_layout(&layout, tiff, error));
    TRY(read_model(raster, &layout, error));
    TRY(read_tags(raster, tiff, error));
    return layout.photometric == PHOTOMETRIC_YCBCR ? read_ycbcr(raster, tiff, error)
                                                   : tiff_read_samples(raster, &layout, error);
}

marbler_status raster_read_tiff(Raster *raster, FILE *file, marbler_error *error) {
    if (lseek(fileno(file), 0, SEEK_SET) != 0)
        return BAD_INPUT(error, "a TIFF cannot be read from a pipe");
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return NO_MEMORY(error);
    char problem[MAX_PROBLEM] = "";
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_TIFF_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_problem, problem);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_problem, NULL);
    TIFF *tiff = TIFFFdOpenExt(fileno(file), "", "rm", options);
    TIFFOpenOptionsFree(options);
    const marbler_status status = tiff ? decode(raster, tiff, error) : TIFF_DAMAGED;
    if (tiff) TIFFCleanup(tiff);
    if (status != TIFF_DAMAGED) return status;
    if (strstr(problem, "td_samplesperpixel")) return refuse_kind("YCbCr with extra bands", error);
    const bool is_cut = strstr(problem, "Read error") || strstr(problem, "not read") ||
                        strstr(problem, "Seek error");
    return BAD_INPUT(error, "damaged TIFF: %s", is_cut ? "it ends early" : problem);
}
