/* Atomic writes: a file is written under a temporary name beside its own, and then renamed. */
#include "base/whole_file.h"

#include "base/error.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

/* How many bytes a frame's number and the temporary suffix may add to a name. */
enum { NAME_GROWTH = 32 };

/* The kernel caches large, aligned writes in large pages, which halves their cost. */
enum { BUFFER_BYTES = 1 << 18 };

#define SUFFIX_EXAMPLE ".0123abcd.tmp"

void reserve_standard_descriptors(void) {
    int spare = 0;
    while (spare >= 0 && spare <= STDERR_FILENO) spare = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (spare >= 0) close(spare);
}

marbler_status prepare_folder_of(const char *path, marbler_error *error) {
    if (strlen(path) > PATH_MAX - NAME_GROWTH || strlen(path_name(path)) > NAME_MAX - NAME_GROWTH)
        return BAD_INPUT(error, "the output's name is too long: '%.100s...'", path);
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

/* The temporary name is hidden and does not end in .png, so no wildcard picks it up. Its tag is
 * random, since processes on two machines that share the folder may have the same process id. */
marbler_status whole_file_open(WholeFile *file, const char *path, marbler_error *error) {
    unsigned tag = 0;
    file->path = path;
    if (getrandom(&tag, sizeof tag, 0) < 0) tag = (unsigned)getpid();
    snprintf(file->temporary, sizeof file->temporary, "%.*s.%s.%08x.tmp",
             (int)(path_name(path) - path), path, path_name(path), tag);
    file->stream = NULL;
    file->buffer = malloc(BUFFER_BYTES);
    if (!file->buffer) return NO_MEMORY(error);
    file->stream = fopen(file->temporary, "wbxe");
    if (!file->stream) {
        const marbler_status status = CANNOT_WRITE(path, error);
        free(file->buffer);
        return status;
    }
    setvbuf(file->stream, file->buffer, _IOFBF, BUFFER_BYTES);
    return MARBLER_OK;
}

marbler_status whole_file_close(WholeFile *file, marbler_status status, marbler_error *error) {
    int problem = ferror(file->stream) ? errno : 0;
    if (fclose(file->stream) != 0) problem = errno;
    free(file->buffer);
    if (status == MARBLER_OK && !problem && rename(file->temporary, file->path) != 0)
        problem = errno;
    if (problem)
        status = WRITE_FAILED(error, "cannot write '%s': %s", file->path, strerror(problem));
    if (status != MARBLER_OK) unlink(file->temporary);
    return status;
}

void remove_temporaries(const char *folder, bool (*is_mine)(const char *name, const void *owner),
                        const void *owner) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) return;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        const int length = (int)strlen(name) - (int)strlen("." SUFFIX_EXAMPLE);
        if (length < 1 || *name != '.' || !text_ends_with(name, ".tmp")) continue;
        const char *suffix = name + 1 + length;
        char final[NAME_MAX + 1];
        snprintf(final, sizeof final, "%.*s", length, name + 1);
        if (*suffix == '.' && strspn(suffix + 1, "0123456789abcdef") == 8 && is_mine(final, owner))
            unlinkat(dirfd(listing), name, 0);
    }
    closedir(listing);
}

marbler_status save_whole(const char *path, const void *bytes, size_t size, marbler_error *error) {
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    fwrite(bytes, 1, size, file.stream);
    return whole_file_close(&file, MARBLER_OK, error);
}
