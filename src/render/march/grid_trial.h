/* Tries a grid out: marches real sheets, and compares rows across the ball with the direct march.
 * Rows cross every long edge, which scattered probes can miss. */
#pragma once

#include "render/march/grid_choice.h"

/* Finds the mean square error at the worst of a few moments. It stops at one that is
 * past `enough`. */
marbler_status try_grid(double *worst, Grid grid, const GridRequest *request, double enough,
                        Isa isa, marbler_error *error);
