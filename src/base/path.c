#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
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

static void append(Path *path, const char *more) {
    strncat(path->chars, more, PATH_MAX - 1 - strlen(path->chars));
}

/* With no links, and a slash at each end. A folder that is not there counts as the root. */
static Path real_folder(const char *folder) {
    Path real;
    if (!realpath(*folder ? folder : ".", real.chars) || !real.chars[1]) return (Path){"/"};
    append(&real, "/");
    return real;
}

Path path_from(const char *folder, const char *path) {
    const Path target = path_folder(path), from = real_folder(folder),
               to = real_folder(target.chars);
    size_t shared = 0;
    for (size_t i = 0; from.chars[i] && from.chars[i] == to.chars[i]; i++) {
        if (from.chars[i] == '/') shared = i + 1;
    }
    Path way = {""};
    if (shared > 1) {
        for (const char *rest = from.chars + shared; *rest; rest++) {
            if (*rest == '/') append(&way, "../");
        }
        append(&way, to.chars + shared);
    }
    append(&way, path_name(path));
    return way;
}
