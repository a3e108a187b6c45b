/* Reads scenes from YAML, which includes JSON, and writes them back. */
#pragma once

#include "scene/model/scene.h"

typedef struct SceneSource {
    const char *text;
    size_t length;
    const char *key;    /* the key whose value the text is; empty for a whole scene */
    const char *folder; /* of relative paths: empty, or ending in a slash */
    bool is_built_in;
    bool is_file;                    /* only then may reading it look at the disk */
    const char *path;                /* or a built-in scene's name; NULL for text in memory */
    const struct SceneSource *namer; /* the scene that named this one, if any */
} SceneSource;

enum { MAX_SCENE_BYTES = 1 << 20 };

/* Reads a scene's file, or the built-in scene that is meant. Free the text even after a failure. */
marbler_status scene_read_file(const char *path, char **text, size_t *length, marbler_error *error);

/* Applies the text of a whole scene, and fills in the source's `key`, `folder` and `is_file`
 * itself. An error names the file and the line. */
marbler_status scene_apply_source(marbler_scene *scene, SceneSource source, marbler_error *error);

/* Applies the built-in scene or the file that `namer` calls `name`. */
marbler_status scene_extend(marbler_scene *scene, const char *name, const SceneSource *namer,
                            marbler_error *error);

typedef struct {
    double start, end; /* in seconds */
    Ease ease;
} Transition;

/* Gives keyframes to every key that has another value in the scene called `name`. */
marbler_status scene_ease_to(marbler_scene *scene, const char *name, Transition transition,
                             const SceneSource *namer, marbler_error *error);

/* Records another file that the scene was read from, so that it is watched and never
 * overwritten. */
marbler_status scene_note_parent(marbler_scene *scene, const char *path, marbler_error *error);

/* Applies a whole scene or one key's value. A failure may leave the scene half changed, and
 * `line` says where it was. */
marbler_status scene_apply_yaml(marbler_scene *scene, const SceneSource *source, size_t *line,
                                marbler_error *error);

typedef struct {
    bool only_changes;
    /* Rewrites each file's path as seen from `folder`. NULL leaves paths as they are. */
    Path (*respell)(const char *folder, const char *path);
    const char *folder;
} Wording;

marbler_status scene_write(const marbler_scene *scene, const Wording *wording, char **yaml,
                           marbler_error *error);
