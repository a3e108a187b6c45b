/* libpng's simplified API would take untagged 16-bit files for linear light and change their
 * values. Maps are data, so this uses the full API and applies no gamma. */
#include "image/readers.h"

#include "base/error.h"

#include <png.h>

static void stop_reading(png_structp png, png_const_charp message) {
    const bool truncated = feof((FILE *)png_get_io_ptr(png));
    error_set(png_get_error_ptr(png), "damaged PNG: %s", truncated ? "it ends early" : message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* A gamma alone is passed over: programs write one that only stands for sRGB. */
static marbler_status follow_chunks(Image *image, png_structp png, png_infop info,
                                    marbler_error *error) {
    png_charp name = NULL;
    png_bytep icc = NULL;
    png_uint_32 size = 0;
    if (png_get_iCCP(png, info, &name, &(int){0}, &icc, &size))
        return follow_profile(image, icc, size, error);
    Primaries primaries = {0};
    double *xy = primaries.xy, gamma = 0;
    if (!png_get_cHRM(png, info, xy + 6, xy + 7, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5))
        return MARBLER_OK;
    if (png_get_gAMA(png, info, &gamma) && gamma > 0) primaries.gamma = 1 / gamma;
    return follow_primaries(image, &primaries, error);
}

static marbler_status decode(Image *image, png_structp png, png_infop info, marbler_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give a clearer message */
    png_read_info(png, info);
    TRY(image_set_size(image, png_get_image_width(png, info), png_get_image_height(png, info),
                       error));
    png_set_expand_16(png);
    const bool has_alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA ||
                           png_get_valid(png, info, PNG_INFO_tRNS);
    (has_alpha && image->keeps_alpha ? png_set_gray_to_rgb : png_set_strip_alpha)(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    image->channels = png_get_channels(png, info);
    TRY(image_make_codes(image, error));
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, (png_bytep)&image->codes[image_index(image, 0, y, 0)], NULL);
        }
    }
    png_read_end(png, NULL);
    png_textp texts = NULL;
    for (int i = png_get_text(png, info, &texts, NULL); i-- > 0;) {
        if (strcmp(texts[i].key, "XML:com.adobe.xmp") == 0)
            xmp_read_crop(&image->crop, texts[i].text, strlen(texts[i].text));
    }
    return follow_chunks(image, png, info, error);
}

static marbler_status decode_or_stop(Image *image, png_structp png, png_infop info,
                                     marbler_error *error) {
    if (setjmp(png_jmpbuf(png))) return MARBLER_BAD_INPUT;
    return decode(image, png, info, error);
}

marbler_status image_read_png(Image *image, FILE *file, marbler_error *error) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, stop_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const marbler_status status = info ? decode_or_stop(image, png, info, error) : NO_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
