/* What a saved frame says about itself. It is YAML:
 *
 *     # Frame 17
 *     # Marbler 1.2.3
 *     # Inputs 0123456789abcdef      a checksum of the scene's files, or "unknown"
 *     version: 1
 *     ...
 *
 * Its body is all but the first line, and is the same for all frames of a run. */
#pragma once

#include "scene/scene.h"

/* Paths in it lead from the folder of `output`. */
marbler_status note_body_create(char **body, const marbler_scene *resolved, const char *output,
                                marbler_error *error);

/* To free(), or NULL if memory runs out. */
char *note_for_frame(const char *body, int frame);

typedef struct {
    char *text; /* to free(), even after a failure */
    int frame;
    const char *body;
    bool knows_inputs;
    uint64_t inputs;
} Note;

/* It fails unless the file is whole. */
marbler_status note_read(Note *note, const char *path, marbler_error *error);

/* Applies the scene of the note that was read from `path`. Its paths then lead from the working
 * folder. */
marbler_status note_apply(const Note *note, const char *path, marbler_scene *scene,
                          marbler_error *error);

/* Whether the scene's files are certainly not those that the note's frame was made from. */
bool note_inputs_differ(const Note *note, const marbler_scene *scene);
