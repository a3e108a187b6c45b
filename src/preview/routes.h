/* From HTTP requests to answers. */
#pragma once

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
    atomic_int arriving; /* uploads */
    atomic_bool is_exporting;
    Progress progress;
} Server;

typedef struct Route Route;

typedef struct {
    const char *path;
    const Route *route;
    Query query;
    bool is_upload;
    int upload; /* a file, or -1 */
    marbler_status status;
    marbler_error error;
} Request;

typedef enum MHD_Result Answer(Server *server, Connection *connection, Request *request);
Answer answer_picture, answer_yaml, answer_state, answer_revision, answer_catalogue, answer_upload,
    answer_command, answer_archive, answer_export, answer_progress;

/* libmicrohttpd's callbacks. */
enum MHD_Result on_request(void *context, Connection *connection, const char *target,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **state);
void on_request_end(void *context, Connection *connection, void **state,
                    enum MHD_RequestTerminationCode reason);
