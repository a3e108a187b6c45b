/* File names: taking them apart, joining them, and telling whether a file has changed. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char chars[PATH_MAX];
} Path;

/* What follows the last slash. */
const char *path_name(const char *path);

/* All but the path's name: empty, or ending in a slash. */
Path path_folder(const char *path);

/* Joins a folder, which is empty or ends in a slash, and a name. */
Path path_in(const char *folder, const char *name);

bool are_one_file(const char *a, const char *b);

/* Whether a path leads to anything, of whatever kind. */
bool file_exists(const char *path);

/* Carries a CRC-64 on over a regular file's contents. False if it cannot be read. */
bool file_checksum(uint64_t *checksum, const char *path);

/* Changes when the file does, without reading it. 0 for anything but a regular file. */
uint64_t file_stamp(const char *path);

/* The rest is for outputs, and so is not part of the core: see host.h. */

/* The relative path to a file from a folder, where "" is the working folder. Returns false if the
 * two share only the root, since the result would then give away the whole absolute path. */
bool path_from(Path *way, const char *folder, const char *path);

bool is_empty_folder(const char *path);

/* Whether anything has this name, even a link that leads nowhere. */
bool is_name_taken(const char *path);
