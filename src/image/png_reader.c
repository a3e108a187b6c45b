/* Reads PNG files with libpng's full API. The simplified API would take an untagged 16-bit file for
 * linear light and change its values, which would spoil a height map. */
#include "image/readers.h"

#include "base/error.h"
#include "image/tags.h"

#include <png.h>

/* Only recent versions of libpng know this chunk, so it is asked for as an unknown one. */
static const png_byte CICP_CHUNK[] = "cICP";

static void stop_reading(png_structp png, png_const_charp message) {
    const bool truncated = feof((FILE *)png_get_io_ptr(png));
    error_set(png_get_error_ptr(png), "damaged PNG: %s", truncated ? "it ends early" : message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* False if the file has no cICP chunk that can be followed. */
static bool read_code_points(ColorSpace *space, png_structp png, png_infop info, int bit_depth) {
    enum { PRIMARIES, TRANSFER, MATRIX, IS_FULL_RANGE, SIZE };
    png_unknown_chunkp chunk = NULL;
    if (png_get_unknown_chunks(png, info, &chunk) < 1 || chunk->size != SIZE ||
        chunk->data[MATRIX] != 0 ||
        !color_space_from_code_points(space, chunk->data[PRIMARIES], chunk->data[TRANSFER]))
        return false;
    if (!chunk->data[IS_FULL_RANGE]) {
        /* Video has black at 16 and white at 235, or at 256 times those in 16 bits. */
        const double step = bit_depth == 16 ? 256.0 / UINT16_MAX : 1.0 / UINT8_MAX;
        space->footroom = 16 * step;
        space->headroom = 1 - 235 * step;
    }
    return true;
}

/* Programs write a gamma of 2.2 as the nearest that this chunk can say to sRGB's curve. So with
 * sRGB's primaries, or none, it stands for that curve. */
static void read_primaries_and_gamma(ColorSpace *space, png_structp png, png_infop info) {
    Primaries *own = &space->primaries;
    png_get_cHRM(png, info, &own->white.x, &own->white.y, &own->red.x, &own->red.y, &own->green.x,
                 &own->green.y, &own->blue.x, &own->blue.y);
    double encoding = 0;
    if (!png_get_gAMA(png, info, &encoding) || encoding <= 0) return;
    const bool is_srgb =
        fabs(1 / encoding - 2.2) < 0.03 && color_matrix_is_identity(color_matrix_of(own));
    space->curve = is_srgb ? CURVE_SRGB : CURVE_POWER;
    space->gamma = 1 / encoding;
}

/* The chunks take precedence in the order that the PNG specification's third edition gives. Any of
 * them overrides what EXIF said. */
static marbler_status read_color_space(Raster *raster, png_structp png, png_infop info,
                                       int bit_depth, marbler_error *error) {
    if (read_code_points(&raster->space, png, info, bit_depth)) return MARBLER_OK;
    png_bytep profile = NULL;
    png_uint_32 size = 0;
    if (png_get_iCCP(png, info, &(png_charp){NULL}, &(int){0}, &profile, &size))
        return raster_set_profile(raster, profile, size, error);
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        raster->space = (ColorSpace){0};
    else
        read_primaries_and_gamma(&raster->space, png, info);
    return MARBLER_OK;
}

static void read_tags(Raster *raster, png_structp png, png_infop info) {
    png_bytep exif = NULL;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png, info, &size, &exif)) exif_describe(raster, exif, size);
    png_textp texts = NULL;
    const int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++) png_text_describe(raster, texts[i].key, texts[i].text);
}

/* libpng expands palettes, small depths and a transparent colour, all to 16 bits. */
static marbler_status read_samples(Raster *raster, png_structp png, png_infop info,
                                   marbler_error *error) {
    png_set_expand_16(png);
    png_set_swap(png);
    if (!raster->wants_alpha) png_set_strip_alpha(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const int type = png_get_color_type(png, info);
    raster->model = type & PNG_COLOR_MASK_COLOR ? MODEL_RGB : MODEL_GREY;
    raster->alpha = type & PNG_COLOR_MASK_ALPHA ? ALPHA_STRAIGHT : ALPHA_NONE;
    TRY(raster_make_codes(raster, error));

    const Image *samples = &raster->samples;
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < samples->height; y++)
            png_read_row(png, (png_bytep)&samples->codes[image_index(samples, 0, y, 0)], NULL);
    }
    return MARBLER_OK;
}

static marbler_status decode(Raster *raster, png_structp png, png_infop info,
                             marbler_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give a clearer message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, CICP_CHUNK, 1);
    png_read_info(png, info);
    TRY(image_set_size(&raster->samples, png_get_image_width(png, info),
                       png_get_image_height(png, info), error));
    const int bit_depth = png_get_bit_depth(png, info);
    TRY(read_samples(raster, png, info, error));
    png_read_end(png, info); /* tags may follow the pixels */
    read_tags(raster, png, info);
    return read_color_space(raster, png, info, bit_depth, error);
}

static marbler_status decode_or_stop(Raster *raster, png_structp png, png_infop info,
                                     marbler_error *error) {
    if (setjmp(png_jmpbuf(png))) return MARBLER_BAD_INPUT;
    return decode(raster, png, info, error);
}

marbler_status raster_read_png(Raster *raster, FILE *file, marbler_error *error) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, stop_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const marbler_status status =
        info ? decode_or_stop(raster, png, info, error) : NO_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
