/* Light that spreads across a flat grid of cells, round obstacles. */
#ifndef MARBLER_GRID_LIGHT_H
#define MARBLER_GRID_LIGHT_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Light spreads from cell to cell, and loses each cell's absorption for every cell's width that it
 * goes. Where sources meet the brightest wins, in each colour on its own. */
typedef enum {
    MARBLER_OCTILE,    /* along edges and diagonals, which draws octagons */
    MARBLER_EUCLIDEAN, /* in any direction, which draws circles */
} marbler_metric;

typedef struct {
    int x, y;        /* from the top left */
    float levels[3]; /* red, green and blue; only the first counts in one channel */
} marbler_source;

/* `absorption` has a number of 0 or more for each cell, top row first; NULL is 0.1 everywhere.
 * `light` gets 1 or 3 `channels` for each cell. A side is at most 16384 cells. */
MARBLER_API marbler_status marbler_spread_light(int width, int height, const float *absorption,
                                                const marbler_source *sources, size_t source_count,
                                                marbler_metric metric, int channels, float *light,
                                                marbler_error *error);

/* The same, with `scale` times an image's first channel as the absorption. `ambient` is a level
 * that does not spread, and that no cell is below. The file is grey unless a source has
 * a colour. */
MARBLER_API marbler_status marbler_save_light(const char *absorption_path, double scale,
                                              const marbler_source *sources, size_t source_count,
                                              marbler_metric metric, double ambient,
                                              const char *path, marbler_error *error);

#ifdef __cplusplus
}
#endif

#endif
