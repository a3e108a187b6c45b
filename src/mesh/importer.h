/* Runs Assimp on a model, which reads files only through us. */
#pragma once

#include "mesh/model_file.h"
#include "mesh/survey.h"

struct aiScene;

/* Gives a scene of triangles in one space. Release it with aiReleaseImport(), even after a failure.
 */
marbler_status import_model(const struct aiScene **scene, const ModelFile *model, FileBytes bytes,
                            ModelFormat format, marbler_error *error);
