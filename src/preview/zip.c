#include "preview/zip.h"

#include "base/error.h"

#include <stdlib.h>
#include <zlib.h>

enum { VERSION = 10, NAMES_IN_UTF8 = 1 << 11, FIRST_DATE = 1 << 5 | 1, MAX_BYTES = 1 << 30 };

static void put_number(FILE *file, unsigned long number, int bytes) {
    for (int i = 0; i < bytes; i++, number >>= 8) fputc((int)(number & 255), file);
}

/* What a file's own header and its line of the directory share. */
static void put_facts(FILE *file, const char *name, unsigned long checksum, unsigned long size) {
    const unsigned long fields[][2] = {{VERSION, 2},    {NAMES_IN_UTF8, 2}, {0, 4},
                                       {FIRST_DATE, 2}, {checksum, 4},      {size, 4},
                                       {size, 4},       {strlen(name), 2},  {0, 2}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        put_number(file, fields[i][0], (int)fields[i][1]);
}

marbler_status zip_start(Zip *zip, FILE *file, marbler_error *error) {
    *zip = (Zip){.file = file};
    return memory_file_open(&zip->directory, error);
}

marbler_status zip_add(Zip *zip, const char *name, FILE *source, marbler_error *error) {
    if (!source) return BAD_INPUT(error, "cannot open '%s': %s", name, strerror(errno));
    FILE *file = zip->file, *directory = zip->directory.stream;
    const long start = ftell(file);
    fputs("PK\3\4", file);
    put_facts(file, name, 0, 0);
    fputs(name, file);
    unsigned long checksum = 0, size = 0;
    unsigned char block[1 << 14];
    for (size_t count = 0;
         ftell(file) <= MAX_BYTES && (count = fread(block, 1, sizeof block, source));
         size += count) {
        checksum = crc32(checksum, block, (unsigned)count);
        fwrite(block, 1, count, file);
    }
    const bool was_read = !ferror(source);
    fclose(source);
    if (!was_read) return BAD_INPUT(error, "cannot read '%s'", name);
    if (ftell(file) > MAX_BYTES) return BAD_INPUT(error, "an archive is at most 1 GiB");
    fseek(file, start + 4, SEEK_SET);
    put_facts(file, name, checksum, size);
    fseek(file, 0, SEEK_END);

    fputs("PK\1\2", directory);
    put_number(directory, 3 << 8 | VERSION, 2); /* made on Unix */
    put_facts(directory, name, checksum, size);
    put_number(directory, 0, 6);
    put_number(directory, 0100644UL << 16, 4);
    put_number(directory, (unsigned long)start, 4);
    fputs(name, directory);
    zip->count++;
    return MARBLER_OK;
}

marbler_status zip_finish(Zip *zip, marbler_status status, marbler_error *error) {
    FILE *file = zip->file;
    const long start = ftell(file);
    char *directory = NULL;
    TRY(memory_file_close(&zip->directory, &directory, error));
    fwrite(directory, 1, zip->directory.size, file);
    free(directory);
    fputs("PK\5\6", file);
    put_number(file, 0, 4);
    for (int i = 0; i < 2; i++) put_number(file, zip->count, 2);
    put_number(file, zip->directory.size, 4);
    put_number(file, (unsigned long)start, 6);
    TRY(status);
    return fflush(file) == 0 && !ferror(file)
               ? MARBLER_OK
               : WRITE_FAILED(error, "cannot write the archive: %s", strerror(errno));
}
