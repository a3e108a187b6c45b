/* Finds the files that a model names. */
#include "scene/model/models.h"

#include "base/features.h"
#include "scene/model/offers.h"

/* A model often names a texture by its path on its maker's machine. So if nothing is there, the
 * texture is looked for beside the model, and then in a folder "textures", as model sites pack it.
 */
static Path find_beside(const char *model, const char *name) {
    const Path folder = path_folder(model), textures = path_in(folder.chars, "textures/");
    const Path places[] = {path_in(*name == '/' ? "" : folder.chars, name),
                           path_in(folder.chars, path_name(name)),
                           path_in(textures.chars, path_name(name))};
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        if (file_exists(places[i].chars)) return places[i];
    }
    return places[0];
}

static marbler_status locate(Path *path, const char *name, const ModelFile *model,
                             marbler_error *error) {
    const marbler_scene *scene = model->user;
    Path slashed = path_in("", name);
    for (char *at = slashed.chars; (at = strchr(at, '\\'));) *at = '/';
    const char *offered = offered_path(scene, slashed.chars);
    if (scene->is_sealed && !offered)
        return BAD_INPUT(error, "it names '%.200s', which was not sent with the scene", name);
    *path = scene->is_sealed ? path_in("", offered) : find_beside(model->path, slashed.chars);
    return MARBLER_OK;
}

ModelFile scene_model(const marbler_scene *scene, const char *path) {
    const char *name = offered_name(scene, path);
    return (ModelFile){path, name ? name : path, locate, .user = scene};
}

void visit_files_of_model(const marbler_scene *scene, const char *path, VisitPath *each,
                          void *user) {
    const ModelFile model = scene_model(scene, path);
    if (HAS_MODELS) model_visit_named_files(&model, each, user);
}
