/* Spreads light over a grid, brightest cell first: Dijkstra's algorithm for the octile metric,
 * and fast marching for the Euclidean one. */
#include "light/spread.h"

#include "base/error.h"
#include "base/maths.h"
#include "light/front.h"

typedef struct {
    int x, y;
} GridPoint;

typedef struct {
    LightGrid grid;
    marbler_metric metric;
    Front front;
} FastMarch;

/* The eight neighbours in compass order, so even entries share an edge and odd ones a corner. */
static const GridPoint NEIGHBOURS[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                        {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static GridPoint beside(GridPoint at, GridPoint step) {
    return (GridPoint){at.x + step.x, at.y + step.y};
}

/* A cell's index, or -1 if it is off the grid. */
static int cell_at(const LightGrid *grid, GridPoint at) {
    const bool is_inside = at.x >= 0 && at.x < grid->width && at.y >= 0 && at.y < grid->height;
    return is_inside ? at.y * grid->width + at.x : -1;
}

static double settled_level(const FastMarch *march, GridPoint at) {
    const int cell = cell_at(&march->grid, at);
    return cell >= 0 && march->front.places[cell] == SETTLED ? march->grid.levels[cell] : -INFINITY;
}

/* The brightest level that reaches a cell by a straight path from the line between an edge
 * neighbour and the diagonal one beside it (Tsitsiklis, 1995). If the best path starts at an end
 * of that line it is an octile step, which the caller covers, and the result is -infinity. */
static double across_triangle(double edge, double diagonal, double absorption) {
    const double rise = diagonal - edge;
    return rise > 0 && rise < absorption * M_SQRT1_2
               ? edge - sqrt(square(absorption) - square(rise))
               : -INFINITY;
}

/* The level that reaches a cell from its neighbour NEIGHBOURS[side], which has just settled at
 * `level`. */
static double level_from(const FastMarch *march, GridPoint at, int side, double level,
                         double absorption) {
    const bool is_diagonal = side % 2;
    double best = level - (is_diagonal ? M_SQRT2 : 1) * absorption;
    /* A diagonal neighbour helps only if it is brighter than the edge one, so it has settled
     * already. */
    for (int turn = 1; march->metric == MARBLER_EUCLIDEAN && !is_diagonal && turn < 8; turn += 6) {
        const double diagonal = settled_level(march, beside(at, NEIGHBOURS[(side + turn) % 8]));
        best = greater(best, across_triangle(level, diagonal, absorption));
    }
    return best;
}

static void relax_neighbours(FastMarch *march, Arrival from) {
    const LightGrid *grid = &march->grid;
    const GridPoint source = {(int)from.cell % grid->width, (int)from.cell / grid->width};
    for (int side = 0; side < 8; side++) {
        const GridPoint at = beside(source, NEIGHBOURS[(side + 4) % 8]);
        const int cell = cell_at(grid, at);
        if (cell < 0 || march->front.places[cell] == SETTLED) continue;
        const double level = level_from(march, at, side, from.level, grid->absorption[cell]);
        if (level <= grid->levels[cell]) continue;
        grid->levels[cell] = level;
        front_raise(&march->front, (Arrival){level, (uint32_t)cell});
    }
}

marbler_status spread_light(const LightGrid *grid, marbler_metric metric, marbler_error *error) {
    FastMarch march = {*grid, metric, {0}};
    const uint32_t cells = (uint32_t)(grid->width * grid->height);
    const bool has_room = front_create(&march.front, cells);
    for (uint32_t cell = 0; has_room && cell < cells; cell++) {
        if (grid->levels[cell] > 0) front_raise(&march.front, (Arrival){grid->levels[cell], cell});
    }
    while (march.front.count > 0) relax_neighbours(&march, front_pop(&march.front));
    front_free(&march.front);
    return has_room ? MARBLER_OK : NO_MEMORY(error);
}
