/* What a saved frame says about itself. It is YAML:
 *
 *     # Frame 17                     or "Sheet"
 *     # Marbler 1.2.3
 *     # Revision 0123456789ab        marbler_revision(); frames of 1.1.0 have none
 *     # Inputs 0123456789abcdef      a checksum of the scene's files, or "unknown"
 *     # Keys 0123456789abcdef        one of the scene, with those files' paths left out
 *     # Coded 85 256000              the options "lossy" and "max_bytes", if it is lossy by either
 *     version: 1
 *     ...
 *
 * Its body is all but the first line, and is the same for all frames of a run. */
#pragma once

#include "scene/model/input_files.h"
#include "scene/options.h"

/* Paths in it lead from the folder of `output`, if they can without passing the root. */
marbler_status metadata_body_create(char **body, const marbler_scene *resolved, InputDigest inputs,
                                    const marbler_options *options, const char *output,
                                    marbler_error *error);

/* Whether two bodies are of one version and revision, one scene, and files with the same contents.
 */
bool metadata_bodies_agree(const char *a, const char *b);

/* The YAML that "Keys" stands for. */
marbler_status metadata_keys(char **yaml, const marbler_scene *resolved, marbler_error *error);

enum { WHOLE_SHEET = -1 };

/* To free(), or NULL if memory runs out. */
char *metadata_for_frame(const char *body, int frame);

typedef struct {
    char *text; /* to free(), even after a failure */
    int frame;
    const char *body;
    InputDigest inputs;
} Metadata;

/* It fails unless the file is whole. */
marbler_status metadata_read(Metadata *metadata, const char *path, marbler_error *error);

/* Applies the scene of the metadata that was read from `path`. Its paths then lead from the working
 * folder. */
marbler_status metadata_apply(const Metadata *metadata, const char *path, marbler_scene *scene,
                              marbler_error *error);

typedef enum { INPUTS_AGREE, INPUTS_MISSING, INPUTS_CHANGED } InputState;

/* Compares the scene's files with those that the metadata's frame was made from. */
InputState metadata_check_inputs(const Metadata *metadata, const marbler_scene *scene);
