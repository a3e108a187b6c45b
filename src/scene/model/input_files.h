/* The images and tables that a scene names. */
#pragma once

#include "scene/model/scene.h"

enum { MAX_INPUT_FILES = 4096 };

/* The paths are borrowed from the scene. A scene that names MAX_INPUT_FILES or more is refused. */
typedef struct {
    const char *paths[MAX_INPUT_FILES];
    int count;
} InputFiles;

InputFiles input_files_of(const marbler_scene *scene);

/* Refuses an image that is not there and has no ending, as a misspelt keyword. */
marbler_status input_check_name(const marbler_scene *scene, const Param *param,
                                marbler_error *error);

typedef struct {
    uint64_t contents;
    bool is_known; /* false if a file could not be read */
} InputDigest;

InputDigest input_digest_of(const marbler_scene *scene);
