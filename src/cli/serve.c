/* `marbler serve`: reads the server's flags and starts it. The server is in src/preview. */
#include "base/hash.h"
#include "commands.h"
#include "job.h"
#include "preview/preview.h"
#include "status.h"

#include <stdlib.h>

static const char HELP[] =
    "usage: marbler serve [SCENE] [OPTIONS]\n\n"
    "Serves a page on which the marble plays live, with a control for every key. Saving the\n"
    "scene's file updates it. /render.png?seed=alice&size=256 is a picture on its own.\n\n"
    "  --public            Serve only /SEED.png, .webp and .jpg, and to anyone\n"
    "  --allow KEY         A key that those requests may set, besides size. Can be repeated\n"
    "  --probe             Start nothing, and exit with 0 if a server is healthy at the port\n"
    "  --port N            Default: 8080. 0 takes any free one\n"
    "  --listen ADDRESS    Default: 127.0.0.1. Beyond loopback, the page needs a token\n"
    "  --token TEXT        16 or more letters, digits, - or _ (default: $MARBLER_TOKEN)\n"
    "  --allow-host NAME   A host name that requests may use, besides "
    "localhost\n"
    "  --max-seconds S     The longest that one picture may take (default: 15)\n"
    "  --max-memory MIB    For rendering pictures (default: 256, and 64 for each "
    "thread)\n\n" CODING_FLAGS_HELP "  --threads, --isa,\n" SCENE_FLAGS_HELP "\n"
    "examples:\n"
    "  marbler serve\n"
    "  marbler serve nebula --port 9000\n"
    "  marbler serve avatar --public --allow volume.depth\n";

enum {
    FLAG_PORT = FLAG_OWN,
    FLAG_LISTEN,
    FLAG_TOKEN,
    FLAG_HOST,
    FLAG_SECONDS,
    FLAG_MEMORY,
    FLAG_PUBLIC,
    FLAG_ALLOW,
    FLAG_PROBE
};

static const Flags FLAGS = {":h", (const struct option[]){SCENE_FLAGS,
                                                          MACHINE_FLAGS,
                                                          CODING_FLAGS,
                                                          VALUE_FLAG("port", FLAG_PORT),
                                                          VALUE_FLAG("listen", FLAG_LISTEN),
                                                          VALUE_FLAG("token", FLAG_TOKEN),
                                                          VALUE_FLAG("allow-host", FLAG_HOST),
                                                          VALUE_FLAG("max-seconds", FLAG_SECONDS),
                                                          VALUE_FLAG("max-memory", FLAG_MEMORY),
                                                          BARE_FLAG("public", FLAG_PUBLIC),
                                                          VALUE_FLAG("allow", FLAG_ALLOW),
                                                          BARE_FLAG("probe", FLAG_PROBE),
                                                          {0}}};

typedef struct {
    Job job;
    Listener listener;
    Allowance allowance;
    bool is_probe;
} Serving;

#define LACKS_SERVE(error)                                                                         \
    BAD_INPUT(                                                                                     \
        error,                                                                                     \
        "this build lacks libmicrohttpd or libzip; install both and build with -Dserve=enabled")

static marbler_status apply_flag(void *context, int flag, const char *name, marbler_error *error) {
    Listener *listener = &((Serving *)context)->listener;
    Allowance *allowance = &((Serving *)context)->allowance;
    switch (flag) {
    case FLAG_CODING:
    case FLAG_NO_METADATA:
        listener->coding =
            hash_mix(listener->coding ^ hash_text(name)) ^ hash_text(optarg ? optarg : "");
        return job_apply_flag(context, flag, name, error);
    case FLAG_PORT: return flag_whole(&listener->port, name, 0, 65535, error);
    case FLAG_LISTEN: listener->address = optarg; return MARBLER_OK;
    case FLAG_TOKEN: listener->token = optarg; return MARBLER_OK;
    case FLAG_HOST: listener->host = optarg; return MARBLER_OK;
    case FLAG_SECONDS: return flag_real(&allowance->seconds, name, 0.01, 86400, error);
    case FLAG_MEMORY: return flag_real(&allowance->mib, name, 16, 1e7, error);
    case FLAG_PUBLIC: listener->is_public = true; return MARBLER_OK;
    case FLAG_ALLOW:
        return HAS_SERVE ? allow_key(&listener->allowed, optarg, error) : LACKS_SERVE(error);
    case FLAG_PROBE: ((Serving *)context)->is_probe = true; return MARBLER_OK;
    default: return job_apply_flag(context, flag, name, error);
    }
}

/* Refuses flags that would seem to guard a server, and do nothing. */
static marbler_status settle_access(Listener *listener, marbler_error *error) {
    if (listener->is_public && (listener->token || listener->host))
        return BAD_INPUT(error, "--public lets anyone in, so it takes no --token or --allow-host");
    if (!listener->is_public && listener->allowed.count > 0)
        return BAD_INPUT(error, "--allow needs --public; the page may set every key");
    if (!listener->is_public && !listener->token) listener->token = getenv("MARBLER_TOKEN");
    return MARBLER_OK;
}

static marbler_status serve(Serving *serving, marbler_error *error) {
    TRY(settle_access(&serving->listener, error));
    if (!HAS_SERVE) return LACKS_SERVE(error);
    return serving->is_probe ? preview_probe(&serving->listener, error)
                             : preview_serve(&serving->listener, &serving->job.spec,
                                             serving->allowance, serving->job.options, error);
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Serving serving = {.listener = {.address = "127.0.0.1", .port = 8080},
                       .allowance.seconds = USUAL_SECONDS};
    marbler_status status = job_parse(&serving.job, &FLAGS, apply_flag, argc, argv, error);
    if (status == MARBLER_OK) status = serve(&serving, error);
    job_free(&serving.job);
    return status;
}

int command_serve(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }
