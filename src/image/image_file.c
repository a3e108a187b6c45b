/* Loads images. A file's signature chooses a reader, the reader gives a Raster, and
 * image_from_raster() converts that. */
#include "image/image_file.h"

#include "base/features.h"
#include "base/host.h"
#include "image/file_kinds.h"
#include "image/readers.h"

#include <errno.h>
#include <string.h>

enum { SIGNATURE_SIZE = 4 };

typedef struct {
    uint8_t bytes[SIGNATURE_SIZE];
    size_t size;
} Signature;

/* The bytes are pushed back, since a pipe cannot be rewound. glibc and musl both take this many. */
static Signature peek_signature(FILE *file) {
    Signature signature = {0};
    signature.size = fread(signature.bytes, 1, SIGNATURE_SIZE, file);
    for (size_t i = signature.size; i-- > 0;) ungetc(signature.bytes[i], file);
    return signature;
}

/* A file that is cut off within its signature still matches, so that it is called damaged. */
static bool starts_as(Signature signature, const char *bytes, size_t size) {
    return memcmp(signature.bytes, bytes, size < signature.size ? size : signature.size) == 0;
}
#define STARTS_AS(signature, literal) starts_as(signature, literal, sizeof(literal) - 1)

static marbler_status read_raster(Raster *raster, FILE *file, marbler_error *error) {
    const Signature start = peek_signature(file);
    if (ferror(file)) return BAD_INPUT(error, "%s", strerror(errno));
    if (start.size == 0) return BAD_INPUT(error, "the file is empty");
    if (STARTS_AS(start, "\x89PNG")) return raster_read_png(raster, file, error);
    if (STARTS_AS(start, "#?")) return raster_read_hdr(raster, file, error);
    if (STARTS_AS(start, "\xff\xd8"))
        return HAS_JPEG ? raster_read_jpeg(raster, file, error) : LACKS_JPEG(error);
    if (STARTS_AS(start, "v/1\1"))
        return HAS_EXR ? raster_read_exr(raster, file, error) : LACKS_EXR(error);
    if (STARTS_AS(start, "RIFF"))
        return HAS_WEBP ? raster_read_webp(raster, file, error) : LACKS_WEBP(error);
    /* TIFF and BigTIFF, in each byte order. */
    if (STARTS_AS(start, "II*\0") || STARTS_AS(start, "MM\0*") || STARTS_AS(start, "II+\0") ||
        STARTS_AS(start, "MM\0+"))
        return HAS_TIFF ? raster_read_tiff(raster, file, error) : LACKS_TIFF(error);

    uint8_t head[FILE_HEAD_SIZE];
    return refuse_as_image(head, fread(head, 1, sizeof head, file), error);
}

static marbler_status read_and_close(Image *image, char **metadata, FILE *file, const char *name,
                                     marbler_error *error) {
    Raster raster = {.wants_alpha = image->keeps_alpha};
    errno = 0;
    marbler_status status = read_raster(&raster, file, error);
    if (status == MARBLER_OK) status = image_from_raster(image, &raster, error);
    /* The decoding libraries report every failure as damage, even a lack of memory. */
    if (status == MARBLER_BAD_INPUT && errno == ENOMEM) status = NO_MEMORY(error);
    fclose(file);
    if (metadata) {
        *metadata = raster.metadata;
        raster.metadata = NULL;
    }
    raster_free(&raster);
    if (status != MARBLER_OK) {
        image_free(image);
        error_prefix(error, "cannot read '%s': ", name);
    }
    return status;
}

marbler_status image_read(Image *image, char **metadata, const char *path, marbler_error *error) {
    FILE *file = NULL;
    TRY(host_open(&file, path, error));
    return read_and_close(image, metadata, file, path, error);
}

marbler_status image_load(Image *image, const char *path, marbler_error *error) {
    *image = (Image){0};
    return image_read(image, NULL, path, error);
}

marbler_status image_load_with_alpha(Image *image, const char *path, marbler_error *error) {
    *image = (Image){.keeps_alpha = true};
    return image_read(image, NULL, path, error);
}

marbler_status image_read_bytes(Image *image, const void *bytes, size_t size, const char *name,
                                marbler_error *error) {
    FILE *file = fmemopen(NULL, size + 1, "w+b");
    if (!file) return NO_MEMORY(error);
    fwrite(bytes, 1, size, file);
    rewind(file);
    return read_and_close(image, NULL, file, name, error);
}

marbler_status image_load_resource(Image *image, const Resource *resource, marbler_error *error) {
    *image = (Image){0};
    return image_read_bytes(image, resource->bytes, resource->size, resource->name, error);
}

static marbler_status read_canvas(Raster *raster, const Canvas *canvas, marbler_error *error) {
    const marbler_format format = canvas->format;
    if (format.channels > 4)
        return BAD_INPUT(error,
                         "expected an array of rows, columns and up to 4 channels, but its shape "
                         "is (%d, %d, %d)",
                         format.height, format.width, format.channels);
    Image *samples = &raster->samples;
    TRY(image_set_size(samples, format.width, format.height, error));
    const bool has_floats = format.bit_depth == 32;
    raster->model = format.channels < 3 ? MODEL_GREY : MODEL_RGB;
    if (format.channels % 2 == 0) raster->alpha = has_floats ? ALPHA_PREMULTIPLIED : ALPHA_STRAIGHT;
    TRY((has_floats ? raster_make_floats : raster_make_codes)(raster, error));
    const size_t count = image_sample_count(samples);
    for (size_t i = 0; i < count; i++) {
        if (has_floats)
            samples->floats[i] = canvas_sample(canvas, i);
        else
            samples->codes[i] = code_of(canvas_sample(canvas, i));
    }
    return MARBLER_OK;
}

marbler_status image_from_canvas(Image *image, const Canvas *canvas, marbler_error *error) {
    Raster raster = {0};
    marbler_status status = read_canvas(&raster, canvas, error);
    if (status == MARBLER_OK) status = image_from_raster(image, &raster, error);
    raster_free(&raster);
    return status;
}
