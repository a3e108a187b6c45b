/* Starts the workers and libmicrohttpd, and stops them on a signal. */
#include "preview/preview.h"

#include "base/error.h"
#include "preview/access.h"
#include "preview/routes.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { IDLE_SECONDS = 60, REQUEST_BYTES = 256 << 10, PUBLIC_REQUEST_BYTES = 32 << 10 };

/* How often a public server looks for slow clients. */
static const struct timespec SWEEP_TIME = {.tv_nsec = 100000000};

static void announce(const Listener *listener, struct MHD_Daemon *daemon) {
    const int port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    const bool is_six = strchr(listener->address, ':');
    printf("Serving on http://%s%s%s:%d/%s\n", is_six ? "[" : "", listener->address,
           is_six ? "]" : "", port, listener->token ? "?token=TOKEN" : "");
    fflush(stdout);
}

/* A process usually starts with room for 1024 files, and may ask for more. */
static void raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

static struct MHD_Daemon *start_daemon(Server *server, struct sockaddr_storage *address) {
    const bool is_public = server->listener->is_public;
    const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                           MHD_USE_ITC | (address->ss_family == AF_INET6 ? MHD_USE_IPv6 : 0);
    /* A public server keeps its own count. The excess is for connections that it has cut off, and
     * whose threads have yet to end. */
    const unsigned connections = is_public ? 2 * MAX_PUBLIC_CONNECTIONS : MAX_CONNECTIONS;
    if (is_public) raise_file_limit();
    /* clang-format off */
    return MHD_start_daemon(
        flags, (uint16_t)server->listener->port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, address,
        MHD_OPTION_URI_LOG_CALLBACK, on_target, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_NOTIFY_CONNECTION, is_public ? on_connection : NULL, &server->clients,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)(is_public ? PUBLIC_REQUEST_BYTES : REQUEST_BYTES),
        MHD_OPTION_LISTEN_BACKLOG_SIZE, connections,
        MHD_OPTION_END);
    /* clang-format on */
}

/* Sweeps out slow clients until a signal comes. Then it takes no more connections, and waits for
 * the requests that are under way, or for a second signal. Returns the socket that it listened on,
 * which may be closed only once the daemon has stopped. */
static int serve_the_public(Clients *clients, struct MHD_Daemon *daemon, const sigset_t *stops) {
    while (sigtimedwait(stops, NULL, &SWEEP_TIME) < 0) clients_sweep(clients);
    clients->is_closing = true;
    const int listening = MHD_quiesce_daemon(daemon);
    shutdown(listening, SHUT_RDWR);
    while (sigtimedwait(stops, NULL, &SWEEP_TIME) < 0 && clients_sweep(clients) > 0) continue;
    return listening;
}

static marbler_status serve_until_stopped(Server *server, struct sockaddr_storage *address,
                                          const sigset_t *stops, marbler_error *error) {
    struct MHD_Daemon *daemon = start_daemon(server, address);
    int listening = -1;
    marbler_status status = MARBLER_OK;
    if (daemon) {
        announce(server->listener, daemon);
        if (server->listener->is_public)
            listening = serve_the_public(&server->clients, daemon, stops);
        else
            sigwait(stops, &(int){0});
    } else {
        status = WRITE_FAILED(error, "cannot listen on port %d of %s: %s", server->listener->port,
                              server->listener->address, strerror(errno));
    }
    workers_stop(&server->workers);
    if (daemon) MHD_stop_daemon(daemon);
    if (listening >= 0) close(listening);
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
    Server server = {.listener = listener, .clients.lock = PTHREAD_MUTEX_INITIALIZER};
    if (listener->is_public) {
        allowance.wait = PUBLIC_WAIT_SECONDS;
        /* A picture's metadata would give away the scene and the paths of its files. */
        TRY(marbler_options_set(options, "metadata", "false", error));
    }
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
