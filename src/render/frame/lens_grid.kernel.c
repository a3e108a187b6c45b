/* Interpolates a lens's grid: its weights bilinearly, and its colours by the Catmull-Rom spline,
 * which adds far less blur of its own. */
#include "render/frame/lens_grid.h"

#include "base/maths_simd.h"

/* The spline undershoots beside a highlight, which would draw a dark ring round it. So no value
 * falls under this share of the least of the four nearest nodes. */
#define LEAST_SHARE 0.8F

typedef float Planes __attribute__((vector_size(sizeof(LensNode)), aligned(4), may_alias));
typedef float Shares __attribute__((vector_size(sizeof(LensWeights)), aligned(4), may_alias));

/* Where a pixel lies along one axis of the grid. */
typedef struct {
    int nodes[4];   /* two before it, and two after */
    float fraction; /* of the way from the second of those to the third */
} GridPlace;

/* Adaptive shading also asks for pixels just outside the picture, which take the grid's edge. */
SIMD GridPlace place_of(float pixel, int spacing, int count) {
    const float place = pixel > 0 ? pixel / (float)spacing : 0;
    const int node = min_int((int)place, count - 2);
    return (GridPlace){{max_int(node - 1, 0), node, node + 1, min_int(node + 2, count - 1)},
                       place < (float)(node + 1) ? place - (float)node : 1};
}

SIMD void spline(Planes *value, const Planes *const nodes[4], float t) {
    const float s = 1 - t;
    *value = *nodes[0] * (-0.5F * t * s * s) + *nodes[1] * (s + t * s * (1 - 1.5F * t)) +
             *nodes[2] * (t + t * s * (1 - 1.5F * s)) + *nodes[3] * (-0.5F * t * t * s);
}

SIMD void interpolate(LensNode *node, const LensGrid *grid, GridPlace x, GridPlace y) {
    const LensNode *lines[4];
    Planes rows[4];
    for (int k = 0; k < 4; k++) {
        lines[k] = grid->nodes + (ptrdiff_t)y.nodes[k] * grid->columns;
        const Planes *line = (const Planes *)lines[k];
        spline(&rows[k],
               (const Planes *[]){line + x.nodes[0], line + x.nodes[1], line + x.nodes[2],
                                  line + x.nodes[3]},
               x.fraction);
    }
    spline((Planes *)node, (const Planes *[]){rows, rows + 1, rows + 2, rows + 3}, y.fraction);
    const float most = grid->most;
    const float *upper = lines[1][x.nodes[1]].planes, *lower = lines[2][x.nodes[1]].planes;
    for (int plane = 0; plane < CHANNEL_PLANES; plane++) {
        const int next = plane + CHANNEL_PLANES;
        const float top = upper[plane] < upper[next] ? upper[plane] : upper[next],
                    bottom = lower[plane] < lower[next] ? lower[plane] : lower[next],
                    least = LEAST_SHARE * (top < bottom ? top : bottom);
        const float value = node->planes[plane] > least ? node->planes[plane] : least;
        node->planes[plane] = value < most ? value : most;
    }
}

/* Written as steps from one node to the next, so that a share of 1 all round stays exactly 1. */
SIMD Shares weights_at(const LensGrid *grid, GridPlace x, GridPlace y) {
    const Shares *upper = (const Shares *)grid->weights + (ptrdiff_t)y.nodes[1] * grid->columns +
                          x.nodes[1],
                 *lower = upper + grid->columns;
    const Shares top = upper[0] + (upper[1] - upper[0]) * x.fraction,
                 bottom = lower[0] + (lower[1] - lower[0]) * x.fraction;
    return top + (bottom - top) * y.fraction;
}

void KERNEL(read_lens_grid)(Channels *restrict sums, float shares[MAX_LENS_LEVELS][SPAN],
                            const LensGrid *grid, const Pixels *pixels) {
    for (int i = 0; i < padded_count(pixels->count); i++) {
        const GridPlace x = place_of(pixels->x[i], grid->spacing, grid->columns),
                        y = place_of(pixels->y[i], grid->spacing, grid->rows);
        const Shares weights = weights_at(grid, x, y);
        float reaching = weights[0];
        LensNode node = {0};
        if (reaching < 1) interpolate(&node, grid, x, y);
        for (int plane = 0; plane < CHANNEL_PLANES; plane++)
            sums->planes[plane][i] = node.planes[plane] * (1 - reaching);
        for (int level = 0; level < MAX_LENS_LEVELS; level++) {
            const float onward = level + 1 < MAX_LENS_LEVELS ? reaching * weights[level + 1] : 0;
            shares[level][i] = reaching - onward;
            reaching = onward;
        }
    }
}
