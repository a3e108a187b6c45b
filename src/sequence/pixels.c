/* Image files of pixels that the caller holds. */
#include "base/color.h"
#include "base/features.h"
#include "base/memory_file.h"
#include "base/tasks.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "image/image_file.h"
#include "sequence/fitting.h"
#include "sequence/lossy_still.h"

/* Converts either way between sRGB codes with straight alpha and premultiplied linear light. A grey
 * pixel is data, and is left alone. */
static void convert_pixel(float pixel[4], int channels, bool to_light) {
    const double alpha = channels == 4 ? pixel[3] : 1;
    for (int c = 0; channels > 1 && c < 3; c++)
        pixel[c] = (float)(to_light ? srgb_to_linear(pixel[c]) * alpha
                                    : linear_to_srgb(pixel[c] / greater(alpha, 1e-30)));
}

/* Floats to 16-bit codes, or codes to floats. */
static marbler_status convert(Canvas *converted, const Canvas *canvas, marbler_error *error) {
    marbler_format format = canvas->format;
    const bool to_light = format.bit_depth < 32;
    const size_t channels = (size_t)format.channels;
    format.bit_depth = to_light ? 32 : 16;
    TRY(canvas_create(converted, format, error));
    void *samples = converted->pixels;
    for (size_t i = 0; i < (size_t)format.width * (size_t)format.height * channels; i += channels) {
        float pixel[4] = {0};
        for (size_t c = 0; c < channels; c++) pixel[c] = fmaxf(canvas_sample(canvas, i + c), 0);
        convert_pixel(pixel, format.channels, to_light);
        for (size_t c = 0; c < channels; c++) {
            if (to_light) ((float *)samples)[i + c] = pixel[c];
            if (!to_light) ((uint16_t *)samples)[i + c] = code_of(fminf(pixel[c], 1));
        }
    }
    return MARBLER_OK;
}

static marbler_status write_lossless(FILE *file, StillKind kind, const Canvas *canvas,
                                     marbler_error *error) {
    if (kind == STILL_PNG) return canvas_write(file, canvas, NULL) ? MARBLER_OK : NO_MEMORY(error);
    const marbler_format format = canvas->format;
    const ExrLayer layer = {.letters = exr_letters(format.channels), (void *)canvas->pixels};
    const ExrPicture picture = {format.width, format.height, &layer, .count = 1};
    TRY(HAS_EXR ? write_exr(file, &picture, error) : LACKS_EXR(error));
    fseeko(file, 0, SEEK_END);
    return MARBLER_OK;
}

static marbler_status code_canvas(Coded *coded, StillKind kind, const Canvas *canvas,
                                  const marbler_options *options, marbler_error *error) {
    if (kind >= STILL_JPEG) return code_still(coded, kind, canvas, NULL, options, error);
    MemoryFile file;
    TRY(memory_file_open(&file, error));
    const marbler_status status = write_lossless(file.stream, kind, canvas, error);
    TRY(memory_file_close(&file, &coded->bytes, error));
    coded->size = file.size;
    TRY(status);
    return check_bytes((double)coded->size, options->max_bytes, error);
}

static marbler_status check_format(marbler_format format, marbler_error *error) {
    TRY(image_set_size(&(Image){0}, format.width, format.height, error));
    const int channels = format.channels;
    if (channels != 1 && channels != 3 && channels != 4)
        return BAD_INPUT(error, "a picture has 1, 3 or 4 channels, not %d", channels);
    return check_bit_depth(format.bit_depth, error);
}

/* The name's ending chooses the kind. Free the bytes even after a failure. */
static marbler_status code_pixels(Coded *coded, const void *pixels, marbler_format format,
                                  const char *name, const marbler_options *given,
                                  marbler_error *error) {
    const StillKind kind = still_kind_of(name);
    if (kind == NOT_A_STILL)
        return BAD_INPUT(
            error, "cannot write '%s': expected a name that ends in .png, .exr, .jpg or .webp",
            name);
    marbler_options options;
    TRY(options_resolve(&options, given, error));
    TRY(check_format(format, error));
    TRY(check_still(kind, name, format, &options, error));

    Canvas own = {format, NULL};
    memcpy(&own.pixels, &pixels, sizeof pixels); /* they are only read */
    Canvas converted = {0};
    marbler_status status = MARBLER_OK;
    if ((kind == STILL_EXR) != (format.bit_depth == 32)) status = convert(&converted, &own, error);
    IN_TEAM(options.threads)
    if (status == MARBLER_OK)
        status = code_canvas(coded, kind, converted.pixels ? &converted : &own, &options, error);
    free(converted.pixels);
    return status;
}

marbler_status marbler_code_pixels(const void *pixels, marbler_format format, const char *kind,
                                   const marbler_options *options, char **bytes, size_t *size,
                                   marbler_error *error) {
    NOT_NULL(error, pixels, kind, bytes, size);
    Coded coded = {0};
    const marbler_status status =
        code_pixels(&coded, pixels, format, path_in(".", kind).chars, options, error);
    if (status != MARBLER_OK) free(coded.bytes);
    *bytes = status == MARBLER_OK ? coded.bytes : NULL;
    *size = coded.size;
    return status;
}

marbler_status marbler_save_pixels(const void *pixels, marbler_format format, const char *path,
                                   const marbler_options *options, marbler_error *error) {
    NOT_NULL(error, pixels, path);
    Coded coded = {0};
    marbler_status status = code_pixels(&coded, pixels, format, path, options, error);
    if (status == MARBLER_OK) status = prepare_folder_of(path, error);
    if (status == MARBLER_OK) status = save_whole(path, coded.bytes, coded.size, error);
    free(coded.bytes);
    return status;
}
