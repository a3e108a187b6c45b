/* Joins strips into one zlib stream by combining their Adler-32 sums, and writes the PNG's other
 * chunks round it. */
#include "image/png_writer.h"

#include "base/tasks.h"
#include "image/png_chunk.h"
#include "image/png_metadata.h"

#include <png.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <zlib.h>

static void write_chunk(FILE *file, const char *type, const void *data, size_t size) {
    uint8_t chunk[32];
    memcpy(chunk + CHUNK_HEAD, data, size);
    fwrite(chunk, 1, chunk_seal(chunk, type, size), file);
}

static void write_head(FILE *file, const PngHead *head) {
    const marbler_format format = head->format;
    static const uint8_t COLOR_TYPES[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    uint8_t header[13] = {[8] = (uint8_t)format.bit_depth, [9] = COLOR_TYPES[format.channels]};
    put_big_endian(header, (uint32_t)format.width);
    put_big_endian(header + 4, (uint32_t)format.height);
    fputs(PNG_SIGNATURE, file);
    write_chunk(file, "IHDR", header, sizeof header);
    if (!head->is_data) write_chunk(file, "sRGB", &(uint8_t){PNG_sRGB_INTENT_PERCEPTUAL}, 1);
    if (head->metadata) write_png_metadata(file, head->metadata);
}

void write_png(FILE *file, const PngHead *head, const Piece *strips, int count) {
    write_head(file, head);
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

bool write_whole_png(FILE *file, const PngHead *head, Painter painter) {
    const int count = divide_up(head->format.height, STRIP_ROWS);
    Piece *strips = calloc((size_t)count, sizeof *strips);
    if (!strips) return false;
    atomic_bool has_room = true;
    PARALLEL
    for (int i = 0; i < count; i++) {
        StripTemplate template;
        if (!strip_template_create(&template, band_of(head->format, isa_best(), i), painter) ||
            !strip_encode(&strips[i], &template, painter))
            has_room = false;
        strip_template_free(&template);
    }
    if (has_room) write_png(file, head, strips, count);
    for (int i = 0; i < count; i++) bits_free(&strips[i].bits);
    free(strips);
    return has_room;
}
