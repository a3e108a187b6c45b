/* Takes each HTTP request from libmicrohttpd, checks who asks and with what method, and passes it
 * to its route's answer. */
#include "preview/routes.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "preview/access.h"
#include "preview/page.h"
#include "preview/replies.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define COOKIE "marbler_token"

/* As the Allow header lists them. */
#define READ "GET, HEAD"
#define POST "POST"

static Answer answer_health, answer_page_file;

struct Route {
    const char *path, *methods;
    Answer *answer;
};

static const Route ROUTES[] = {{"/render.png", READ, answer_picture},
                               {"/render.jpg", READ, answer_picture},
                               {"/render.webp", READ, answer_picture},
                               {"/scene.yaml", READ, answer_yaml},
                               {"/state.json", READ, answer_state},
                               {"/revision.json", READ, answer_revision},
                               {"/catalogue.json", READ, answer_catalogue},
                               {"/upload.json", POST, answer_upload},
                               {"/command.txt", READ, answer_command},
                               {"/scene.zip", READ, answer_archive},
                               {"/export.png", POST, answer_export},
                               {"/export.mp4", POST, answer_export},
                               {"/export.webm", POST, answer_export},
                               {"/export.gif", POST, answer_export},
                               {"/export.zip", POST, answer_export},
                               {"/progress.json", READ, answer_progress},
                               {"/soundtrack.bin", READ, answer_soundtrack},
                               {"/entries.json", READ, answer_entries},
                               {"/entry.bin", READ, answer_entry}};

/* These two take no query, and ignore any that they are given. */
static const Route HEALTH = {"/health", READ, answer_health}, PAGE = {NULL, READ, answer_page_file};

static const Route PUBLIC_PICTURE = {NULL, READ, answer_public_picture};

static const PageFile *page_file_at(const char *path) {
    for (const PageFile *file = PAGE_FILES; file->name; file++) {
        char name[64];
        snprintf(name, sizeof name, "/%s.%s", file->name, file->extension);
        if (strcmp(name, path) == 0) return file;
    }
    return NULL;
}

/* NULL if nothing is served there. */
static const Route *route_to(const Request *request) {
    const char *path = request->path;
    if (strcmp(path, HEALTH.path) == 0) return &HEALTH;
    if (request->listener->is_public)
        return request->is_one_name && picture_ending(path) ? &PUBLIC_PICTURE : NULL;
    for (size_t i = 0; i < LENGTH_OF(ROUTES); i++) {
        if (strcmp(path, ROUTES[i].path) == 0) return &ROUTES[i];
    }
    return page_file_at(path) ? &PAGE : NULL;
}

/* Whether a list such as "GET, HEAD" has the method. */
static bool is_among(const char *method, const char *list) {
    for (size_t length = 0; *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ",");
        if (strlen(method) == length && strncmp(method, list, length) == 0) return true;
    }
    return false;
}

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* The scheme's name may be in any letter case, and several spaces may follow it. */
static bool has_token(const Listener *listener, Connection *connection) {
    const char *credentials = header(connection, "Authorization"),
               *bearer = credentials ? text_after(credentials, "Bearer ") : NULL;
    return listener_takes_token(
               listener, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token")) ||
           listener_takes_token(listener,
                                MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, COOKIE)) ||
           (bearer && listener_takes_token(listener, text_skip_spaces(bearer)));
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

/* Why the client may not ask, or NULL if it may. */
static const char *reason_to_forbid(const Listener *listener, Connection *connection) {
    if (listener->is_public) return NULL;
    const char *host = header(connection, "Host");
    if (!listener_knows_host(listener, host)) return "unknown Host; see --allow-host";
    if (!origin_is_own(header(connection, "Origin"), host)) return "foreign Origin";
    if (listener->token && !has_token(listener, connection))
        return "this server needs its token, as ?token=";
    return NULL;
}

static enum MHD_Result refuse_method(Connection *connection, const char *method,
                                     const Route *route) {
    static const char REASON[] = "wrong method";
    if (!is_among(method, "GET, HEAD, POST, PUT, DELETE, CONNECT, OPTIONS, TRACE, PATCH"))
        return send_refusal(connection, MHD_HTTP_NOT_IMPLEMENTED, "unknown method");
    return send_reply(connection, &(Reply){MHD_HTTP_METHOD_NOT_ALLOWED, "", REASON, strlen(REASON),
                                           "Allow", .value = route->methods});
}

/* A target may be a whole URL, as a proxy sends it (RFC 9112, 3.2.2). */
static const char *path_of_target(const char *target) {
    const char *authority = text_after(target, "http://"),
               *path = authority ? strchrnul(authority, '/') : target;
    return !*path || strcmp(path, "/") == 0 ? "/index.html" : path;
}

static enum MHD_Result admit(Server *server, Connection *connection, const char *method,
                             const char *version, Request *request) {
    const Route *route = request->route = route_to(request);
    /* /health tells nothing, and a load balancer has neither the token nor the host's name. */
    if (route != &HEALTH) {
        if (!header(connection, "Host") && strcmp(version, MHD_HTTP_VERSION_1_0) != 0)
            return send_refusal(connection, MHD_HTTP_BAD_REQUEST, "a request needs a Host");
        const char *reason = reason_to_forbid(server->listener, connection);
        if (reason) return send_refusal(connection, MHD_HTTP_FORBIDDEN, reason);
    }
    if (!route)
        return send_refusal(connection, MHD_HTTP_NOT_FOUND,
                            server->listener->is_public
                                ? "no such page; ask for /SEED.png, /SEED.webp or /SEED.jpg"
                                : "no such page");
    if (!is_among(method, route->methods)) return refuse_method(connection, method, route);
    return route->answer == answer_upload ? start_upload(server, connection, request) : MHD_YES;
}

static enum MHD_Result add_argument(void *context, enum MHD_ValueKind kind, const char *key,
                                    size_t key_size, const char *value, size_t value_size) {
    (void)kind;
    Request *request = context;
    if (key_size == 0 && !value) return MHD_YES; /* a stray & */
    const Listener *listener = request->listener;
    if (listener->is_public && !is_allowed(&listener->allowed, key)) return MHD_YES;
    if (strlen(key) != key_size || (value && strlen(value) != value_size)) {
        request->status = BAD_INPUT(&request->error, "the query has a NUL character");
    } else {
        request->status = query_add(&request->query, key, value ? value : "", &request->error);
    }
    return request->status == MARBLER_OK ? MHD_YES : MHD_NO;
}

static enum MHD_Result answer_health(Server *server, Connection *connection, Request *request) {
    (void)server, (void)request;
    return send_reply(connection, &(Reply){MHD_HTTP_OK, "", "ok\n", .size = strlen("ok\n")});
}

/* The cookie lets the page's own requests in, once the page's address has carried the token. */
static enum MHD_Result answer_page_file(Server *server, Connection *connection, Request *request) {
    const PageFile *file = page_file_at(request->path);
    char cookie[512] = "";
    if (server->listener->token)
        snprintf(cookie, sizeof cookie, COOKIE "=%s; HttpOnly; SameSite=Strict",
                 server->listener->token);
    return send_reply(connection, &(Reply){MHD_HTTP_OK, request->path, file->bytes, file->size,
                                           *cookie ? "Set-Cookie" : NULL, .value = cookie});
}

void *on_target(void *context, const char *target, Connection *connection) {
    (void)connection;
    Request *request = calloc(1, sizeof *request);
    if (!request) return NULL;
    request->listener = ((const Server *)context)->listener;
    request->is_one_name = is_one_name(path_of_target(target));
    request->upload = -1;
    return request;
}

/* This is called for the headers, for each piece of a body, and once more. An answer to the first
 * call closes the connection, which suits only a refusal. */
enum MHD_Result on_request(void *context, Connection *connection, const char *target,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **state) {
    Request *request = *state;
    if (!request) return MHD_NO;
    if (!request->path) {
        request->path = path_of_target(target);
        return admit(context, connection, method, version, request);
    }
    if (*size > 0) {
        /* Only an upload has use for a body. Any other is read and dropped. */
        const bool has_failed =
            request->is_upload && write(request->upload, data, *size) != (ssize_t)*size;
        *size = 0;
        return has_failed ? MHD_NO : MHD_YES;
    }
    client_enter(connection, CLIENT_BEING_SERVED);
    const Route *route = request->route;
    if (route != &HEALTH && route != &PAGE) {
        request->query.ending = strrchr(request->path, '.');
        MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_argument, request);
    }
    return request->status == MARBLER_OK
               ? route->answer(context, connection, request)
               : send_refusal(connection, MHD_HTTP_BAD_REQUEST, request->error.message);
}

void on_request_end(void *context, Connection *connection, void **state,
                    enum MHD_RequestTerminationCode reason) {
    (void)reason;
    client_enter(connection, CLIENT_ASKING);
    Request *request = *state;
    if (!request) return;
    if (request->is_upload) ((Server *)context)->arriving--;
    if (request->upload >= 0) close(request->upload);
    free(request);
    *state = NULL;
}
