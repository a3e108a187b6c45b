/* The public ways to change a scene: from a file, from text, and by a single key. Each works on
 * a plain copy, so a mistake leaves the scene as it was. */
#include "base/error.h"
#include "base/host.h"
#include "base/path.h"
#include "scene/model/light_list.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"
#include "scene/yaml/scene_yaml.h"
#include "scene/yaml/yaml_reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static marbler_status read_file(const char *path, char *text, size_t *length,
                                marbler_error *error) {
    if (built_in_meant_by(path)) {
        *length = (size_t)(stpcpy(text, built_in_meant_by(path)) - text);
        return MARBLER_OK;
    }
    if (!strpbrk(path, "./") && !file_exists(path)) {
        return BAD_INPUT(error, "'%s' is neither a file nor a built-in scene%s", path,
                         did_you_mean(path, built_in_nearest(path).name).chars);
    }
    FILE *file = NULL;
    TRY(host_open(&file, path, error));
    *length = fread(text, 1, MAX_SCENE_BYTES + 1, file);
    const int problem = ferror(file) ? errno : 0;
    fclose(file);
    return problem ? BAD_INPUT(error, "cannot read '%s': %s", path, strerror(problem)) : MARBLER_OK;
}

static marbler_status check_length(size_t length, const char *name, marbler_error *error) {
    return length > MAX_SCENE_BYTES ? BAD_INPUT(error, "%s: a scene is at most 1 MiB", name)
                                    : MARBLER_OK;
}

marbler_status scene_read_file(const char *path, char **text, size_t *length,
                               marbler_error *error) {
    *text = malloc(MAX_SCENE_BYTES + 1);
    if (!*text) return NO_MEMORY(error);
    TRY(read_file(path, *text, length, error));
    return check_length(*length, path, error);
}

static void blame_line(const char *text, size_t length, const char *name, size_t line,
                       marbler_error *error) {
    const char *start = text, *end = text + length;
    for (size_t i = 1; i < line && start < end; start++) i += *start == '\n';
    char own[MAX_TEXT];
    snprintf(own, sizeof own, "%.*s", (int)(end - start), start);
    *strchrnul(own, '\n') = '\0';
    /* Text pasted from a web page has no-break spaces and curly quotes. They look right in a
     * message too, so they must be named. */
    if (strstr(own, "\xc2\xa0"))
        error_prefix(error, "(line %zu has a no-break space, which YAML takes for a letter) ",
                     line);
    if (has_curly_quote(own) && !(error && strstr(error->message, "curly")))
        error_prefix(error, "(" CURLY_QUOTE_HINT ") ");
    error_prefix(error, "%s:%zu: ", name, line);
}

marbler_status scene_apply_source(marbler_scene *scene, SceneSource source, marbler_error *error) {
    const char *name = source.path ? source.path : "scene";
    const Path folder = path_folder(strcmp(name, "/dev/stdin") == 0 ? "" : name);
    source.key = "";
    source.folder = folder.chars;
    source.is_file = source.path;
    size_t line = 1;
    const marbler_status status = scene_apply_yaml(scene, &source, &line, error);
    if (status != MARBLER_OK) blame_line(source.text, source.length, name, line, error);
    return status;
}

static marbler_status keep_if_done(marbler_scene *original, marbler_scene *changed,
                                   marbler_status status) {
    if (status == MARBLER_OK) {
        changed->changes += changed->owned != original->owned;
        *original = *changed;
    } else {
        scene_discard(changed, original);
    }
    return status;
}

marbler_status marbler_scene_load(marbler_scene *scene, const char *path, marbler_error *error) {
    NOT_NULL(error, scene, path);
    char *buffer = NULL;
    marbler_scene changed = *scene;
    size_t length = 0;
    marbler_status status = scene_read_file(path, &buffer, &length, error);
    if (status == MARBLER_OK)
        status = scene_apply_source(
            &changed,
            (SceneSource){buffer, length, .path = path, .is_built_in = built_in_meant_by(path)},
            error);
    free(buffer);
    if (!built_in_meant_by(path)) changed.origin = path_in("", path);
    return keep_if_done(scene, &changed, status);
}

marbler_status marbler_scene_parse(marbler_scene *scene, const char *text, marbler_error *error) {
    NOT_NULL(error, scene, text);
    TRY(check_length(strlen(text), "scene", error));
    marbler_scene changed = *scene;
    return keep_if_done(
        scene, &changed,
        scene_apply_source(&changed, (SceneSource){text, .length = strlen(text)}, error));
}

/* Whether a single setting's value is read as YAML. Only braces and quotes need that, and
 * elsewhere it would do harm: "#ff8800" would be a comment. */
static bool needs_yaml(const Param *param, const char *value) {
    const char *quote = strpbrk(value, "\"'");
    if (param->type == MARBLER_TEXT) return false;
    const bool lists_mappings = *value == '[' && *text_skip_spaces(value + 1) == '{';
    return *value == '{' || lists_mappings || quote == value || param->type == MARBLER_MARBLES ||
           param->type == MARBLER_LIGHTS ||
           (quote && *value == '[' && param->type != MARBLER_IMAGE);
}

static marbler_status apply_setting(marbler_scene *scene, const char *key, const char *value,
                                    marbler_error *error) {
    if (text_equals(key, "extends"))
        return scene_extend(scene, value, &(SceneSource){.folder = ""}, error);
    int item = 0;
    const char *in_item = key_in_item(key, &item), *name = in_item ? in_item : key;
    const Param *param = param_find(scene_params(), name);
    const bool is_like = in_item && text_equals(name, "like");
    TRY(check_light_limit(light_named(name), error));
    if (!param && !is_like && (*name || !in_item) && !param_first_in(scene_params(), name))
        return param_refuse_key(scene_params(), name, error);
    if (is_like || (param && !needs_yaml(param, value))) {
        Reader reader = {scene, .folder = "", .source = &(SceneSource){.folder = ""},
                         .error = error, .room = &(size_t){LIST_BYTES}};
        TRY(in_item ? apply_to_item(&reader, item, name, NULL, value)
                    : scene_assign(scene, param, value, "", error));
        return scene_check_camera(scene, error);
    }
    if (!param && *value != '{') {
        return BAD_INPUT(error, "%s is a group; expected %s.NAME or {NAME: VALUE}", key, key);
    }
    const SceneSource source = {.text = value, .length = strlen(value), .key = key, .folder = ""};
    size_t line = 1;
    return scene_apply_yaml(scene, &source, &line, error);
}

marbler_status marbler_scene_set(marbler_scene *scene, const char *key, const char *value,
                                 marbler_error *error) {
    NOT_NULL(error, scene, key, value);
    marbler_scene changed = *scene;
    return keep_if_done(scene, &changed, apply_setting(&changed, key, value, error));
}

static marbler_status apply_settings(marbler_scene *scene, const char *const *keys,
                                     const char *const *values, size_t count,
                                     marbler_error *error) {
    for (size_t i = 0; i < count; i++) {
        NOT_NULL(error, keys, values);
        NOT_NULL(error, keys[i], values[i]);
        if (!text_after(keys[i], "camera")) TRY(apply_setting(scene, keys[i], values[i], error));
    }
    for (size_t i = 0; i < count; i++) {
        if (text_after(keys[i], "camera")) TRY(apply_setting(scene, keys[i], values[i], error));
    }
    return MARBLER_OK;
}

marbler_status marbler_scene_set_all(marbler_scene *scene, const char *const *keys,
                                     const char *const *values, size_t count,
                                     marbler_error *error) {
    NOT_NULL(error, scene);
    marbler_scene changed = *scene;
    return keep_if_done(scene, &changed, apply_settings(&changed, keys, values, count, error));
}

marbler_status marbler_scene_create_idle(marbler_scene **scene, marbler_error *error) {
    TRY(marbler_scene_create(scene, error));
    const marbler_status status = marbler_scene_parse(
        *scene, "{film: {size: 1, pass: volume}, surface.model: glass, volume.density: 0}", error);
    if (status != MARBLER_OK) {
        marbler_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}
