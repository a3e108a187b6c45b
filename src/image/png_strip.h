/* A band of rows, filtered and deflated into an IDAT chunk that stands alone. Chunks that end in a
 * full flush join into one stream, so threads can each make their own, and a frame can reuse one.
 */
#pragma once

#include "base/isa.h"

#include <marbler/marbler.h>
#include <stdint.h>

typedef struct {
    uint8_t *chunk;
    size_t size, capacity;
    size_t filtered_size;
    uint32_t adler; /* of the filtered bytes */
} Strip;

void strip_free(Strip *strip);

/* One thread's working room. */
typedef struct {
    marbler_format format;
    Isa isa;
    size_t row_bytes;
    uint8_t *pixels; /* the caller fills these rows */
    uint8_t *filtered, *deflated, *matcher;
    struct isal_zstream *stream;
} StripEncoder;

/* Free the encoder even after a failure. */
marbler_status strip_encoder_create(StripEncoder *encoder, marbler_format format, int most_rows,
                                    Isa isa, marbler_error *error);
void strip_encoder_free(StripEncoder *encoder);

/* Encodes the encoder's pixels, which it may spoil. False if memory runs out. */
bool strip_encode(Strip *strip, StripEncoder *encoder, int rows);

/* difference = a - b, byte by byte. */
DECLARE_KERNEL(subtract_bytes, uint8_t *difference, const uint8_t *a, const uint8_t *b,
               size_t count);
