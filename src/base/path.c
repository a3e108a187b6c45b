/* File names as text, and the few questions that Marbler asks the file system about them. */
#include "base/path.h"

#include "base/checksum.h"
#include "base/hash.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static void append(Path *path, const char *more) {
    strncat(path->chars, more, PATH_MAX - 1 - strlen(path->chars));
}

/* A folder's absolute path, with no links and with a final slash. A missing folder counts as the
 * root. */
static Path real_folder(const char *folder) {
    Path real;
    if (!realpath(*folder ? folder : ".", real.chars) || !real.chars[1]) return (Path){"/"};
    append(&real, "/");
    return real;
}

bool path_from(Path *way, const char *folder, const char *path) {
    const Path target = path_folder(path), from = real_folder(folder),
               to = real_folder(target.chars);
    size_t shared = 0;
    for (size_t i = 0; from.chars[i] && from.chars[i] == to.chars[i]; i++) {
        if (from.chars[i] == '/') shared = i + 1;
    }
    if (shared <= 1) return false;
    *way = (Path){""};
    for (const char *rest = from.chars + shared; *rest; rest++) {
        if (*rest == '/') append(way, "../");
    }
    append(way, to.chars + shared);
    append(way, path_name(path));
    return true;
}

bool are_one_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
    return hash_mix(status.st_ino) ^ hash_at((uint64_t)status.st_size, 0) ^
           hash_at((uint64_t)status.st_mtim.tv_sec, (int)status.st_mtim.tv_nsec);
}

bool is_name_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

/* A pipe is not opened: it may have been drained already, and opening it could wait for ever. */
bool file_checksum(uint64_t *checksum, const char *path) {
    FILE *file = file_stamp(path) != 0 ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    uint8_t block[1 << 14];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file));)
        *checksum = checksum_crc64(*checksum, block, size);
    const bool was_read = !ferror(file);
    fclose(file);
    return was_read;
}

bool is_empty_folder(const char *path) {
    DIR *folder = opendir(*path ? path : ".");
    if (!folder) return false;
    const struct dirent *entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(folder);
    closedir(folder);
    return !entry;
}
