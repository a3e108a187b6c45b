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

bool bits_append_bytes(Bits *bits, const uint8_t *bytes, size_t size) {
    if (!bits_reserve(bits, size)) return false;
    Bits out = *bits; /* a local stays in registers, whatever the stores might alias */
    size_t i = 0;
    for (uint64_t eight = 0; i + sizeof eight <= size; i += sizeof eight) {
        memcpy(&eight, bytes + i, sizeof eight);
        const uint64_t shifted = out.pending | eight << out.pending_count;
        memcpy(out.bytes + out.size, &shifted, sizeof shifted);
        out.size += sizeof shifted;
        out.pending = eight >> 1 >> (63 - out.pending_count);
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
