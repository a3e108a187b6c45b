/* Allocates a canvas, and codes one as a PNG. */
#include "image/canvas.h"

#include "base/error.h"

#include <stdlib.h>

marbler_status check_bit_depth(int bits, marbler_error *error) {
    return bits == 8 || bits == 16 || bits == 32
               ? MARBLER_OK
               : BAD_INPUT(error, "expected 8, 16 or 32 bits, not %d", bits);
}

marbler_status canvas_create(Canvas *canvas, marbler_format format, marbler_error *error) {
    *canvas =
        (Canvas){format, calloc((size_t)format.width * (size_t)format.height, pixel_bytes(format))};
    return canvas->pixels ? MARBLER_OK : NO_MEMORY(error);
}

static void copy_pixels(uint8_t *pixels, size_t stride, const void *picture, Extent rows,
                        Extent columns) {
    const Canvas *canvas = picture;
    const size_t size = pixel_bytes(canvas->format);
    for (int y = rows.begin; y < rows.end; y++, pixels += stride)
        memcpy(pixels + (size_t)columns.begin * size, canvas_at(canvas, columns.begin, y),
               (size_t)(columns.end - columns.begin) * size);
}

bool canvas_write(FILE *file, const Canvas *canvas, const char *metadata) {
    const PngHead head = {canvas->format, .is_data = canvas->format.channels == 1,
                          .metadata = metadata};
    return write_whole_png(file, &head, (Painter){copy_pixels, canvas});
}
