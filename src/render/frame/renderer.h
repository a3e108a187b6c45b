/* The public object. It owns the cache, and keeps it warm from one call to the next. */
#pragma once

#include "render/frame/frame.h"
#include "scene/options.h"

struct marbler_renderer {
    marbler_options options;
    Cache cache;
    LoadedScene *loaded;
    Frame frame; /* the last that was set up here, or else frame 0; it holds the assets */
    marbler_report report;
};

/* The last step of a public call. If the call failed after a cancellation, this reports that and
 * clears it, so that the next call can run. */
marbler_status renderer_end_call(marbler_renderer *renderer, marbler_status status,
                                 marbler_error *error);
