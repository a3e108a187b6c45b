/* Reads a scene that another names with `extends`, `like` or `ease_to`. Its keys are copied at
 * once, so a frame stores the whole result and needs no other scene. */
#include "scene/model/file_names.h"
#include "scene/yaml/scene_yaml.h"

#include "base/error.h"
#include "scene/model/marble_list.h"

enum { MAX_ANCESTORS = 8 };

marbler_status scene_note_parent(marbler_scene *scene, const char *path, marbler_error *error) {
    for (const Override *each = scene->parents; each; each = each->earlier) {
        if (strcmp(each->text, path) == 0) return MARBLER_OK;
    }
    return override_add(&scene->parents, scene, &(Override){.param = LIKE}, path, error);
}

/* A built-in name comes before a file, as an image's keyword does. */
marbler_status scene_extend(marbler_scene *scene, const char *name, const SceneSource *namer,
                            marbler_error *error) {
    if (!name || !*name || strlen(name) >= MAX_TEXT)
        return BAD_INPUT(error, "expected a built-in scene or a scene's file");
    const char *built_in = marbler_built_in_text(name);
    SceneSource source = {built_in, built_in ? strlen(built_in) : 0, .is_built_in = built_in,
                          .path = name, namer};
    if (built_in) return scene_apply_source(scene, source, error);

    Text path;
    stpcpy(path.chars, name);
    TRY(resolve_path(&path, scene, namer->folder, error));
    if (file_stamp(path.chars) == 0)
        return BAD_INPUT(error, "'%.300s' is neither a file nor a built-in scene%s", path.chars,
                         did_you_mean(name, built_in_nearest(name).name).chars);
    int depth = 0;
    for (const SceneSource *each = namer; each; each = each->namer) {
        if (each->path && !each->is_built_in && are_one_file(each->path, path.chars))
            return BAD_INPUT(error, "'%.300s' leads back to itself, in a cycle", path.chars);
        if (++depth > MAX_ANCESTORS)
            return BAD_INPUT(error, "scenes name one another at most %d deep", MAX_ANCESTORS);
    }
    TRY(scene_note_parent(scene, path.chars, error));
    char *text = NULL;
    marbler_status status = scene_read_file(path.chars, &text, &source.length, error);
    source.text = text;
    source.path = path.chars;
    if (status == MARBLER_OK) status = scene_apply_source(scene, source, error);
    free(text);
    return status;
}
