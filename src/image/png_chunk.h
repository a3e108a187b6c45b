/* A PNG chunk is its length, its type, its data and a checksum. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum { CHUNK_HEAD = 8, CHUNK_OVERHEAD = 12 };

/* Wraps the `size` bytes at chunk + CHUNK_HEAD, and returns the size of the whole. */
size_t chunk_seal(uint8_t *chunk, const char *type, size_t size);

static inline void put_big_endian(uint8_t *to, uint32_t value) {
    for (int i = 0; i < 4; i++) to[i] = (uint8_t)(value >> (24 - 8 * i));
}

static inline uint32_t get_big_endian(const uint8_t *from) {
    return (uint32_t)from[0] << 24 | (uint32_t)from[1] << 16 | (uint32_t)from[2] << 8 | from[3];
}
