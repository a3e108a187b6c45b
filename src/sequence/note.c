#include "sequence/note.h"

#include "base/features.h"
#include "base/text.h"
#include "image/exr.h"
#include "image/png_note.h"
#include "scene/resolve.h"
#include "scene/scene_writer.h"
#include "scene/scene_yaml.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

marbler_status note_body_create(char **body, const marbler_scene *resolved, const char *output,
                                marbler_error *error) {
    marbler_scene scene = *resolved;
    scene.animation_still = 0;
    const Path folder = path_folder(output);
    char *yaml = NULL, inputs[32] = "unknown";
    TRY(scene_write(&scene, &(Wording){.respell = path_from, .folder = folder.chars}, &yaml,
                    error));
    uint64_t digest = 0;
    if (scene_digest_files(&scene, &digest)) snprintf(inputs, sizeof inputs, "%016" PRIx64, digest);
    if (asprintf(body, "# Marbler %s\n# Inputs %s\n%s", marbler_version(), inputs, yaml) < 0)
        *body = NULL;
    free(yaml);
    return *body ? MARBLER_OK : NO_MEMORY(error);
}

char *note_for_frame(const char *body, int frame) {
    char *note = NULL;
    return asprintf(&note, "# Frame %d\n%s", frame, body) < 0 ? NULL : note;
}

static marbler_status read_text(char **text, FILE *file, marbler_error *error) {
    if (ungetc(getc(file), file) != EXR_FIRST_BYTE) return read_png_note(text, file, error);
    Image image = {0};
    const marbler_status status =
        HAS_EXR ? image_read_exr(&image, text, file, error) : LACKS_EXR(error);
    image_free(&image);
    return status;
}

static bool parse(Note *note) {
    char *end = NULL;
    const char *number = note->text ? text_after(note->text, "# Frame ") : NULL;
    if (!number) return false;
    note->frame = (int)strtol(number, &end, 10);
    const char *inputs = strstr(end, "\n# Inputs ");
    if (*end != '\n' || !inputs) return false;
    note->body = end + 1;
    note->inputs = strtoull(inputs + strlen("\n# Inputs "), &end, 16);
    note->knows_inputs = *end == '\n';
    return true;
}

marbler_status note_read(Note *note, const char *path, marbler_error *error) {
    *note = (Note){0};
    FILE *file = fopen(path, "rbe");
    if (!file) return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    marbler_status status = read_text(&note->text, file, error);
    fclose(file);
    if (status == MARBLER_OK && !parse(note))
        status = BAD_INPUT(error,
                           "it has no scene in it; Marbler did not save it, or it has been edited");
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", path);
    return status;
}

/* A file that is not where the note says keeps the note's name for it. */
static Path find_again(const char *folder, const char *path) {
    Path joined;
    snprintf(joined.chars, PATH_MAX, "%s%s", folder, path);
    const Path direct = path_from("", joined.chars), found = path_folder(joined.chars);
    if (access(joined.chars, F_OK) != 0) {
        snprintf(joined.chars, PATH_MAX, "%s", path);
        return joined;
    }
    const bool is_bare = path_name(direct.chars) == direct.chars;
    return is_bare && *found.chars && access(direct.chars, F_OK) != 0 ? joined : direct;
}

static marbler_status apply_text(marbler_scene *scene, const char *text, marbler_error *error) {
    const SceneSource source = {text, strlen(text), .key = "", .folder = ""};
    return scene_apply_yaml(scene, &source, &(size_t){1}, error);
}

marbler_status note_apply(const Note *note, const char *path, marbler_scene *scene,
                          marbler_error *error) {
    const Path folder = path_folder(path);
    char *yaml = NULL, frame[16];
    snprintf(frame, sizeof frame, "%d", note->frame);
    marbler_status status = apply_text(scene, note->body, error);
    if (status == MARBLER_OK)
        status = scene_write(scene, &(Wording){.respell = find_again, .folder = folder.chars},
                             &yaml, error);
    if (status == MARBLER_OK) status = apply_text(scene, yaml, error);
    if (status == MARBLER_OK) status = marbler_scene_set(scene, "animation.still", frame, error);
    if (status != MARBLER_OK) error_prefix(error, "the scene in '%s': ", path);
    free(yaml);
    return status;
}

bool note_inputs_differ(const Note *note, const marbler_scene *scene) {
    uint64_t digest = 0;
    return note->knows_inputs && scene_digest_files(scene, &digest) && digest != note->inputs;
}
