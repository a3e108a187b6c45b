#include "image/png_writer.h"

#include "image/png_chunk.h"

#include <png.h>
#include <zlib.h>

static void write_chunk(FILE *file, const char *type, const void *data, size_t size) {
    uint8_t chunk[32];
    memcpy(chunk + CHUNK_HEAD, data, size);
    fwrite(chunk, 1, chunk_seal(chunk, type, size), file);
}

static void write_head(FILE *file, marbler_format format) {
    static const uint8_t COLOR_TYPES[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    uint8_t header[13] = {[8] = (uint8_t)format.bit_depth, [9] = COLOR_TYPES[format.channels]};
    put_big_endian(header, (uint32_t)format.width);
    put_big_endian(header + 4, (uint32_t)format.height);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    if (format.channels > 1) write_chunk(file, "sRGB", &(uint8_t){PNG_sRGB_INTENT_PERCEPTUAL}, 1);
}

void write_png(FILE *file, marbler_format format, const Piece *strips, int count) {
    write_head(file, format);
    static const uint8_t ZLIB_HEADER[] = {0x78, 0x01};
    write_chunk(file, "IDAT", ZLIB_HEADER, sizeof ZLIB_HEADER);
    unsigned long adler = 1;
    for (int i = 0; i < count; i++) {
        fwrite(strips[i].bits.bytes, 1, strips[i].bits.size, file);
        adler = adler32_combine(adler, strips[i].adler, (long)strips[i].filtered_size);
    }
    uint8_t ending[6] = {0x03, 0x00}; /* an empty last block, and then the checksum */
    put_big_endian(ending + 2, (uint32_t)adler);
    write_chunk(file, "IDAT", ending, sizeof ending);
    write_chunk(file, "IEND", "", 0);
}
