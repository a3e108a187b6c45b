/* Everything that the frames of a scene share. */
#pragma once

#include "render/backdrop.h"
#include "render/film.h"
#include "render/spokes.h"
#include "render/stopwatch.h"
#include "render/surface.h"

struct marbler_renderer {
    marbler_options options;
    int frame_count;
    Lens lens;
    Motion motion;
    Cloud cloud;
    SpokePlan plan; /* has no spokes if the march is direct */
    float *tables;  /* the spoke march's working room, a table for each thread */
    Surface surface;
    Lighting lighting;
    int background;
    Gradient gradient;
    Film film;
    Stopwatch *stopwatches; /* one for each thread, or NULL */
    marbler_report report;
};

void renderer_write_report(marbler_renderer *renderer);

static inline bool uses_spokes(const marbler_renderer *renderer) {
    return renderer->plan.grid.spokes > 0;
}
