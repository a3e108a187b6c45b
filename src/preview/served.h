/* The served scene, kept up with its file, and the uploads. Any thread may call these. */
#pragma once

#include "preview/query.h"

#include <jansson.h>
#include <pthread.h>

typedef struct {
    const SceneSpec *spec;
    Allowance allowance;  /* for reading a request's tables and sounds; set it before any request */
    pthread_mutex_t lock; /* guards the rest */
    marbler_scene *scene; /* the last that loaded */
    marbler_scene *tried; /* the same, or a later one that did not */
    uint64_t scene_stamp, inputs_stamp; /* of the files, when they were last tried */
    long revision;
    marbler_error mistake; /* in the file as it stands, or empty */
    bool is_unread; /* the scene did not parse, so its parents are unknown and each request tries
                       again */
    Uploads uploads;
} Served;

/* Free it even after a failure. */
marbler_status served_create(Served *served, const SceneSpec *spec, marbler_error *error);
void served_free(Served *served);

/* A scene that a query asks for. It starts as {0}. */
typedef struct {
    marbler_scene *scene;
    uint64_t tag;  /* a hash of all that its pictures depend on, for ETags */
    bool is_fixed; /* it names no file, so the query always means the same */
    unsigned held; /* a bit for each upload that it keeps from being dropped */
} Asked;

/* Makes the scene that a query asks for, and refuses it if its files cost too much to read. Give it
 * back even after a failure. */
marbler_status served_ask(Served *served, Query *query, Asked *asked, marbler_error *error);

/* The same for a scene that leaves the server, and so must itself say which frame was asked for:
 * the query's `frame` becomes its animation.still. */
marbler_status served_ask_at_frame(Served *served, Query *query, Asked *asked,
                                   marbler_error *error);
void served_give_back(Served *served, Asked *asked);

/* How often the files have changed, and what is wrong with them now. */
json_t *served_revision(Served *served);

/* Takes the file over, and gives it the id by which queries name it. */
marbler_status served_add_upload(Served *served, int file, uint64_t *id, marbler_error *error);
