/* Adaptive sampling of a lens, on a coarse grid over the picture.
 *
 * A frame has a few levels of views, each with about four times as many points on the lens as the
 * last. The grid's nodes are shaded with the first level, and then with each further one wherever
 * the last still changed the picture. That tells how many views each part of the picture needs.
 * Where the picture is blurred and smooth, pixels are interpolated from the nodes. Elsewhere they
 * are traced, with as few views as will do. Every choice is a weight that fades in, so nothing pops
 * as things move. */
#pragma once

#include "render/frame/views.h"

/* How a pixel is made. */
typedef struct {
    /* The first is the share that is traced, not interpolated. Each further one is the share of
     * the level before that goes on to this level. */
    float shares[MAX_LENS_LEVELS];
} LensWeights;

typedef struct {
    float planes[CHANNEL_PLANES]; /* as in Channels, for one sample */
} LensNode;

typedef struct {
    int spacing;          /* in pixels. The first node is the top left pixel */
    int columns, rows;    /* the last ones lie at or past the picture's edges */
    LensNode *nodes;      /* NULL if there is no grid, and every pixel is traced */
    float most;           /* that any value can be, which interpolation must not overshoot */
    float share_of_bends; /* as in a LensQuality, for a picture of this size */
    LensWeights *weights;
    float
        *least_blur; /* the radius in pixels by which the sharpest thing at each node is blurred */
} LensGrid;

static inline size_t node_count(const LensGrid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

/* Makes room for a picture of that size. Free the grid even after a failure. */
marbler_status lens_grid_create(LensGrid *grid, Size size, marbler_error *error);
void lens_grid_free(LensGrid *grid);

/* Fills in `least_blur`, from the depths of the marbles and the floor. `scratch` has room for a
 * value at each node. */
void find_least_blur(const LensGrid *grid, const FrameViews *views, float *scratch);

/* Whether something at a pixel may be sharp enough to fall between its neighbours. */
bool is_in_focus(const LensGrid *grid, int x, int y);

/* Sets `sums` to the share of each pixel that is interpolated, and `shares` to the share that each
 * level must add. */
DECLARE_KERNEL(read_lens_grid, Channels *sums, float shares[MAX_LENS_LEVELS][SPAN],
               const LensGrid *grid, const Pixels *pixels);
