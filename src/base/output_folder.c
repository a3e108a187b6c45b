/* Keeps a folder's manifest, and moves an earlier run's files out of a new run's way. */
#include "base/output_folder.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/whole_file.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    char chars[17];
} Hex;

static Hex hex_of(uint64_t number) {
    Hex hex;
    snprintf(hex.chars, sizeof hex.chars, "%016" PRIx64, number);
    return hex;
}

static json_t *entry_for(const json_t *names, const char *name) {
    const Hex key = hex_of(hash_text(name));
    return json_object_get(names, key.chars);
}

/* Takes `value` over. */
static marbler_status set_entry(json_t *names, const char *name, json_t *value,
                                marbler_error *error) {
    const Hex key = hex_of(hash_text(name));
    return json_object_set_new(names, key.chars, value) == 0 ? MARBLER_OK : NO_MEMORY(error);
}

/* A JSON null if the file cannot be read. */
static json_t *checksum_of(const char *path) {
    uint64_t checksum = 0;
    if (!file_checksum(&checksum, path)) return json_null();
    const Hex hex = hex_of(checksum);
    return json_string(hex.chars);
}

Path output_folder_file(const OutputFolder *folder, const char *name) {
    return path_in(folder->path.chars, name);
}

marbler_status output_folder_open(OutputFolder *folder, const char *path, const char *command,
                                  uint64_t job, const Guard *guard, marbler_error *error) {
    *folder =
        (OutputFolder){.guard = guard, .job = job, .claimed = json_object(), .next = json_object()};
    if (!*path || strlen(path) > PATH_MAX - 2 * NAME_MAX)
        return BAD_INPUT(error, "expected a folder's name, of up to %d bytes",
                         PATH_MAX - 2 * NAME_MAX);
    char name[MAX_NAME];
    snprintf(name, sizeof name, ".marbler-%s.json", command);
    folder->path = path_in(path, text_ends_with(path, "/") ? "" : "/");
    folder->manifest = output_folder_file(folder, name);

    json_auto_t *manifest = json_load_file(folder->manifest.chars, 0, NULL);
    const char *earlier_job = json_string_value(json_object_get(manifest, "job"));
    json_t *files = json_object_get(manifest, "files");
    const Hex own_job = hex_of(job);
    folder->is_same_job = earlier_job ? strcmp(earlier_job, own_job.chars) == 0 : job == ANY_JOB;
    folder->found = json_is_object(files) ? json_incref(files) : json_object();
    if (!folder->found || !folder->claimed || !folder->next) return NO_MEMORY(error);
    return guard_check_named(guard, folder->manifest.chars, error);
}

marbler_status output_folder_adopt(OutputFolder *folder, const char *name, marbler_error *error) {
    return entry_for(folder->found, name) ? MARBLER_OK
                                          : set_entry(folder->found, name, json_null(), error);
}

marbler_status output_folder_claim(OutputFolder *folder, const char *name, marbler_error *error) {
    const Path path = output_folder_file(folder, name);
    TRY(guard_check_chosen(folder->guard, path.chars, entry_for(folder->found, name), error));
    return set_entry(folder->claimed, name, json_null(), error);
}

typedef marbler_status Visit(OutputFolder *folder, const char *name, marbler_error *error);

static marbler_status visit_files(OutputFolder *folder, Visit *visit, marbler_error *error) {
    DIR *listing = opendir(folder->path.chars);
    if (!listing) return CANNOT_WRITE(folder->path.chars, error);
    marbler_status status = MARBLER_OK;
    for (const struct dirent *entry = NULL; status == MARBLER_OK && (entry = readdir(listing));)
        status = visit(folder, entry->d_name, error);
    closedir(listing);
    return status;
}

static marbler_status save_manifest(const OutputFolder *folder, marbler_error *error) {
    const Hex job = hex_of(folder->job);
    json_auto_t *manifest = json_pack("{ss sO}", "job", job.chars, "files", folder->next);
    char *text = json_dumps(manifest, JSON_INDENT(1) | JSON_SORT_KEYS);
    const marbler_status status =
        text ? save_whole(folder->manifest.chars, text, strlen(text), error) : NO_MEMORY(error);
    free(text);
    return status;
}

static marbler_status make_earlier_folder(OutputFolder *folder, marbler_error *error) {
    for (int number = 1;; number++) {
        char name[MAX_NAME];
        snprintf(name, sizeof name, "earlier-%d/", number);
        const Path path = output_folder_file(folder, name);
        if (mkdir(path.chars, 0777) == 0) {
            folder->earlier = path;
            return MARBLER_OK;
        }
        if (errno != EEXIST) return CANNOT_WRITE(path.chars, error);
    }
}

static bool must_move(const OutputFolder *folder, const char *name) {
    const Path path = output_folder_file(folder, name);
    const json_t *stored = entry_for(folder->found, name);
    if (!stored || guard_has_input(folder->guard, path.chars)) return false;
    if (!folder->is_same_job) return true;
    if (!entry_for(folder->claimed, name)) return false;
    json_auto_t *now = checksum_of(path.chars);
    return !json_is_string(stored) || !json_equal(stored, now);
}

static marbler_status move_if_needed(OutputFolder *folder, const char *name, marbler_error *error) {
    if (!must_move(folder, name)) return MARBLER_OK;
    if (!*folder->earlier.chars) TRY(make_earlier_folder(folder, error));
    const Path from = output_folder_file(folder, name), to = path_in(folder->earlier.chars, name);
    return rename(from.chars, to.chars) == 0 ? MARBLER_OK : CANNOT_WRITE(to.chars, error);
}

/* Only a file that is still there stays in the manifest, so its name is free once it has gone. */
static marbler_status keep_entry(OutputFolder *folder, const char *name, marbler_error *error) {
    json_t *stored = entry_for(folder->found, name);
    return stored ? set_entry(folder->next, name, json_incref(stored), error) : MARBLER_OK;
}

/* The claimed names go into the manifest before their files exist, so that a run which is killed
 * can be started again. */
marbler_status output_folder_begin(OutputFolder *folder, marbler_error *error) {
    TRY(prepare_folder_of(folder->manifest.chars, error));
    TRY(visit_files(folder, move_if_needed, error));
    TRY(visit_files(folder, keep_entry, error));
    if (json_object_update_missing(folder->next, folder->claimed) != 0) return NO_MEMORY(error);
    TRY(save_manifest(folder, error));
    folder->has_begun = true;
    return MARBLER_OK;
}

static marbler_status store_checksum(OutputFolder *folder, const char *name, marbler_error *error) {
    if (!entry_for(folder->claimed, name)) return keep_entry(folder, name, error);
    const Path path = output_folder_file(folder, name);
    return set_entry(folder->next, name, checksum_of(path.chars), error);
}

marbler_status output_folder_close(OutputFolder *folder, marbler_status status,
                                   marbler_error *error) {
    if (folder->has_begun) {
        marbler_error *own = status == MARBLER_OK ? error : NULL;
        json_object_clear(folder->next);
        marbler_status stored = visit_files(folder, store_checksum, own);
        if (stored == MARBLER_OK) stored = save_manifest(folder, own);
        if (status == MARBLER_OK) status = stored;
    }
    json_decref(folder->found);
    json_decref(folder->claimed);
    json_decref(folder->next);
    return status;
}
