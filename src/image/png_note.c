#include "image/png_note.h"

#include "base/error.h"
#include "image/png_chunk.h"

#include <isa-l/crc.h>
#include <stdlib.h>
#include <string.h>

/* The chunk's type, its keyword, and the fields that say: not compressed, and in no language. */
static const uint8_t LEAD[] = "iTXtmarbler\0\0\0\0";

/* A band of the widest frame is a quarter of this. */
enum { MAX_CHUNK = 1 << 24, TYPE = 4, SUM = 4 };

void write_png_note(FILE *file, const char *note) {
    uint8_t length[4], sum[SUM];
    put_big_endian(length, (uint32_t)(sizeof LEAD - TYPE + strlen(note)));
    put_big_endian(sum, crc32_gzip_refl(crc32_gzip_refl(0, LEAD, sizeof LEAD),
                                        (const uint8_t *)note, strlen(note)));
    fwrite(length, 1, sizeof length, file);
    fwrite(LEAD, 1, sizeof LEAD, file);
    fputs(note, file);
    fwrite(sum, 1, sizeof sum, file);
}

static marbler_status walk(char **note, uint8_t *chunk, FILE *file, marbler_error *error) {
    uint8_t length[4];
    while (fread(length, sizeof length, 1, file) == 1) {
        const size_t size = TYPE + (size_t)get_big_endian(length);
        if (size + SUM > MAX_CHUNK || fread(chunk, size + SUM, 1, file) != 1) break;
        if (crc32_gzip_refl(0, chunk, size) != get_big_endian(chunk + size))
            return BAD_INPUT(error, "damaged PNG: a checksum is wrong");
        if (memcmp(chunk, "IEND", TYPE) == 0) return MARBLER_OK;
        if (*note || size < sizeof LEAD || memcmp(chunk, LEAD, sizeof LEAD) != 0) continue;
        *note = strndup((char *)chunk + sizeof LEAD, size - sizeof LEAD);
        if (!*note) return NO_MEMORY(error);
    }
    return BAD_INPUT(error, "damaged PNG: it ends early");
}

marbler_status read_png_note(char **note, FILE *file, marbler_error *error) {
    char signature[sizeof PNG_SIGNATURE] = "";
    if (fread(signature, sizeof signature - 1, 1, file) != 1 ||
        strcmp(signature, PNG_SIGNATURE) != 0)
        return BAD_INPUT(error, "not a PNG or EXR image");
    uint8_t *chunk = malloc(MAX_CHUNK);
    const marbler_status status = chunk ? walk(note, chunk, file, error) : NO_MEMORY(error);
    free(chunk);
    return status;
}
