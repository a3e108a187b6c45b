/* A scene's 3D models, and the files that those name. */
#pragma once

#include "mesh/model_file.h"
#include "scene/model/scene.h"

/* The model at a path, as this scene may read it. It borrows both. */
ModelFile scene_model(const marbler_scene *scene, const char *path);

/* Calls `each` for every file that the model at a path names. */
void visit_files_of_model(const marbler_scene *scene, const char *path, VisitPath *each,
                          void *user);
