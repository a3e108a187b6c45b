#include "image/png_strip.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/png_chunk.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

enum { FILTER_SUB = 1, FILTER_UP = 2 };

/* Deflate can always fall back on stored blocks, which add 5 bytes in 65535. */
static size_t deflated_bound(size_t size) { return size + size / 1024 + 1024; }

void strip_free(Strip *strip) { free(strip->chunk); }

marbler_status strip_encoder_create(StripEncoder *encoder, marbler_format format, int most_rows,
                                    Isa isa, marbler_error *error) {
    const size_t row_bytes =
        (size_t)format.width * (size_t)(format.channels * format.bit_depth / 8);
    const size_t filtered_size = (size_t)most_rows * (row_bytes + 1);
    *encoder = (StripEncoder){.format = format,
                              .isa = isa,
                              .row_bytes = row_bytes,
                              .pixels = allocate((size_t)most_rows, row_bytes),
                              .filtered = allocate(filtered_size, 1),
                              .deflated = allocate(deflated_bound(filtered_size), 1),
                              .matcher = allocate(ISAL_DEF_LVL1_DEFAULT, 1),
                              .stream = allocate(1, sizeof(struct isal_zstream))};
    const bool has_room = encoder->pixels && encoder->filtered && encoder->deflated &&
                          encoder->matcher && encoder->stream;
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}

void strip_encoder_free(StripEncoder *encoder) {
    free(encoder->pixels);
    free(encoder->filtered);
    free(encoder->deflated);
    free(encoder->matcher);
    free(encoder->stream);
}

static void to_big_endian(uint16_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) words[i] = __builtin_bswap16(words[i]);
}

/* The first row cannot look up, because the row above belongs to another strip. */
static void filter(StripEncoder *encoder, int rows) {
    const size_t length = encoder->row_bytes, pixel = length / (size_t)encoder->format.width;
    const uint8_t *row = encoder->pixels;
    uint8_t *out = encoder->filtered;
    *out++ = FILTER_SUB;
    memcpy(out, row, pixel);
    KERNEL_FOR(encoder->isa, subtract_bytes)(out + pixel, row + pixel, row, length - pixel);
    for (int y = 1; y < rows; y++, row += length) {
        out += length;
        *out++ = FILTER_UP;
        KERNEL_FOR(encoder->isa, subtract_bytes)(out, row + length, row, length);
    }
}

bool strip_encode(Strip *strip, StripEncoder *encoder, int rows) {
    if (encoder->format.bit_depth == 16) {
        to_big_endian((uint16_t *)encoder->pixels, (size_t)rows * encoder->row_bytes / 2);
    }
    filter(encoder, rows);
    strip->filtered_size = (size_t)rows * (encoder->row_bytes + 1);
    strip->adler = isal_adler32(1, encoder->filtered, strip->filtered_size);

    struct isal_zstream *stream = encoder->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = encoder->matcher;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->flush = FULL_FLUSH;
    stream->next_in = encoder->filtered;
    stream->avail_in = (uint32_t)strip->filtered_size;
    stream->next_out = encoder->deflated;
    stream->avail_out = (uint32_t)deflated_bound(strip->filtered_size);
    if (isal_deflate_stateless(stream) != COMP_OK) return false;

    strip->size = stream->total_out + CHUNK_OVERHEAD;
    if (strip->size > strip->capacity) {
        free(strip->chunk);
        strip->chunk = malloc(strip->size + strip->size / 4);
        strip->capacity = strip->chunk ? strip->size + strip->size / 4 : 0;
        if (!strip->chunk) return false;
    }
    chunk_put(strip->chunk, "IDAT", encoder->deflated, stream->total_out);
    return true;
}
