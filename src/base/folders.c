/* What the code that saves files asks about the folders that they go in. path.h declares it. */
#include "base/path.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

bool is_name_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

bool is_empty_folder(const char *path) {
    DIR *folder = opendir(*path ? path : ".");
    if (!folder) return false;
    const struct dirent *entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(folder);
    closedir(folder);
    return !entry;
}
