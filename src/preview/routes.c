#include "preview/routes.h"

#include "base/error.h"
#include "preview/guard.h"
#include "preview/page.h"
#include "preview/replies.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define COOKIE "marbler_token"

#define UPLOAD "/upload.json"
#define EXPORT "/export."

static const struct {
    const char *path;
    Answer *answer;
} ROUTES[] = {{"/render.png", answer_picture},       {"/render.jpg", answer_picture},
              {"/render.webp", answer_picture},      {"/scene.yaml", answer_yaml},
              {"/state.json", answer_state},         {"/revision.json", answer_revision},
              {"/catalogue.json", answer_catalogue}, {UPLOAD, answer_upload},
              {"/command.txt", answer_command},      {"/scene.zip", answer_archive},
              {EXPORT "png", answer_export},         {EXPORT "mp4", answer_export},
              {EXPORT "webm", answer_export},        {EXPORT "gif", answer_export},
              {EXPORT "zip", answer_export},         {"/progress.json", answer_progress}};

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool has_token(const Listener *listener, Connection *connection) {
    const char *bearer = header(connection, "Authorization");
    return listener_takes_token(
               listener, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token")) ||
           listener_takes_token(listener,
                                MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, COOKIE)) ||
           (bearer && strncmp(bearer, "Bearer ", strlen("Bearer ")) == 0 &&
            listener_takes_token(listener, bearer + strlen("Bearer ")));
}

/* An upload is judged by its headers, before any of it is read. */
static enum MHD_Result start_upload(Server *server, Connection *connection, Request *request) {
    const char *length = header(connection, "Content-Length");
    if (!length || header(connection, "Transfer-Encoding"))
        return send_refusal(connection, MHD_HTTP_LENGTH_REQUIRED,
                            "an upload needs a Content-Length");
    if (strtoull(length, NULL, 10) > MAX_UPLOAD_BYTES)
        return send_refusal(connection, MHD_HTTP_CONTENT_TOO_LARGE, "an upload is at most 64 MiB");
    request->is_upload = true;
    if (++server->arriving <= MAX_ARRIVING) request->upload = memfd_create("upload", MFD_CLOEXEC);
    return request->upload >= 0
               ? MHD_YES
               : send_refusal(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "too many uploads at once");
}

static enum MHD_Result admit(Server *server, Connection *connection, const char *path,
                             const char *method, Request *request) {
    /* It tells nothing, and a load balancer has neither the token nor the host's name. */
    if (strcmp(path, "/health") == 0)
        return send_reply(connection, &(Reply){MHD_HTTP_OK, "", "ok\n", .size = strlen("ok\n")});
    const char *host = header(connection, "Host");
    if (!listener_knows_host(server->listener, host))
        return send_refusal(connection, MHD_HTTP_FORBIDDEN, "unknown Host; see --allow-host");
    if (!origin_is_own(header(connection, "Origin"), host))
        return send_refusal(connection, MHD_HTTP_FORBIDDEN, "foreign Origin");
    if (server->listener->token && !has_token(server->listener, connection))
        return send_refusal(connection, MHD_HTTP_FORBIDDEN,
                            "this server needs its token, as ?token=");
    const bool is_upload = strcmp(path, UPLOAD) == 0;
    if (is_upload || strncmp(path, EXPORT, strlen(EXPORT)) == 0
            ? strcmp(method, "POST") != 0
            : strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return send_refusal(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "wrong method");
    return is_upload ? start_upload(server, connection, request) : MHD_YES;
}

static enum MHD_Result add_argument(void *context, enum MHD_ValueKind kind, const char *key,
                                    size_t key_size, const char *value, size_t value_size) {
    (void)kind;
    Request *request = context;
    if (key_size == 0 && !value) return MHD_YES; /* a stray & */
    if (strlen(key) != key_size || (value && strlen(value) != value_size)) {
        request->status = BAD_INPUT(&request->error, "the query has a NUL character");
    } else {
        request->status = query_add(&request->query, key, value ? value : "", &request->error);
    }
    return request->status == MARBLER_OK ? MHD_YES : MHD_NO;
}

/* The cookie lets the page's own requests in, once its address has had the token. */
static enum MHD_Result send_page_file(const Server *server, Connection *connection,
                                      const char *path) {
    char name[64], cookie[512] = "";
    if (server->listener->token)
        snprintf(cookie, sizeof cookie, COOKIE "=%s; HttpOnly; SameSite=Strict",
                 server->listener->token);
    for (const PageFile *file = PAGE_FILES; file->name; file++) {
        snprintf(name, sizeof name, "/%s.%s", file->name, file->extension);
        if (strcmp(name, strcmp(path, "/") == 0 ? "/index.html" : path) == 0)
            return send_reply(connection, &(Reply){MHD_HTTP_OK, name, file->bytes, file->size,
                                                   *cookie ? "Set-Cookie" : NULL, .value = cookie});
    }
    return send_refusal(connection, MHD_HTTP_NOT_FOUND, "no such page");
}

/* This is called for the headers, for each piece of a body, and once more. An answer to the first
 * call closes the connection, which suits only a refusal. */
enum MHD_Result on_request(void *context, Connection *connection, const char *path,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **state) {
    (void)version;
    Request *request = *state;
    if (!request) {
        *state = request = calloc(1, sizeof *request);
        if (!request) return MHD_NO;
        request->upload = -1;
        return admit(context, connection, path, method, request);
    }
    if (*size > 0) {
        const bool was_kept =
            request->upload >= 0 && write(request->upload, data, *size) == (ssize_t)*size;
        *size = 0;
        return was_kept ? MHD_YES : MHD_NO;
    }
    for (size_t i = 0; i < sizeof ROUTES / sizeof *ROUTES; i++) {
        if (strcmp(path, ROUTES[i].path) != 0) continue;
        request->query.ending = strrchr(ROUTES[i].path, '.');
        MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_argument, request);
        return request->status == MARBLER_OK
                   ? ROUTES[i].answer(context, connection, request)
                   : send_refusal(connection, MHD_HTTP_BAD_REQUEST, request->error.message);
    }
    return send_page_file(context, connection, path);
}

void on_request_end(void *context, Connection *connection, void **state,
                    enum MHD_RequestTerminationCode reason) {
    (void)connection, (void)reason;
    Request *request = *state;
    if (!request) return;
    if (request->is_upload) ((Server *)context)->arriving--;
    if (request->upload >= 0) close(request->upload);
    free(request);
    *state = NULL;
}
