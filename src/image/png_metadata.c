/* Writes and finds Marbler's iTXt chunk by walking a PNG's chunks, without decoding the pixels. */
#include "image/png_metadata.h"

#include "base/checksum.h"
#include "base/error.h"
#include "image/png_chunk.h"

#include <stdlib.h>
#include <string.h>

/* The chunk's type, its keyword, and the fields that say: not compressed, and in no language. */
static const uint8_t LEAD[] = "iTXtmarbler\0\0\0\0";

/* No metadata is longer. Other chunks may be, once a program such as optipng has joined them. */
enum { MAX_METADATA = 1 << 24, TYPE = 4, SUM = 4 };

void write_png_metadata(FILE *file, const char *metadata) {
    uint8_t length[4], sum[SUM];
    put_big_endian(length, (uint32_t)(sizeof LEAD - TYPE + strlen(metadata)));
    put_big_endian(
        sum, checksum_crc32(checksum_crc32(0, LEAD, sizeof LEAD), metadata, strlen(metadata)));
    fwrite(length, 1, sizeof length, file);
    fwrite(LEAD, 1, sizeof LEAD, file);
    fputs(metadata, file);
    fwrite(sum, 1, sizeof sum, file);
}

/* Checks a chunk's type and data, and leaves as much of their start as fits in `chunk`. */
static marbler_status read_chunk(uint8_t *chunk, size_t *size, FILE *file, marbler_error *error) {
    uint8_t word[4] = {0}, rest[1 << 14];
    bool is_whole = fread(word, sizeof word, 1, file) == 1;
    size_t left = TYPE + (size_t)get_big_endian(word);
    *size = left < MAX_METADATA ? left : MAX_METADATA;
    is_whole = is_whole && fread(chunk, *size, 1, file) == 1;
    uint32_t sum = is_whole ? checksum_crc32(0, chunk, *size) : 0;
    for (left -= *size; is_whole && left > 0;) {
        const size_t piece = fread(rest, 1, left < sizeof rest ? left : sizeof rest, file);
        sum = checksum_crc32(sum, rest, piece);
        left -= piece;
        is_whole = piece > 0;
    }
    if (!is_whole || fread(word, sizeof word, 1, file) != 1)
        return BAD_INPUT(error, "damaged PNG: it ends early");
    return sum == get_big_endian(word) ? MARBLER_OK
                                       : BAD_INPUT(error, "damaged PNG: a checksum is wrong");
}

static marbler_status walk(char **metadata, uint8_t *chunk, FILE *file, marbler_error *error) {
    for (size_t size = 0;;) {
        TRY(read_chunk(chunk, &size, file, error));
        if (memcmp(chunk, "IEND", TYPE) == 0) return MARBLER_OK;
        if (*metadata || size < sizeof LEAD || memcmp(chunk, LEAD, sizeof LEAD) != 0) continue;
        *metadata = strndup((char *)chunk + sizeof LEAD, size - sizeof LEAD);
        if (!*metadata) return NO_MEMORY(error);
    }
}

marbler_status read_png_metadata(char **metadata, FILE *file, marbler_error *error) {
    char signature[sizeof PNG_SIGNATURE] = "";
    if (fread(signature, sizeof signature - 1, 1, file) != 1 ||
        strcmp(signature, PNG_SIGNATURE) != 0)
        return BAD_INPUT(error, "not a PNG image");
    uint8_t *chunk = malloc(MAX_METADATA);
    const marbler_status status = chunk ? walk(metadata, chunk, file, error) : NO_MEMORY(error);
    free(chunk);
    return status;
}
