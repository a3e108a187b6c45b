/* Writes, reads and compares the text in which a saved frame carries its scene. */
#include "sequence/metadata.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "image/image_file.h"
#include "image/png_metadata.h"
#include "image/readers.h"
#include "scene/yaml/scene_yaml.h"
#include "sequence/lossy_still.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static marbler_status write_scene(char **yaml, const marbler_scene *resolved, Wording wording,
                                  marbler_error *error) {
    marbler_scene scene = *resolved;
    scene.world.animation_still = 0;
    return scene_write(&scene, &wording, yaml, error);
}

static Path omit_path(const char *folder, const char *path) {
    (void)folder, (void)path;
    return (Path){""};
}

marbler_status metadata_keys(char **yaml, const marbler_scene *resolved, marbler_error *error) {
    return write_scene(yaml, resolved, (Wording){.respell = omit_path}, error);
}

static Path relative_path(const char *folder, const char *path) {
    Path relative;
    return path_from(&relative, folder, path) || path_from(&relative, "", path)
               ? relative
               : path_in("", path_name(path));
}

marbler_status metadata_body_create(char **body, const marbler_scene *resolved, InputDigest inputs,
                                    const marbler_options *options, const char *output,
                                    marbler_error *error) {
    char *yaml = NULL, contents[32] = "unknown";
    if (inputs.is_known) snprintf(contents, sizeof contents, "%016" PRIx64, inputs.contents);
    TRY(metadata_keys(&yaml, resolved, error));
    const uint64_t keys = hash_text(yaml);
    free(yaml);
    const Path folder = path_folder(output);
    TRY(write_scene(&yaml, resolved, (Wording){.respell = relative_path, .folder = folder.chars},
                    error));
    char coded[2 * MAX_NAME] = "";
    if (still_kind_of(output) >= STILL_JPEG &&
        (options->lossy != NO_QUALITY || options->max_bytes > 0))
        snprintf(coded, sizeof coded, "# Coded %d %.0f\n", options->lossy, options->max_bytes);
    if (asprintf(body, "# Marbler %s\n# Revision %s\n# Inputs %s\n# Keys %016" PRIx64 "\n%s%s",
                 marbler_version(), marbler_revision(), contents, keys, coded, yaml) < 0)
        *body = NULL;
    free(yaml);
    return *body ? MARBLER_OK : NO_MEMORY(error);
}

/* The comments say it all, and are compared to their end. The scene under them may spell the same
 * files' paths in another way. */
bool metadata_bodies_agree(const char *a, const char *b) {
    static const char SCENE_START[] = "\nversion:";
    const char *scene = strstr(a, SCENE_START);
    return scene && strncmp(a, b, (size_t)(scene - a) + strlen(SCENE_START)) == 0;
}

char *metadata_for_frame(const char *body, int frame) {
    char *metadata = NULL;
    const int length = frame == WHOLE_SHEET ? asprintf(&metadata, "# Sheet\n%s", body)
                                            : asprintf(&metadata, "# Frame %d\n%s", frame, body);
    return length < 0 ? NULL : metadata;
}

static marbler_status read_text(char **text, const char *path, marbler_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) return BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
    const bool is_png = ungetc(getc(file), file) == PNG_FIRST_BYTE;
    marbler_status status = is_png ? read_png_metadata(text, file, error) : MARBLER_OK;
    fclose(file);
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", path);
    Image image = {0};
    if (!is_png) status = image_read(&image, text, path, error);
    image_free(&image);
    return status;
}

static bool parse(Metadata *metadata) {
    const char *text = metadata->text ? metadata->text : "", *number = text_after(text, "# Frame ");
    const char *inputs = strstr(text, "\n# Inputs ");
    if (!inputs || !(number || text_after(text, "# Sheet\n"))) return false;
    metadata->frame = number ? (int)strtol(number, NULL, 10) : WHOLE_SHEET;
    metadata->body = strchr(text, '\n') + 1;
    char *end = NULL;
    metadata->inputs.contents = strtoull(inputs + strlen("\n# Inputs "), &end, 16);
    metadata->inputs.is_known = *end == '\n';
    return true;
}

marbler_status metadata_read(Metadata *metadata, const char *path, marbler_error *error) {
    *metadata = (Metadata){0};
    TRY(read_text(&metadata->text, path, error));
    if (parse(metadata)) return MARBLER_OK;
    return BAD_INPUT(
        error,
        "cannot read '%s': it has no scene in it; rendered frames and sheets have one until "
        "they are edited, unless it was left out, and baked maps have none",
        path);
}

/* Respells a stored path from the working folder. Paths are stored from the frame's folder where
 * they can be, so if no file is there, the path is taken as it stands. */
static Path find_from_frame(const char *folder, const char *path) {
    const Path from_frame = path_in(folder, path);
    if (access(from_frame.chars, F_OK) != 0) return path_in("", path);
    Path relative;
    return path_from(&relative, "", from_frame.chars) ? relative : from_frame;
}

/* This skips the limit on a scene file's size. Metadata can be longer than the file it came from,
 * since it spells out every key. */
static marbler_status apply_text(marbler_scene *scene, const char *text, marbler_error *error) {
    const SceneSource source = {text, strlen(text), .key = "", .folder = ""};
    return scene_apply_yaml(scene, &source, &(size_t){1}, error);
}

marbler_status metadata_apply(const Metadata *metadata, const char *path, marbler_scene *scene,
                              marbler_error *error) {
    const Path folder = path_folder(path);
    char *yaml = NULL, frame[16];
    snprintf(frame, sizeof frame, "%d", max_int(metadata->frame, 0));
    marbler_status status = apply_text(scene, metadata->body, error);
    if (status == MARBLER_OK)
        status = scene_write(scene, &(Wording){.respell = find_from_frame, .folder = folder.chars},
                             &yaml, error);
    if (status == MARBLER_OK) status = apply_text(scene, yaml, error);
    if (status == MARBLER_OK) status = marbler_scene_set(scene, "animation.still", frame, error);
    if (status != MARBLER_OK) error_prefix(error, "the scene in '%s': ", path);
    free(yaml);
    return status;
}

InputState metadata_check_inputs(const Metadata *metadata, const marbler_scene *scene) {
    const InputDigest now = input_digest_of(scene);
    if (!now.is_known) return INPUTS_MISSING;
    return metadata->inputs.is_known && now.contents != metadata->inputs.contents ? INPUTS_CHANGED
                                                                                  : INPUTS_AGREE;
}
