/* The sizes in bytes of a pixel and a row of a marbler_format. */
#pragma once

#include <marbler/marbler.h>

enum { MAX_PIXEL_BYTES = 16 };

static inline size_t pixel_bytes(marbler_format format) {
    return (size_t)format.channels * (size_t)format.bit_depth / 8;
}

static inline size_t row_bytes(marbler_format format) {
    return (size_t)format.width * pixel_bytes(format);
}
