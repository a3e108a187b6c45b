/* What a URL's query asks for. Nothing that gets through here can name a file. */
#pragma once

#include "client/scene_spec.h"
#include "preview/uploads.h"

/* It starts as {0}, and borrows its texts. */
typedef struct {
    SceneSpec spec; /* its name is that of a built-in scene, or NULL for the served one */
    int frame;
    int lossy;
    const char *ending; /* of the route, with its dot */
    bool has_frame, has_lossy;
    bool is_hurried; /* a slider is moving */
} Query;

marbler_status query_add(Query *query, const char *key, const char *value, marbler_error *error);

/* Puts each upload's path in place of its value or, without `uploads`, its name, for people. */
marbler_status query_resolve(Query *query, Uploads *uploads, unsigned *held, marbler_error *error);

/* Refuses a scene that is too much work for one request, at any of its keyframes. */
marbler_status check_limits(const marbler_scene *scene, marbler_error *error);
