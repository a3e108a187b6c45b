#pragma once

#include "render/march/grid.h"

typedef struct {
    const Cloud *cloud;
    const Lens *lens;
    const marbler_scene *now;
    int samples; /* a pixel */
    double psnr; /* the least that V may score against the direct march, in dB */
} GridRequest;

/* Finds a cheap grid that is accurate enough. It has no spokes if the direct march costs less. The
 * choice depends on the scene alone: never on the machine, or on timing. */
marbler_status choose_grid(Grid *grid, const GridRequest *request, Isa isa, marbler_error *error);
