/* Starts the workers and libmicrohttpd, and stops them on a signal. */
#include "preview/preview.h"

#include "base/error.h"
#include "preview/access.h"
#include "preview/routes.h"

#include <signal.h>

enum { IDLE_SECONDS = 60, REQUEST_BYTES = 256 << 10 };

static void announce(const Listener *listener, struct MHD_Daemon *daemon) {
    const int port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    const bool is_six = strchr(listener->address, ':');
    printf("Serving on http://%s%s%s:%d/%s\n", is_six ? "[" : "", listener->address,
           is_six ? "]" : "", port, listener->token ? "?token=TOKEN" : "");
    fflush(stdout);
}

static marbler_status serve_until_stopped(Server *server, struct sockaddr_storage *address,
                                          const sigset_t *stops, marbler_error *error) {
    const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                           (address->ss_family == AF_INET6 ? MHD_USE_IPv6 : 0);
    /* clang-format off */
    struct MHD_Daemon *daemon = MHD_start_daemon(
        flags, (uint16_t)server->listener->port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, address,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)REQUEST_BYTES,
        MHD_OPTION_LISTEN_BACKLOG_SIZE, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_END);
    /* clang-format on */
    marbler_status status = MARBLER_OK;
    if (daemon) {
        announce(server->listener, daemon);
        sigwait(stops, &(int){0});
    } else {
        status = WRITE_FAILED(error, "cannot listen on port %d of %s: %s", server->listener->port,
                              server->listener->address, strerror(errno));
    }
    workers_stop(&server->workers);
    if (daemon) MHD_stop_daemon(daemon);
    return status;
}

marbler_status preview_serve(const Listener *listener, const SceneSpec *spec, Allowance allowance,
                             marbler_options *options, marbler_error *error) {
    struct sockaddr_storage address;
    TRY(listener_check(listener, &address, error));
    /* Every thread inherits the mask, so these reach only sigwait(). */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    Server server = {.listener = listener};
    marbler_status status = served_create(&server.served, spec, error);
    if (status == MARBLER_OK) {
        status = workers_start(&server.workers, allowance, options, error);
        server.served.allowance = server.workers.allowance;
        if (status != MARBLER_OK) workers_stop(&server.workers);
    }
    if (status == MARBLER_OK) status = serve_until_stopped(&server, &address, &stops, error);
    served_free(&server.served);
    return status;
}
