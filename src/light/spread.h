/* Light on a 2D grid. Each cell's level is the least that is no less than 0, no less than its
 * source, and no less than a neighbour's level minus the distance times the cell's absorption.
 * That is a shortest-path problem. See "Light on grids" in docs/how-it-works.md. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    int width, height;
    const float *absorption;
    double *levels; /* the sources, and then the result; floats would drift on a long path */
} LightGrid;

marbler_status spread_light(const LightGrid *grid, marbler_metric metric, marbler_error *error);
