/* Codes a picture as JPEG or WebP, at a given quality or at the best that fits a size. */
#include "sequence/lossy_still.h"

#include "base/features.h"
#include "base/memory_file.h"
#include "base/text.h"
#include "image/writers.h"
#include "sequence/fitting.h"

enum { USUAL_JPEG_QUALITY = 90 };

StillKind still_kind_of(const char *name) {
    if (text_ends_with(name, ".png")) return STILL_PNG;
    if (text_ends_with(name, ".exr")) return STILL_EXR;
    if (text_ends_with(name, ".webp")) return STILL_WEBP;
    return text_ends_with(name, ".jpg") || text_ends_with(name, ".jpeg") ? STILL_JPEG : NOT_A_STILL;
}

marbler_status check_still(StillKind kind, const char *name, marbler_format format,
                           const marbler_options *options, marbler_error *error) {
    if (kind == STILL_EXR && !HAS_EXR) return LACKS_EXR(error);
    if (kind == STILL_JPEG && !HAS_JPEG) return LACKS_JPEG(error);
    if (kind == STILL_WEBP && !HAS_WEBP) return LACKS_WEBP(error);
    if (kind == STILL_WEBP && max_int(format.width, format.height) > MAX_WEBP_SIDE)
        return BAD_INPUT(error, "film.size: a .webp file has at most %d pixels a side, not %dx%d",
                         MAX_WEBP_SIDE, format.width, format.height);
    return kind < STILL_JPEG && options->lossy != NO_QUALITY ? refuse_lossy(name, error)
                                                             : MARBLER_OK;
}

/* Converts a picture to what the format holds: 8 bits, laid over black for a JPEG, and in colour
 * for a WebP, which has no grey. */
static marbler_status narrow(Canvas *narrowed, const Canvas *canvas, StillKind kind,
                             marbler_error *error) {
    const marbler_format own = canvas->format;
    const int channels = kind == STILL_JPEG ? min_int(own.channels, 3) : max_int(own.channels, 3);
    TRY(canvas_create(narrowed, (marbler_format){own.width, own.height, channels, 8}, error));
    uint8_t *to = narrowed->pixels;
    for (size_t i = 0; i < (size_t)own.width * (size_t)own.height; i++) {
        unsigned codes[4] = {[3] = UINT16_MAX};
        for (int c = 0; c < max_int(own.channels, 3); c++) {
            const size_t at = i * (size_t)own.channels + (size_t)(c % own.channels);
            codes[c] = own.bit_depth == 8 ? 257U * canvas->pixels[at]
                                          : ((const uint16_t *)(void *)canvas->pixels)[at];
        }
        for (int c = 0; c < channels; c++)
            *to++ = (uint8_t)(((channels < 4 ? codes[c] * codes[3] / UINT16_MAX : codes[c]) + 128) /
                              257);
    }
    return MARBLER_OK;
}

typedef struct {
    Coded *coded;
    StillKind kind;
    Canvas canvas;
    const char *metadata;
    double most_bytes;
} Still;

static marbler_status write_still(FILE *file, const Still *still, int quality,
                                  marbler_error *error) {
    if (still->kind == STILL_JPEG)
        return HAS_JPEG ? write_jpeg(file, &still->canvas, quality, still->metadata, error)
                        : LACKS_JPEG(error);
    return HAS_WEBP ? write_webp(file, &still->canvas, quality, still->metadata, error)
                    : LACKS_WEBP(error);
}

static marbler_status attempt(double *size, int quality, void *user, marbler_error *error) {
    const Still *still = user;
    MemoryFile file;
    char *bytes = NULL;
    TRY(memory_file_open(&file, error));
    const marbler_status status = write_still(file.stream, still, quality, error);
    TRY(memory_file_close(&file, &bytes, error));
    *size = (double)file.size;
    const bool is_kept = status == MARBLER_OK && *size <= still->most_bytes;
    free(is_kept ? still->coded->bytes : bytes);
    if (is_kept) *still->coded = (Coded){bytes, file.size};
    return status;
}

marbler_status code_still(Coded *coded, StillKind kind, const Canvas *canvas, const char *metadata,
                          const marbler_options *options, marbler_error *error) {
    const bool has_limit = options->max_bytes > 0;
    const int best = options->lossy != NO_QUALITY ? options->lossy
                     : kind == STILL_WEBP         ? LOSSLESS
                     : has_limit                  ? 100
                                                  : USUAL_JPEG_QUALITY;
    Still still = {coded, kind, .metadata = metadata, has_limit ? options->max_bytes : INFINITY};
    TRY(narrow(&still.canvas, canvas, kind, error));
    const marbler_status status =
        fit_quality(&(Fitting){attempt, &still, still.most_bytes, 1}, best, error);
    free(still.canvas.pixels);
    return status;
}
