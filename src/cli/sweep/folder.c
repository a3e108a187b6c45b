/* A sweep's folder holds no other sweep's pictures. */
#include "sweep.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static Path path_under(const char *folder, const char *name) {
    const Path slashed = path_in(folder, "/");
    return path_in(slashed.chars, name);
}

Path sweep_path(const Sweep *sweep, const char *name) {
    return path_under(sweep->job.output, name);
}

/* Named as a tile is, made by Marbler, and not one of this sweep's. */
static bool is_stray(const Sweep *sweep, const char *name) {
    const size_t digits = strspn(name, "0123456789");
    if (digits < 4 || digits > 5 || name[digits] != '-') return false;
    const long index = strtol(name, NULL, 10);
    if (index < tile_count(&sweep->axes) && strcmp(name, sweep->tiles[index].name) == 0)
        return false;

    const Path path = sweep_path(sweep, name);
    if (sweep->reference && are_one_file(sweep->reference, path.chars)) return false;
    char *yaml = NULL;
    const bool is_frame = marbler_describe_frame(path.chars, &yaml, NULL) == MARBLER_OK;
    free(yaml);
    return is_frame;
}

static marbler_status make_attic(Path *attic, const Sweep *sweep, marbler_error *error) {
    for (int number = 1;; number++) {
        char name[32];
        snprintf(name, sizeof name, "earlier-%d", number);
        *attic = sweep_path(sweep, name);
        if (mkdir(attic->chars, 0777) == 0) break;
        if (errno != EEXIST) return CANNOT_WRITE(attic->chars, error);
    }
    fprintf(stderr, "marbler: warning: moving an earlier sweep's pictures to '%s'\n", attic->chars);
    return MARBLER_OK;
}

static marbler_status move(const Sweep *sweep, const char *name, const Path *attic,
                           marbler_error *error) {
    const Path from = sweep_path(sweep, name), to = path_under(attic->chars, name);
    return rename(from.chars, to.chars) == 0 || errno == ENOENT ? MARBLER_OK
                                                                : CANNOT_WRITE(to.chars, error);
}

marbler_status clear_earlier_sweep(const Sweep *sweep, marbler_error *error) {
    DIR *listing = opendir(sweep->job.output);
    if (!listing) return MARBLER_OK;
    Path attic = {""};
    marbler_status status = MARBLER_OK;
    for (const struct dirent *entry = NULL; status == MARBLER_OK && (entry = readdir(listing));) {
        if (!is_stray(sweep, entry->d_name)) continue;
        if (!*attic.chars) status = make_attic(&attic, sweep, error);
        if (status == MARBLER_OK) status = move(sweep, entry->d_name, &attic, error);
    }
    closedir(listing);

    const char *const reports[] = {CONTACT_SHEET, TABLE, PAGE};
    for (int i = 0; status == MARBLER_OK && *attic.chars && i < 3; i++)
        status = move(sweep, reports[i], &attic, error);
    return status;
}
