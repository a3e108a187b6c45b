/* The scene at one instant, marched and ready to be looked at. */
#pragma once

#include "render/renderer.h"
#include "render/shade/backdrop.h"
#include "render/shade/glass.h"
#include "render/shade/surface.h"

/* It starts as {0}, and can be set up again for any time. */
typedef struct {
    Isa isa;
    Stopwatch *stopwatches;
    Assets assets;

    Lens lens;
    Moment moment;
    float spacing; /* between samples at the ball's centre, in radii */
    Cloud cloud;
    uint16_t *light_levels;
    uint16_t *sheet; /* NULL if the march is direct */

    Surface surface;
    Spectrum spectrum;
    bool glass_shows_backdrop;
    float scratch_depth;
    Lighting lighting;
    int background;
    Gradient gradient;
    Floor floor;
    Portrait portrait; /* its map is empty if the floor mirrors nothing */
} Shot;

marbler_status shot_set_up(Shot *shot, const marbler_renderer *renderer, double seconds,
                           marbler_error *error);
void shot_free(Shot *shot);
