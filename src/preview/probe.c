/* `marbler serve --probe`: a health check for a container, which has no other HTTP client. */
#include "base/error.h"
#include "base/text.h"
#include "preview/access.h"

#include <sys/time.h>
#include <unistd.h>

enum { PROBE_SECONDS = 5 };

static marbler_status ask_health(int link, const struct sockaddr_storage *address,
                                 marbler_error *error) {
    static const char REQUEST[] = "GET /health HTTP/1.0\r\n\r\n";
    const struct timeval patience = {.tv_sec = PROBE_SECONDS};
    char reply[sizeof "HTTP/1.1 200"] = "";
    setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(link, (const struct sockaddr *)address, sizeof *address) != 0 ||
        send(link, REQUEST, strlen(REQUEST), MSG_NOSIGNAL) < 0 ||
        recv(link, reply, sizeof reply - 1, MSG_WAITALL) < 0)
        return WRITE_FAILED(error, "%s", strerror(errno));
    return text_ends_with(reply, " 200") ? MARBLER_OK
                                         : WRITE_FAILED(error, "/health did not answer with 200");
}

marbler_status preview_probe(const Listener *listener, marbler_error *error) {
    struct sockaddr_storage address;
    TRY(listener_address(listener, &address, error));
    const int link = socket(address.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link < 0) return WRITE_FAILED(error, "cannot make a socket: %s", strerror(errno));
    const marbler_status status = ask_health(link, &address, error);
    close(link);
    if (status != MARBLER_OK)
        error_prefix(error, "no healthy server on port %d of %s: ", listener->port,
                     listener->address);
    return status;
}
