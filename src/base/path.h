#pragma once

#include <limits.h>

typedef struct {
    char chars[PATH_MAX];
} Path;

/* What follows the last slash. */
const char *path_name(const char *path);

/* The rest: empty, or ending in a slash. */
Path path_folder(const char *path);

/* The way to a file from a folder, where "" is the working one. If they share only the root, that
 * would spell the whole path out, so it is the bare name. */
Path path_from(const char *folder, const char *path);
