/* What a URL's query asks for. */
#pragma once

#include "client/scene_spec.h"
#include "preview/uploads.h"

enum { MAX_FILE_NAME = 256 };

/* An upload, under a name that no other has. */
typedef struct {
    const char *path;
    char value[MAX_FILE_NAME]; /* the name after "./", so that it cannot be taken for a keyword */
} NamedFile;

/* It starts as {0}, and borrows its texts. */
typedef struct {
    SceneSpec spec;   /* its name is that of a built-in scene, or NULL for the served one */
    const char *yaml; /* applied after that scene and before the settings; or NULL */
    const char *sent[MAX_UPLOADS]; /* uploads that the YAML or the settings may name */
    int sent_count;
    NamedFile files[MAX_UPLOADS];
    int file_count;
    int frame, lossy;
    int item;               /* "item": the marble that the page is editing, or an archive's entry */
    const char *each;       /* keys that the page wants of every marble, between commas */
    const char *ending;     /* of the route, with its dot */
    const char *frame_text; /* the frame as it was given, or NULL if it was not */
    bool has_lossy, has_item;
    bool is_hurried; /* a slider is moving */
    bool is_data;    /* an upload that need not be an image */
} Query;

/* Expands "size", "quality" and "pass" to the film's keys, and leaves any other name as it is. */
const char *whole_key(const char *name);

/* Refuses a name that is not a scene key. */
marbler_status query_check_key(const char *key, marbler_error *error);

marbler_status query_add(Query *query, const char *key, const char *value, marbler_error *error);

/* The upload that a value such as "./logo.png" names, or NULL. */
const NamedFile *query_file_called(const Query *query, const char *value);

/* Seals the scene and applies the query, which can then name no file but uploads and those that are
 * on offer already. */
marbler_status query_apply(Query *query, marbler_scene *scene, Uploads *uploads, unsigned *held,
                           marbler_error *error);
