/* The guard on outputs. It knows a file by its device and inode, which see through links. */
#include "base/guard.h"

#include "base/error.h"
#include "base/path.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    char chars[40]; /* empty if there is no such file */
} FileId;

/* Only a regular file can be lost. A terminal or /dev/null may be both read and written. */
static FileId id_of(const char *path) {
    FileId id = {""};
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        snprintf(id.chars, sizeof id.chars, "%jx:%jx", (uintmax_t)status.st_dev,
                 (uintmax_t)status.st_ino);
    return id;
}

/* NULL if the run does not read the file. */
static const char *role_of(const Guard *guard, const char *path) {
    if (!guard->inputs) return NULL;
    const FileId id = id_of(path);
    return json_string_value(json_object_get(guard->inputs, id.chars));
}

void guard_free(Guard *guard) { json_decref(guard->inputs); }

void guard_add_input(const char *path, const char *role, void *guard) {
    Guard *self = guard;
    const FileId id = id_of(path ? path : "");
    if (!*id.chars || json_object_get(self->inputs, id.chars)) return;
    if (!self->inputs) self->inputs = json_object();
    self->lacked_memory |= json_object_set_new(self->inputs, id.chars, json_string(role)) != 0;
}

bool guard_has_input(const Guard *guard, const char *path) { return role_of(guard, path); }

marbler_status guard_check_named(const Guard *guard, const char *output, marbler_error *error) {
    if (guard->lacked_memory) return NO_MEMORY(error);
    const char *role = role_of(guard, output);
    return role ? BAD_INPUT(error, "'%s' would replace %s; name another output", output, role)
                : MARBLER_OK;
}

marbler_status guard_check_against(const char *const *inputs, int count, const char *role,
                                   const char *output, marbler_error *error) {
    Guard guard = {0};
    for (int i = 0; i < count; i++) guard_add_input(inputs[i], role, &guard);
    const marbler_status status = guard_check_named(&guard, output, error);
    guard_free(&guard);
    return status;
}

marbler_status guard_check_chosen(const Guard *guard, const char *output, bool is_ours,
                                  marbler_error *error) {
    TRY(guard_check_named(guard, output, error));
    if (is_ours || !is_name_taken(output)) return MARBLER_OK;
    return BAD_INPUT(error,
                     "'%s' is in the way: the output would replace it, and no earlier run of this "
                     "kind wrote it; move it, or name another output",
                     output);
}

marbler_status guard_save_new(const char *output, const char *text, marbler_error *error) {
    FILE *file = fopen(output, "wxe");
    if (!file && errno == EEXIST)
        return BAD_INPUT(error, "'%s' is there already; name another output", output);
    if (!file) return CANNOT_WRITE(output, error);
    fputs(text, file);
    if (fclose(file) == 0) return MARBLER_OK;
    const marbler_status status = CANNOT_WRITE(output, error);
    remove(output);
    return status;
}
