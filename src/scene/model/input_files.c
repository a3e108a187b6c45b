/* Lists the files that a scene reads. The guard on outputs, the server's reloading and the checksum
 * in each frame all start from that list. */
#include "scene/model/input_files.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/path.h"
#include "scene/model/arrays.h"
#include "scene/model/marble_list.h"
#include "scene/values/value.h"

#include <string.h>

static const char *file_of(const marbler_scene *scene, int index) {
    const Source *image = scene_file(scene, scene_param(index));
    const Track *track = scene->tracks[index];
    if (track && *track->source.path.chars && scene_uses(scene, scene_param(index)))
        return track->source.path.chars;
    return image ? image->path.chars : NULL;
}

static void add_once(InputFiles *files, const char *path) {
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i], path) == 0) return;
    }
    if (files->count < MAX_INPUT_FILES) files->paths[files->count++] = path;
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
        if (file_of(scene, i)) files.paths[files.count++] = file_of(scene, i);
    }
    for (int item = 0; item < scene->world.marbles; item++) {
        marbler_scene marble;
        scene_of_item(&marble, scene, item);
        for (int i = 0; i < PARAM_COUNT; i++) {
            const char *path = file_of(&marble, i);
            if (path) add_once(&files, marble.tracks[i] ? path : lasting_path(scene, item, i));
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

void marbler_scene_list_inputs(const marbler_scene *scene, marbler_input_fn *each, void *user) {
    static const char ROLE[] = "one of the scene's own files";
    if (!scene || !each) return;
    if (*scene->origin.chars) each(scene->origin.chars, "the scene itself", user);
    for (const Override *parent = scene->parents; parent; parent = parent->earlier)
        each(parent->text, ROLE, user);
    const InputFiles files = input_files_of(scene);
    for (int i = 0; i < files.count; i++) {
        if (!scene_array(scene, files.paths[i])) each(files.paths[i], ROLE, user);
    }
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

uint64_t marbler_scene_stamp(const marbler_scene *scene) {
    if (!scene) return 0;
    const InputFiles files = input_files_of(scene);
    uint64_t stamps = 1;
    for (int i = 0; i < files.count; i++) stamps = hash_mix(stamps) + file_stamp(files.paths[i]);
    for (const Override *each = scene->parents; each; each = each->earlier)
        stamps = hash_mix(stamps) + file_stamp(each->text);
    return stamps;
}

InputDigest input_digest_of(const marbler_scene *scene) {
    const InputFiles files = input_files_of(scene);
    InputDigest digest = {.is_known = true};
    for (int i = 0; i < files.count; i++) {
        const Array *array = scene_array(scene, files.paths[i]);
        if (array) digest.contents = hash_mix(digest.contents) + array->checksum;
        if (!array) digest.is_known &= file_checksum(&digest.contents, files.paths[i]);
    }
    return digest;
}
