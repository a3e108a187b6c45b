/* File names as text, and the few questions that Marbler asks its host about them. */
#include "base/path.h"

#include "base/checksum.h"
#include "base/host.h"

#include <stdio.h>
#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_folder(const char *path) {
    Path folder;
    snprintf(folder.chars, PATH_MAX, "%.*s", (int)(path_name(path) - path), path);
    return folder;
}

Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.chars, PATH_MAX, "%s%s", folder, name);
    return path;
}

bool are_one_file(const char *a, const char *b) {
    const FileStatus first = host_file_status(a), second = host_file_status(b);
    return first.kind != NO_FILE && second.kind != NO_FILE && first.device == second.device &&
           first.inode == second.inode;
}

bool file_exists(const char *path) { return host_file_status(path).kind != NO_FILE; }

uint64_t file_stamp(const char *path) {
    const FileStatus status = host_file_status(path);
    return status.kind == REGULAR_FILE ? status.stamp : 0;
}

/* A pipe is not opened: it may have been drained already, and opening it could wait for ever. */
bool file_checksum(uint64_t *checksum, const char *path) {
    FILE *file = NULL;
    if (file_stamp(path) == 0 || host_open(&file, path, NULL) != MARBLER_OK) return false;
    uint8_t block[1 << 14];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file));)
        *checksum = checksum_crc64(*checksum, block, size);
    const bool was_read = !ferror(file);
    fclose(file);
    return was_read;
}
