/* The parts of a bit string that allocate memory: growing it, and appending to it. */
#include "image/bits.h"

#include <stdlib.h>

bool bits_reserve(Bits *bits, size_t more) {
    const size_t needed = bits->size + more + BITS_SLACK;
    if (needed <= bits->capacity) return true;
    const size_t capacity = needed + bits->size / 2;
    uint8_t *bytes = realloc(bits->bytes, capacity);
    if (!bytes) return false;
    bits->bytes = bytes;
    bits->capacity = capacity;
    return true;
}

void bits_free(Bits *bits) {
    free(bits->bytes);
    *bits = (Bits){0};
}

static inline uint64_t word_at(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Copies whole words `count` bits along, after `first`, and returns the bits that are left over. No
 * turn of the loop waits for the last, so it goes in vectors. */
static uint64_t shift_words(uint8_t *restrict to, const uint8_t *from, size_t size, uint64_t first,
                            unsigned count) {
    const size_t step = sizeof first;
    first |= word_at(from) << count;
    memcpy(to, &first, step);
    for (size_t i = step; i < size; i += step) {
        const uint64_t word =
            word_at(from + i) << count | word_at(from + i - step) >> 1 >> (63 - count);
        memcpy(to + i, &word, step);
    }
    return word_at(from + size - step) >> 1 >> (63 - count);
}

bool bits_append_bytes(Bits *bits, const uint8_t *bytes, size_t size) {
    if (!bits_reserve(bits, size)) return false;
    Bits out = *bits; /* a local stays in registers, whatever the stores might alias */
    size_t i = 0;
    if (size >= sizeof(uint64_t)) {
        i = size - size % sizeof(uint64_t);
        out.pending = shift_words(out.bytes + out.size, bytes, i, out.pending, out.pending_count);
        out.size += i;
    }
    for (; i < size; i++) bits_put(&out, (Word){bytes[i], 8});
    *bits = out;
    return true;
}

bool bits_append(Bits *bits, const Bits *more) {
    if (!bits_append_bytes(bits, more->bytes, more->size)) return false;
    bits_put(bits, (Word){(uint32_t)more->pending, more->pending_count});
    return true;
}
