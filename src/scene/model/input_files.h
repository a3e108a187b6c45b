/* The images and tables that a scene names. */
#pragma once

#include "scene/model/scene.h"

enum { MAX_INPUT_FILES = 4096 };

/* The paths are borrowed from the scene. A scene that names MAX_INPUT_FILES or more is refused. */
typedef struct {
    const char *paths[MAX_INPUT_FILES];
    bool is_model[MAX_INPUT_FILES]; /* then it may name further files: see models.h */
    int count;
} InputFiles;

InputFiles input_files_of(const marbler_scene *scene);

/* Refuses an image that is not there and has no ending, as a misspelt keyword. */
marbler_status input_check_name(const marbler_scene *scene, const Param *param,
                                marbler_error *error);

/* Mixes a file's stamp into the uint64_t at `stamp`. */
void add_file_stamp(const char *path, void *stamp);

typedef struct {
    uint64_t contents;
    bool is_known; /* false if a file could not be read */
} InputDigest;

InputDigest input_digest_of(const marbler_scene *scene);
