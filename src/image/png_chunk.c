#include "image/png_chunk.h"

#include <isa-l/crc.h>
#include <string.h>

size_t chunk_seal(uint8_t *chunk, const char *type, size_t size) {
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    put_big_endian(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
    return CHUNK_OVERHEAD + size;
}
