#include "image/image_file.h"

#include "base/features.h"
#include "image/exr.h"
#include "image/readers.h"

#include <errno.h>
#include <float.h>
#include <string.h>

static float finite_mean_round(const Image *image, int x, int y, int channel) {
    float sum = 0, count = 0;
    for (int i = 0; i < 9; i++) {
        const int column = clamp_int(x + i % 3 - 1, 0, image->width - 1);
        const int row = clamp_int(y + i / 3 - 1, 0, image->height - 1);
        const float sample = image->floats[image_index(image, column, row, channel)];
        if (!isfinite(sample)) continue;
        sum += fmaxf(sample, 0) / 8;
        count += 1.0F / 8;
    }
    return count > 0 ? fminf(sum / count, FLT_MAX) : 0;
}

/* An infinite texel is most often a sun's core that overflowed, so it takes after
 * its neighbours. */
static void mend(Image *image) {
    float *sample = image->floats;
    for (int y = 0; sample && y < image->height; y++) {
        for (int i = 0; i < image->width * image->channels; i++, sample++) {
            if (!isfinite(*sample))
                *sample = finite_mean_round(image, i / image->channels, y, i % image->channels);
            if (*sample < 0 && !image->keeps_sign) *sample = 0;
        }
    }
}

static marbler_status read_any(Image *image, char **metadata, FILE *file, marbler_error *error) {
    const int first = getc(file);
    if (ferror(file)) return BAD_INPUT(error, "%s", strerror(errno));
    ungetc(first, file);
    switch (first) {
    case EOF: return BAD_INPUT(error, "the file is empty");
    case PNG_FIRST_BYTE: return image_read_png(image, file, error);
    case HDR_FIRST_BYTE: return image_read_hdr(image, file, error);
    case JPEG_FIRST_BYTE:
        return HAS_JPEG ? image_read_jpeg(image, metadata, file, error) : LACKS_JPEG(error);
    case EXR_FIRST_BYTE:
        TRY(HAS_EXR ? image_read_exr(image, metadata, file, error) : LACKS_EXR(error));
        mend(image);
        return MARBLER_OK;
    default: break;
    }

    Head head = {0};
    head.size = fread(head.bytes, 1, sizeof head.bytes - 1, file);
    if (is_webp(&head))
        return HAS_WEBP ? image_read_webp(image, metadata, &head, file, error) : LACKS_WEBP(error);
    if (!is_tiff(&head)) return refuse_other_format(&head, error);
    TRY(HAS_TIFF ? image_read_tiff(image, file, error) : LACKS_TIFF(error));
    mend(image);
    return MARBLER_OK;
}

static marbler_status read_and_close(Image *image, char **metadata, FILE *file, const char *name,
                                     marbler_error *error) {
    if (!file && errno == ENOMEM) return NO_MEMORY(error);
    if (!file) return BAD_INPUT(error, "cannot open '%s': %s", name, strerror(errno));
    errno = 0;
    marbler_status status = read_any(image, metadata, file, error);
    /* Decoders report any failure as damage. */
    if (status == MARBLER_BAD_INPUT && errno == ENOMEM) status = NO_MEMORY(error);
    fclose(file);
    if (status != MARBLER_OK) {
        image_free(image);
        error_prefix(error, "cannot read '%s': ", name);
    }
    return status;
}

marbler_status image_read(Image *image, char **metadata, const char *path, marbler_error *error) {
    return read_and_close(image, metadata, fopen(path, "rbe"), path, error);
}

marbler_status image_load(Image *image, const char *path, marbler_error *error) {
    *image = (Image){0};
    return image_read(image, NULL, path, error);
}

marbler_status image_load_with_alpha(Image *image, const char *path, marbler_error *error) {
    *image = (Image){.keeps_alpha = true};
    return image_read(image, NULL, path, error);
}

marbler_status image_load_resource(Image *image, const Resource *resource, marbler_error *error) {
    *image = (Image){0};
    FILE *file = fmemopen(NULL, resource->size + 1, "w+b");
    if (file) {
        fwrite(resource->bytes, 1, resource->size, file);
        rewind(file);
    }
    return read_and_close(image, NULL, file, resource->name, error);
}

marbler_status image_from_canvas(Image *image, const Canvas *canvas, marbler_error *error) {
    const marbler_format format = canvas->format;
    if (format.channels > 4)
        return BAD_INPUT(error,
                         "expected an array of rows, columns and up to 4 channels, but its shape "
                         "is (%d, %d, %d)",
                         format.height, format.width, format.channels);
    TRY(image_set_size(image, format.width, format.height, error));
    const bool is_grey = format.channels < 3, has_alpha = format.channels % 2 == 0;
    image->channels = has_alpha && image->keeps_alpha ? 4 : is_grey ? 1 : 3;
    TRY(format.bit_depth == 32 ? image_make_floats(image, error) : image_make_codes(image, error));
    const size_t count = image_sample_count(image);
    for (size_t i = 0, first = 0; i < count; first += (size_t)format.channels) {
        for (int c = 0; c < image->channels; c++, i++) {
            const size_t from = first + (size_t)(is_grey ? c / 3 : c);
            if (image->floats) image->floats[i] = canvas_sample(canvas, from);
            if (image->codes) image->codes[i] = code_of(canvas_sample(canvas, from));
        }
    }
    mend(image);
    return MARBLER_OK;
}
