/* `marbler serve`: a page with a live marble, and pictures on request. */
#pragma once

#include "client/scene_spec.h"
#include "preview/limits.h"
#include "preview/public_query.h"

/* Where the server listens, and whom it lets in. */
typedef struct {
    const char *address;
    int port;
    const char *token;   /* may be NULL on loopback */
    const char *host;    /* a name that requests may use, or NULL */
    uint64_t coding;     /* a hash of --lossy and the like, which goes into each ETag */
    bool is_public;      /* anyone may ask, but only for /SEED.png and the like */
    AllowedKeys allowed; /* in a public request */
} Listener;

/* Prints its address, and serves until SIGINT or SIGTERM. A public server then finishes the
 * requests that are under way. It changes the options. */
marbler_status preview_serve(const Listener *listener, const SceneSpec *spec, Allowance allowance,
                             marbler_options *options, marbler_error *error);

/* Fails unless a server at the listener's address answers /health. */
marbler_status preview_probe(const Listener *listener, marbler_error *error);
