/* A growing string of bits, packed from the low bit of each byte as deflate wants. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity; /* in whole bytes */
    uint64_t pending;      /* the bits after those */
    unsigned pending_count;
} Bits;

/* A codeword, or any other short string of bits. */
typedef struct {
    uint32_t bits, count;
} Word;

enum { MAX_PENDING_BITS = 63, BITS_SLACK = 16 };

/* Makes room for that many more bytes; the calls below assume it. False if memory runs out. */
bool bits_reserve(Bits *bits, size_t more);
void bits_free(Bits *bits);

static inline void bits_clear(Bits *bits) {
    *bits = (Bits){.bytes = bits->bytes, .capacity = bits->capacity};
}

/* Flush before more than MAX_PENDING_BITS gather. A flush leaves at most 7. */
static inline void bits_queue(Bits *bits, uint64_t value, unsigned count) {
    bits->pending |= value << bits->pending_count;
    bits->pending_count += count;
}

/* Always stores eight bytes, which saves a branch, and keeps as many as are whole. */
static inline void bits_flush(Bits *bits) {
    memcpy(bits->bytes + bits->size, &bits->pending, sizeof bits->pending);
    bits->size += bits->pending_count / 8;
    bits->pending >>= bits->pending_count & ~7U;
    bits->pending_count %= 8;
}

static inline void bits_put(Bits *bits, Word word) {
    bits_queue(bits, word.bits, word.count);
    bits_flush(bits);
}

/* These reserve their own room. */
bool bits_append_bytes(Bits *bits, const uint8_t *bytes, size_t size);
bool bits_append(Bits *bits, const Bits *more);
