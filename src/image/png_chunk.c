/* Frames a PNG chunk's data with its length, its type and its CRC-32. */
#include "image/png_chunk.h"

#include "base/checksum.h"

#include <string.h>

size_t chunk_seal(uint8_t *chunk, const char *type, size_t size) {
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    put_big_endian(chunk + CHUNK_HEAD + size, checksum_crc32(0, chunk + 4, 4 + size));
    return CHUNK_OVERHEAD + size;
}
