/* Turns a request's scene into YAML, a shell command or a ZIP archive that works without the
 * server. */
#include "preview/takeaway.h"

#include "base/path.h"
#include "client/escape.h"
#include "client/own_program.h"
#include "preview/archive.h"
#include "preview/scene_files.h"

#include <stdlib.h>

#define SCENE_NAME "marble.yaml"

/* The name of the upload at a path, or NULL if that is one of the server's own files. */
static const char *name_of_upload(const Query *query, const char *path) {
    for (int i = query->file_count; i-- > 0;) {
        if (strcmp(query->files[i].path, path) == 0) return path_name(query->files[i].value);
    }
    return NULL;
}

marbler_status takeaway_text(char **yaml, marbler_scene *scene, const Query *query,
                             marbler_error *error) {
    const char *path = NULL;
    for (size_t i = 0; (path = marbler_scene_file(scene, i)); i++) {
        Path whole;
        if (!name_of_upload(query, path) && realpath(path, whole.chars))
            TRY(marbler_scene_offer_file(scene, whole.chars, path, error));
    }
    return marbler_scene_text(scene, true, yaml, error);
}

/* How a command should name this program: by its whole path, unless it was found on the PATH. */
static Path own_program(void) {
    Path path;
    return strchr(program_invocation_name, '/') && realpath(own_executable(), path.chars)
               ? path
               : path_in("", program_invocation_name);
}

/* The command uses flags where it can, since they read best. A scene with files goes in whole, as a
 * here-document, so that their paths can be given. */
marbler_status takeaway_command(FILE *file, marbler_scene *scene, const SceneSpec *served,
                                const Query *query, marbler_error *error) {
    const SceneSpec *asked = &query->spec;
    if (query->yaml || marbler_scene_file(scene, 0) || query->file_count > 0) {
        char *yaml = NULL;
        TRY(takeaway_text(&yaml, scene, query, error));
        put_shell(file, own_program().chars);
        fprintf(file, " render /dev/stdin -o marble.png <<'END'\n%sEND\n", yaml);
        free(yaml);
        return MARBLER_OK;
    }
    SceneSpec base = asked->name ? *asked : *served;
    Path whole;
    if (!asked->name && served->name && realpath(served->name, whole.chars))
        base.name = whole.chars;
    spec_put_command(file, own_program().chars, &base);
    for (int i = 0; !asked->name && i < asked->count; i++)
        put_setting(file, asked->settings[i].key, asked->settings[i].value);
    fputs(" -o marble.png", file);
    return MARBLER_OK;
}

static const char *bare_name(const Query *query, const char *path) {
    return name_of_upload(query, path) ? name_of_upload(query, path) : path_name(path);
}

/* A file whose name is taken gets its number before it. */
static Path name_in_archive(const marbler_scene *scene, const Query *query, size_t index) {
    const char *name = bare_name(query, marbler_scene_file(scene, index));
    bool is_taken = strcasecmp(name, SCENE_NAME) == 0;
    for (size_t i = 0; i < index; i++)
        is_taken |= strcasecmp(name, bare_name(query, marbler_scene_file(scene, i))) == 0;
    char prefix[32] = "";
    if (is_taken) snprintf(prefix, sizeof prefix, "%zu-", index + 1);
    return path_in(prefix, name);
}

static bool is_repeated(const marbler_scene *scene, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(marbler_scene_file(scene, i), marbler_scene_file(scene, index)) == 0)
            return true;
    }
    return false;
}

typedef struct {
    zip_t *archive;
    const Query *query;
} Packing;

/* A model finds its own files by their names, so those cannot be numbered. */
static marbler_status pack_if_absent(const char *path, void *user, marbler_error *error) {
    const Packing *packing = user;
    const char *name = bare_name(packing->query, path);
    return zip_name_locate(packing->archive, name, 0) >= 0
               ? MARBLER_OK
               : archive_add_file(packing->archive, name, path, error);
}

static marbler_status pack(zip_t *archive, marbler_scene *scene, const Query *query,
                           marbler_error *error) {
    const char *path = NULL;
    for (size_t i = 0; (path = marbler_scene_file(scene, i)); i++) {
        if (is_repeated(scene, i)) continue;
        const Path name = name_in_archive(scene, query, i);
        TRY(marbler_scene_offer_file(scene, name.chars, path, error));
        TRY(archive_add_file(archive, name.chars, path, error));
    }
    TRY(use_scene_files(scene, pack_if_absent, &(Packing){archive, query}, error));
    char *yaml = NULL;
    TRY(marbler_scene_text(scene, true, &yaml, error));
    return archive_add_text(archive, SCENE_NAME, yaml, error);
}

marbler_status takeaway_archive(const char *path, marbler_scene *scene, const Query *query,
                                marbler_error *error) {
    zip_t *archive = NULL;
    TRY(archive_start(&archive, path, error));
    return archive_finish(archive, pack(archive, scene, query, error), error);
}
