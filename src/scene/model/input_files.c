/* Lists the files that a scene reads. The guard on outputs, the server's reloading and the checksum
 * in each frame all start from that list. */
#include "scene/model/input_files.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/path.h"
#include "scene/model/arrays.h"
#include "scene/model/marble_list.h"
#include "scene/model/models.h"
#include "scene/values/value.h"

#include <string.h>

static const char *file_of(const marbler_scene *scene, int index) {
    const Source *image = scene_file(scene, scene_param(index));
    const Track *track = scene->tracks[index];
    if (track && *track->source.path.chars && scene_uses(scene, scene_param(index)))
        return track->source.path.chars;
    return image ? image->path.chars : NULL;
}

static void add(InputFiles *files, const char *path, int index) {
    if (files->count == MAX_INPUT_FILES) return;
    files->is_model[files->count] = index == PARAM_figure_model;
    files->paths[files->count++] = path;
}

static void add_once(InputFiles *files, const char *path, int index) {
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i], path) == 0) return;
    }
    add(files, path, index);
}

/* The path of a listed marble's image, as the scene stores it. The marble's own copy of the path is
 * in a temporary scene, and would not outlive the caller's loop. */
static const char *lasting_path(const marbler_scene *scene, int item, int index) {
    const Override *own = override_find(scene->items[item], index),
                   *like = override_find(scene->items[item], LIKE);
    if (!own && like) own = override_find(like->inherited, index);
    return own ? own->text
               : ((const Source *)((const char *)scene + scene_param(index)->offset))->path.chars;
}

InputFiles input_files_of(const marbler_scene *scene) {
    InputFiles files;
    files.count = 0;
    for (int i = 0; i < PARAM_COUNT; i++) {
        if (file_of(scene, i)) add(&files, file_of(scene, i), i);
    }
    for (int item = 0; item < scene->world.marbles; item++) {
        marbler_scene marble;
        scene_of_item(&marble, scene, item);
        for (int i = 0; i < PARAM_COUNT; i++) {
            const char *path = file_of(&marble, i);
            if (path) add_once(&files, marble.tracks[i] ? path : lasting_path(scene, item, i), i);
        }
    }
    return files;
}

const char *marbler_scene_file(const marbler_scene *scene, size_t index) {
    const InputFiles files = input_files_of(scene);
    for (int i = 0; i < files.count; i++) {
        if (!scene_array(scene, files.paths[i]) && index-- == 0) return files.paths[i];
    }
    return NULL;
}

/* Calls `each` for every file or array that the scene names, and every file that those name. */
static void visit_inputs(const marbler_scene *scene, VisitPath *each, void *user) {
    const InputFiles files = input_files_of(scene);
    for (int i = 0; i < files.count; i++) {
        each(files.paths[i], user);
        if (files.is_model[i]) visit_files_of_model(scene, files.paths[i], each, user);
    }
}

typedef struct {
    const marbler_scene *scene;
    marbler_input_fn *each;
    void *user;
} InputLister;

static void list_input(const char *path, void *user) {
    const InputLister *lister = user;
    if (!scene_array(lister->scene, path))
        lister->each(path, "one of the scene's own files", lister->user);
}

void marbler_scene_list_inputs(const marbler_scene *scene, marbler_input_fn *each, void *user) {
    if (!scene || !each) return;
    if (*scene->origin.chars) each(scene->origin.chars, "the scene itself", user);
    InputLister lister = {scene, each, user};
    for (const Override *parent = scene->parents; parent; parent = parent->earlier)
        list_input(parent->text, &lister);
    visit_inputs(scene, list_input, &lister);
}

marbler_status input_check_name(const marbler_scene *scene, const Param *param,
                                marbler_error *error) {
    const Source *image = scene_file(scene, param);
    if (!image || scene_array(scene, image->path.chars) ||
        strchr(path_name(image->path.chars), '.') || file_exists(image->path.chars))
        return MARBLER_OK;
    return BAD_INPUT(error, "%s: '%s' is neither a file nor built in%s", param->key,
                     image->path.chars,
                     did_you_mean(path_name(image->path.chars),
                                  param_nearest_choice(param, path_name(image->path.chars)).name)
                         .chars);
}

void add_file_stamp(const char *path, void *stamp) {
    *(uint64_t *)stamp = hash_mix(*(uint64_t *)stamp) + file_stamp(path);
}

uint64_t marbler_scene_stamp(const marbler_scene *scene) {
    if (!scene) return 0;
    uint64_t stamp = 1;
    visit_inputs(scene, add_file_stamp, &stamp);
    for (const Override *each = scene->parents; each; each = each->earlier)
        add_file_stamp(each->text, &stamp);
    return stamp;
}

typedef struct {
    const marbler_scene *scene;
    InputDigest digest;
} Digester;

static void digest_input(const char *path, void *user) {
    InputDigest *digest = &((Digester *)user)->digest;
    const Array *array = scene_array(((Digester *)user)->scene, path);
    if (array) digest->contents = hash_mix(digest->contents) + array->checksum;
    if (!array) digest->is_known &= file_checksum(&digest->contents, path);
}

InputDigest input_digest_of(const marbler_scene *scene) {
    Digester digester = {scene, {.is_known = true}};
    visit_inputs(scene, digest_input, &digester);
    return digester.digest;
}
