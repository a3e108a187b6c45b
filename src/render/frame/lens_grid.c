/* Holds a lens's grid. lens_sampling.c fills it, and lens_grid.kernel.c interpolates it. */
#include "render/frame/lens_grid.h"

#include <stdlib.h>

/* A larger picture has larger blurs, so the grid keeps to about this many rows. */
enum { GRID_ROWS = 270 };

/* A blur of this radius, in pixels, reaches the next pixel. */
#define SHARP_RADIUS 1.0F

marbler_status lens_grid_create(LensGrid *grid, Size size, marbler_error *error) {
    const int spacing = clamp_int(size.height / GRID_ROWS, 2, OUTLINE_MARGIN / 2);
    *grid =
        (LensGrid){spacing, .columns = size.width / spacing + 2, .rows = size.height / spacing + 2};
    grid->nodes = calloc(node_count(grid), sizeof *grid->nodes);
    grid->weights = calloc(node_count(grid), sizeof *grid->weights);
    grid->least_blur = calloc(node_count(grid), sizeof *grid->least_blur);
    return grid->nodes && grid->weights && grid->least_blur ? MARBLER_OK : NO_MEMORY(error);
}

void lens_grid_free(LensGrid *grid) {
    free(grid->nodes);
    free(grid->weights);
    free(grid->least_blur);
    *grid = (LensGrid){0};
}

/* Where one view of the lens does not do, the picture is blurred whatever the depths say. */
bool is_in_focus(const LensGrid *grid, int x, int y) {
    if (!grid->nodes) return true;
    const int column = clamp_int(x / grid->spacing, 0, grid->columns - 1),
              row = min_int(y / grid->spacing, grid->rows - 1);
    const int node = row * grid->columns + column;
    return grid->least_blur[node] < SHARP_RADIUS && grid->weights[node].shares[1] == 0;
}
