/* Light on a grid: the least L with L >= 0, L >= source, and a fall of no more than a cell's
 * absorption for each cell's width into it. That is a shortest-path problem, solved brightest
 * first. */
#pragma once

#include <marbler/marbler.h>

typedef struct {
    int width, height, depth; /* a flat grid has a depth of 1 */
    const float *absorption;
    double *levels; /* the sources, and then the light. In floats, a long path would drift */
} LightGrid;

/* A grid with depth is always Euclidean. */
marbler_status spread_light(const LightGrid *grid, marbler_metric metric, marbler_error *error);
