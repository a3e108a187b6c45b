/* From HTTP requests to answers. */
#pragma once

#include "preview/clients.h"
#include "preview/preview.h"
#include "preview/served.h"
#include "preview/workers.h"

#include <microhttpd.h>
#include <stdatomic.h>

typedef struct MHD_Connection Connection;

typedef struct {
    const Listener *listener;
    Served served;
    Workers workers;
    Clients clients;     /* empty unless the server is public */
    atomic_int arriving; /* uploads */
    atomic_bool is_exporting;
    Progress progress;
} Server;

typedef struct Route Route;

typedef struct {
    const Listener *listener;
    const char *path; /* NULL until all the headers have come */
    bool is_one_name; /* see is_one_name() */
    const Route *route;
    Query query;
    bool is_upload;
    int upload; /* a file, or -1 */
    marbler_status status;
    marbler_error error;
} Request;

typedef enum MHD_Result Answer(Server *server, Connection *connection, Request *request);
Answer answer_picture, answer_yaml, answer_state, answer_revision, answer_catalogue, answer_upload,
    answer_command, answer_archive, answer_export, answer_progress, answer_soundtrack,
    answer_entries, answer_entry, answer_public_picture;

/* Checks a picture against a budget, and chooses its frame and its lane. */
marbler_status plan_job(RenderJob *job, const Query *query, const marbler_scene *scene,
                        Budget budget, marbler_error *error);

/* Renders and sends a picture, or answers a request whose conditions make that needless. After a
 * failure it has sent nothing. */
marbler_status send_picture(enum MHD_Result *result, Server *server, Connection *connection,
                            RenderJob *job, const Asked *asked, marbler_error *error);

/* libmicrohttpd's callbacks. The first gets the target before it is decoded, and makes the Request.
 */
void *on_target(void *context, const char *target, Connection *connection);
enum MHD_Result on_request(void *context, Connection *connection, const char *target,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **state);
void on_request_end(void *context, Connection *connection, void **state,
                    enum MHD_RequestTerminationCode reason);
