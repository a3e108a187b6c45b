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
    "  --port N            Default: 8080. 0 takes any free one\n"
    "  --listen ADDRESS    Default: 127.0.0.1. Any other than loopback needs a token\n"
    "  --token TEXT        16 or more letters, digits, - or _ (default: $MARBLER_TOKEN)\n"
    "  --allow-host NAME   A host name that requests may use, besides "
    "localhost\n"
    "  --max-seconds S     The longest that one picture may take (default: 15)\n"
    "  --max-memory MIB    For rendering pictures (default: 256, and 64 for each "
    "thread)\n\n" CODING_FLAGS_HELP "  --threads, --isa,\n" SCENE_FLAGS_HELP "\n"
    "examples:\n"
    "  marbler serve\n"
    "  marbler serve nebula --port 9000\n";

enum { FLAG_PORT = FLAG_OWN, FLAG_LISTEN, FLAG_TOKEN, FLAG_HOST, FLAG_SECONDS, FLAG_MEMORY };

static const Flags FLAGS = {":h", (const struct option[]){SCENE_FLAGS,
                                                          MACHINE_FLAGS,
                                                          CODING_FLAGS,
                                                          VALUE_FLAG("port", FLAG_PORT),
                                                          VALUE_FLAG("listen", FLAG_LISTEN),
                                                          VALUE_FLAG("token", FLAG_TOKEN),
                                                          VALUE_FLAG("allow-host", FLAG_HOST),
                                                          VALUE_FLAG("max-seconds", FLAG_SECONDS),
                                                          VALUE_FLAG("max-memory", FLAG_MEMORY),
                                                          {0}}};

typedef struct {
    Job job;
    Listener listener;
    Allowance allowance;
} Serving;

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
    default: return job_apply_flag(context, flag, name, error);
    }
}

static marbler_status run(int argc, char **argv, marbler_error *error) {
    Serving serving = {.listener = {"127.0.0.1", 8080, getenv("MARBLER_TOKEN"), NULL, 0},
                       .allowance.seconds = USUAL_SECONDS};
    marbler_status status = job_parse(&serving.job, &FLAGS, apply_flag, argc, argv, error);
    if (status == MARBLER_OK) {
        status = HAS_SERVE ? preview_serve(&serving.listener, &serving.job.spec, serving.allowance,
                                           serving.job.options, error)
                           : BAD_INPUT(error, "this build lacks libmicrohttpd or libzip; install "
                                              "both and build with -Dserve=enabled");
    }
    job_free(&serving.job);
    return status;
}

int command_serve(int argc, char **argv) { return run_command(&FLAGS, HELP, run, argc, argv); }
