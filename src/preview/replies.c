/* Sends HTTP responses through libmicrohttpd, with the headers for caching and safety. */
#include "preview/replies.h"

#include "preview/clients.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char *type_of(const char *name) {
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css"},
                                           {".js", "text/javascript"},
                                           {".json", "application/json"},
                                           {".yaml", "application/yaml"},
                                           {".png", "image/png"},
                                           {".webp", "image/webp"},
                                           {".gif", "image/gif"},
                                           {".mp4", "video/mp4"},
                                           {".webm", "video/webm"},
                                           {".zip", "application/zip"},
                                           {".bin", "application/octet-stream"},
                                           {".jpg", "image/jpeg"}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof TYPES / sizeof *TYPES; i++) {
        if (strcmp(extension, TYPES[i][0]) == 0) return TYPES[i][1];
    }
    return "text/plain; charset=utf-8";
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is libmicrohttpd's
static ssize_t read_nothing(void *context, uint64_t position, char *buffer, size_t room) {
    (void)context, (void)position, (void)buffer, (void)room;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/* A 304 may state no length but that of the picture, which has not been rendered (RFC 9110, 8.6).
 * libmicrohttpd leaves the length out only if it is unknown, and must then be kept from chunking.
 */
static struct MHD_Response *response_without_length(void) {
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1, read_nothing, NULL, NULL);
    if (response) MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

static struct MHD_Response *response_for(const Reply *reply) {
    if (reply->code == MHD_HTTP_NOT_MODIFIED) return response_without_length();
    union {
        const char *given;
        void *taken; /* it only copies */
    } body = {reply->body};
    if (!reply->file)
        return MHD_create_response_from_buffer(reply->size, body.taken, MHD_RESPMEM_MUST_COPY);
    const int own = fcntl(fileno(reply->file), F_DUPFD_CLOEXEC, 0);
    return own < 0 ? NULL : MHD_create_response_from_fd((size_t)lseek(own, 0, SEEK_END), own);
}

enum MHD_Result send_reply(struct MHD_Connection *connection, const Reply *reply) {
    const Clients *public = clients_of(connection);
    const char *const headers[][2] = {
        {"Content-Type", reply->code == MHD_HTTP_NOT_MODIFIED ? NULL : type_of(reply->name)},
        {"Cache-Control", reply->caching ? reply->caching : "no-store"},
        {"ETag", reply->tag},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Content-Security-Policy",
         "default-src 'self'; media-src blob:; base-uri 'none'; frame-ancestors 'none'"},
        {"Access-Control-Allow-Origin", public ? "*" : NULL},
        {"Access-Control-Expose-Headers", public ? "ETag, Retry-After" : NULL},
        {"Cross-Origin-Resource-Policy", public ? "cross-origin" : NULL},
        {"Connection", public && public->is_closing ? "close" : NULL},
        {reply->header, reply->value}};
    struct MHD_Response *response = response_for(reply);
    if (!response) return MHD_NO;
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        if (headers[i][0] && headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    client_enter(connection, CLIENT_READING);
    const enum MHD_Result result = MHD_queue_response(connection, reply->code, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result send_refusal(struct MHD_Connection *connection, unsigned code, const char *reason) {
    return send_reply(connection,
                      &(Reply){code, "", reason, strlen(reason),
                               code == MHD_HTTP_SERVICE_UNAVAILABLE ? "Retry-After" : NULL,
                               .value = "1"});
}

enum MHD_Result send_failure(struct MHD_Connection *connection, marbler_status status,
                             const marbler_error *error) {
    const unsigned code = status == MARBLER_BAD_INPUT   ? MHD_HTTP_BAD_REQUEST
                          : status == MARBLER_CANCELLED ? MHD_HTTP_SERVICE_UNAVAILABLE
                                                        : MHD_HTTP_INTERNAL_SERVER_ERROR;
    return send_refusal(connection, code, error->message);
}

int socket_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
