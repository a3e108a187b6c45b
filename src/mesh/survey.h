/* A first look at a model's bytes, before Assimp reads them. It finds what Assimp does not say: the
 * files that the model names, and whether the model has been cut short. */
#pragma once

#include "base/file_bytes.h"
#include "mesh/model_file.h"

typedef enum {
    FORMAT_GLTF,
    FORMAT_GLB,
    FORMAT_OBJ,
    FORMAT_STL,
    FORMAT_PLY,
    MODEL_FORMATS
} ModelFormat;

/* In the order of ModelFormat. */
extern const char *const MODEL_ENDINGS[MODEL_FORMATS];

enum { MOST_MODEL_MIB = 1024 };

/* By the name's ending, in any letter case. */
marbler_status find_model_format(ModelFormat *format, const char *name, marbler_error *error);

/* Refuses a model that is cut short, or that says it has too many triangles. */
marbler_status check_model_is_whole(FileBytes file, ModelFormat format, marbler_error *error);

/* Respells an OBJ file's vertices where Assimp would misread them. If only some have colours, the
 * others get one whose channels are -1. */
marbler_status mend_obj_vertices(FileBytes *file, marbler_error *error);

/* Hears of a file that is named. `is_library` is for OBJ's MTL files, which name files in turn. */
typedef void VisitName(const char *name, bool is_library, void *user);

void visit_names_in_model(FileBytes file, ModelFormat format, VisitName *each, void *user);
void visit_names_in_library(FileBytes file, VisitName *each, void *user);

/* Finds a file by the name that Assimp has for it. */
marbler_status locate_named_file(Path *path, const char *name, const ModelFile *model,
                                 ModelFormat format, marbler_error *error);
