/* Reads a whole file into memory. */
#include "base/file_bytes.h"

#include "base/error.h"
#include "base/host.h"

#include <stdlib.h>

static marbler_status read_all(FileBytes *file, FILE *stream, int most_mib, marbler_error *error) {
    const long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0) return BAD_INPUT(error, "%s", strerror(errno));
    if (size == 0) return BAD_INPUT(error, "the file is empty");
    if ((size - 1) >> 20 >= most_mib)
        return BAD_INPUT(error, "the file is past the limit of %d MiB", most_mib);
    file->bytes = malloc((size_t)size + 1);
    if (!file->bytes) return NO_MEMORY(error);
    file->size = fread(file->bytes, 1, (size_t)size, stream);
    file->bytes[file->size] = '\0';
    return ferror(stream) ? BAD_INPUT(error, "%s", strerror(errno)) : MARBLER_OK;
}

marbler_status file_read(FileBytes *file, const char *path, int most_mib, marbler_error *error) {
    *file = (FileBytes){0};
    const FileKind kind = host_file_status(path).kind;
    if (kind == FOLDER || kind == SPECIAL_FILE)
        return BAD_INPUT(error, "cannot read '%s': it is not a regular file", path);
    FILE *stream = NULL;
    TRY(host_open(&stream, path, error));
    const marbler_status status = read_all(file, stream, most_mib, error);
    fclose(stream);
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", path);
    return status;
}
