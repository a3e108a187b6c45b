/* A canvas is a finished picture in memory, in the pixel format of the public API. */
#pragma once

#include "image/pixel_format.h"
#include "image/png_writer.h"

#include <stdint.h>

/* Pixels in memory, with no gap between rows. */
typedef struct {
    marbler_format format;
    uint8_t *pixels;
} Canvas;

static inline uint8_t *canvas_at(const Canvas *canvas, int x, int y) {
    return canvas->pixels +
           ((size_t)y * (size_t)canvas->format.width + (size_t)x) * pixel_bytes(canvas->format);
}

/* Codes run from 0 to 1, and floats are as they are. */
static inline float canvas_sample(const Canvas *canvas, size_t index) {
    const void *samples = canvas->pixels;
    switch (canvas->format.bit_depth) {
    case 8: return (float)canvas->pixels[index] / UINT8_MAX;
    case 16: return (float)((const uint16_t *)samples)[index] / UINT16_MAX;
    default: return ((const float *)samples)[index];
    }
}

/* Refuses any bit depth but 8, 16 and 32. */
marbler_status check_bit_depth(int bits, marbler_error *error);

/* It starts as zeros. Release the pixels with free(). */
marbler_status canvas_create(Canvas *canvas, marbler_format format, marbler_error *error);

/* These write a PNG, tagged sRGB unless it is grey. `metadata` may be NULL. canvas_write() returns
 * false if memory runs out. */
bool canvas_write(FILE *file, const Canvas *canvas, const char *metadata);
marbler_status canvas_save(const Canvas *canvas, const char *metadata, const char *path,
                           marbler_error *error);
