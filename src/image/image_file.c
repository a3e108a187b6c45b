#include "image/image_file.h"

#include "base/error.h"
#include "image/hdr_reader.h"
#include "image/png_reader.h"

#include <errno.h>
#include <string.h>

static marbler_status read_any(Image *image, FILE *file, marbler_error *error) {
    const int first = getc(file);
    if (ferror(file)) return BAD_INPUT(error, "%s", strerror(errno));
    if (first == EOF) return BAD_INPUT(error, "the file is empty");
    ungetc(first, file);
    if (first == PNG_FIRST_BYTE) return image_read_png(image, file, error);
    if (first == HDR_FIRST_BYTE) return image_read_hdr(image, file, error);
    return BAD_INPUT(error, "not a PNG or Radiance HDR image");
}

marbler_status image_load(Image *image, const char *path, marbler_error *error) {
    *image = (Image){0};
    FILE *file = fopen(path, "rb");
    if (!file) return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    const marbler_status status = read_any(image, file, error);
    fclose(file);
    if (status != MARBLER_OK) {
        image_free(image);
        error_prefix(error, "cannot read '%s': ", path);
    }
    return status;
}
