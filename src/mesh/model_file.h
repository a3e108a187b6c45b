/* Models in files: glTF, OBJ, STL and PLY. A model may *name* other files, which hold its
 * materials, its buffers or its textures.
 *
 * Only a build with HAS_MODELS has these functions. */
#pragma once

#include "base/path.h"
#include "mesh/mesh.h"

typedef struct ModelFile {
    const char *path;
    const char *name; /* what the user calls it, whose ending gives its format */

    /* Finds the path of a file that the model names, or refuses it. No other file is opened. */
    marbler_status (*locate)(Path *path, const char *name, const struct ModelFile *model,
                             marbler_error *error);
    const void *user;

    bool is_shape_only; /* then its materials and textures need not be there */
} ModelFile;

/* Errors name the file at fault. Free the mesh even after a failure. */
marbler_status model_read(Mesh *mesh, const ModelFile *model, marbler_error *error);

/* Calls `each` with the path of every file that the model names and that exists. This
 * reads no geometry, and so is far quicker than model_read(). */
typedef void VisitPath(const char *path, void *user);
void model_visit_named_files(const ModelFile *model, VisitPath *each, void *user);
