#include "base/whole_file.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

marbler_status prepare_folder_of(const char *path, marbler_error *error) {
    char folder[PATH_MAX] = "./";
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
            return WRITE_FAILED(error, "cannot make the folder '%s': %s", folder, strerror(errno));
        }
    }
    if (access(folder, W_OK | X_OK) == 0) return MARBLER_OK;
    return WRITE_FAILED(error, "cannot write in '%s': %s", folder, strerror(errno));
}

/* The temporary name is hidden and does not end in .png, so no wildcard picks it up. */
marbler_status whole_file_open(WholeFile *file, const char *path, marbler_error *error) {
    const int folder = folder_length(path);
    file->path = path;
    snprintf(file->temporary, sizeof file->temporary, "%.*s.%s.%d.tmp", folder, path, path + folder,
             getpid());
    file->stream = fopen(file->temporary, "wbe");
    if (file->stream) return MARBLER_OK;
    return WRITE_FAILED(error, "cannot write '%s': %s", path, strerror(errno));
}

marbler_status whole_file_close(WholeFile *file, marbler_status status, marbler_error *error) {
    int problem = ferror(file->stream) ? errno : 0;
    if (fclose(file->stream) != 0) problem = errno;
    if (status == MARBLER_OK && !problem && rename(file->temporary, file->path) != 0)
        problem = errno;
    if (problem)
        status = WRITE_FAILED(error, "cannot write '%s': %s", file->path, strerror(problem));
    if (status != MARBLER_OK) unlink(file->temporary);
    return status;
}
