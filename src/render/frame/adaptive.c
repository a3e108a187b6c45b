/* Adaptive shading. Most of a picture is smooth, so one pixel in four is shaded first: the
 * *points*, in the even columns of the even rows. They make a lattice (lattice.h). The pixels of
 * its smooth cells are interpolated, and all others are shaded, with all of the film's samples.
 *
 * The same idea is used twice more:
 * - Where nothing has a fine texture, the points themselves may be interpolated (coarse_look.h).
 * - The points keep the light that marbles reflect in a lattice of its own
 *   (reflected_light.h). */
#include "render/frame/coarse_look.h"

#include "base/tasks.h"
#include "render/frame/hairlines.h"

/* A row of a tile's points, with its border, fits in one span. */
enum { TILE_COLUMNS = 2 * (SPAN - 4) };

typedef struct {
    const Rectangle *rectangle;
    const RenderPass *pass;
    Box box;
    Lattice points;
    Lattice reflected;
    bool has_reflected; /* whether any point has put its light there */
} Tile;

static bool keeps_points(const RenderPass *pass) {
    return pass->sparse.samples == pass->film.samples;
}

/* ---- The points ---- */

static SplitTarget split_target(Tile *tile, const Batch *batch, bool has_reflected) {
    const Marble *marble = &tile->pass->middle->trace.world->marbles[batch->marble];
    return (SplitTarget){&tile->points, &tile->reflected, has_reflected, needs_lookout(marble)};
}

static void shade_points(const Batch *batch, void *user) {
    Tile *tile = user;
    const RenderPass *pass = tile->pass;
    const bool is_too_fine = has_hairlines(pass, batch);
    if (splits_light(pass, batch)) {
        if (!tile->has_reflected) reflected_light_start(&tile->reflected, 2, tile->box);
        tile->has_reflected = true;
        shade_split(split_target(tile, batch, false), pass, pass->integrators, batch);
    } else {
        Codes codes;
        if (is_too_fine && batch->region == REGION_MARBLE && !keeps_points(pass)) {
            codes = (Codes){0}; /* they are shaded again, and no smooth neighbour needs them */
        } else {
            shade_batch(&codes, pass, &pass->sparse, batch);
        }
        lattice_store(&tile->points, batch, &codes, pass->film.format.channels);
    }
    if (!is_too_fine) return;
    float bends[SPAN];
    for (int i = 0; i < batch->pixels.count; i++)
        bends[i] = is_in_focus(&pass->lens_grid, (int)batch->pixels.x[i], (int)batch->pixels.y[i]);
    lattice_store_bends(&tile->points, batch, bends);
}

/* For points whose reflected light the coarse look has found. */
static void shade_points_directly(const Batch *batch, void *user) {
    Tile *tile = user;
    shade_split(split_target(tile, batch, true), tile->pass, tile->pass->integrators, batch);
}

/* ---- Bends ---- */

/* Blurred parts of a picture can take a looser tolerance, so their bends count for less. */
static void relax_bends(Lattice *points, const LensGrid *grid) {
    for (int row = 0; row < points->rows; row++) {
        for (int i = 1; i <= points->cells + 1; i++) {
            if (!is_in_focus(grid, points->left + 2 * i, points->top + 2 * row))
                points->bends[row][i] *= grid->share_of_bends;
        }
    }
}

static void find_points(Tile *tile) {
    const RenderPass *pass = tile->pass;
    lattice_start(&tile->points, 2, tile->box);
    tile->has_reflected = false;
    Batcher batcher;
    batcher_start(&batcher, pass->outlines, lattice_box(&tile->points), 2, shade_points, tile);
    if (gains_by_coarse_look(pass)) {
        Batcher direct;
        batcher_start(&direct, pass->outlines, lattice_box(&tile->points), 2, shade_points_directly,
                      tile);
        tile->has_reflected = take_coarse_look(
            (FinerLook){&tile->points, &tile->reflected, &batcher, &direct}, pass, tile->box);
        batcher_finish(&direct);
    } else {
        lattice_add_to_batcher(&tile->points, &batcher);
    }
    batcher_finish(&batcher);
    lattice_add_bends(&tile->points, pass->film.format.channels, pass->context->isa);
    if (pass->lens_grid.nodes) relax_bends(&tile->points, &pass->lens_grid);
    if (tile->has_reflected) find_reflected_bends(&tile->reflected, &tile->points, pass);
}

/* ---- The pixels ---- */

static void interpolate_row(const Tile *tile, int y) {
    const Rectangle *rectangle = tile->rectangle;
    const Lattice *points = &tile->points;
    const Film *film = &tile->pass->film;
    const int down = y - points->top, x = points->left + 2;
    Packed packed;
    RUN_KERNEL(tile->pass->context->isa, pack_between, &packed, film, &points->values[down / 2],
               &points->values[(down + 1) / 2], 1, points->cells, x, y);

    const Extent columns = tile->box.columns;
    const size_t size = pixel_bytes(film->format);
    memcpy(rectangle->pixels + (size_t)down * rectangle->stride + (size_t)columns.begin * size,
           packed.bytes + (size_t)(columns.begin - x) * size,
           (size_t)(columns.end - columns.begin) * size);
}

/* Traces the direct light, and interpolates the reflected.
 * A cell whose reflected light is smooth has its corners on one marble. But a marble that is
 * smaller than the cell may stand before that one. */
static void render_direct_light(const Batch *batch, void *user) {
    const Tile *tile = user;
    const RenderPass *pass = tile->pass;
    Codes codes;
    if (splits_light(pass, batch)) {
        Channels sums;
        trace_split(&sums, &(LightSplit){0}, pass, pass->integrators, &pass->film, batch);
        lattice_add_interpolated(&sums.light, &tile->reflected, batch, (float)pass->film.samples);
        develop_batch(&codes, &sums, pass, &pass->film, batch);
    } else {
        shade_batch(&codes, pass, &pass->film, batch);
    }
    store_batch(tile->rectangle, &codes, batch);
}

/* Hands over the pixels of some cells of a row, but for points that are finished already. */
static void add_cells(Batcher *batcher, const Tile *tile, int row, CellSet cells) {
    const int skips_points = keeps_points(tile->pass), y = tile->points.top + 2 * row;
    Extent stretches[SPAN / 2];
    const int count = list_stretches(stretches, &tile->points, cells, tile->box.columns);
    for (int i = 0; i < count; i++)
        batcher_add(batcher, y, (Extent){stretches[i].begin | skips_points, stretches[i].end},
                    1 + skips_points);
    for (int i = 0; i < count && y + 1 < tile->box.rows.end; i++)
        batcher_add(batcher, y + 1, stretches[i], 1);
}

static void render_tile(Rectangle *rectangle, Extent columns) {
    const RenderPass *pass = rectangle->pass;
    const Extent rows = rectangle->rows;
    Tile tile;
    tile.rectangle = rectangle;
    tile.pass = pass;
    tile.box = (Box){columns, rows};
    find_points(&tile);
    for (int y = rows.begin; y < rows.end; y++) interpolate_row(&tile, y);

    Batcher whole,
        direct; /* for pixels that need all the light traced, and only the direct light */
    batcher_start(&whole, pass->outlines, tile.box, 1, render_batch, rectangle);
    if (tile.has_reflected)
        batcher_start(&direct, pass->outlines, tile.box, 1, render_direct_light, &tile);
    for (int row = 0; rows.begin + 2 * row < rows.end; row++) {
        CellSet bent = bent_cells(&tile.points, row, pass->smoothness, pass->context->isa);
        if (tile.has_reflected) {
            const CellSet easy = cells_without(
                bent, bent_cells(&tile.reflected, row, pass->smoothness, pass->context->isa));
            add_cells(&direct, &tile, row, easy);
            bent = cells_without(bent, easy);
        }
        add_cells(&whole, &tile, row, bent);
    }
    if (tile.has_reflected) batcher_finish(&direct);
    batcher_finish(&whole);
}

/* Where rays diverge, a few bands take most of the time, so their tiles are shared out too. */
void render_adaptively(Rectangle *rectangle) {
    const Extent columns = rectangle->columns;
    const Context *context = rectangle->pass->context;
    PARALLEL_IF(rectangle->pass->outlines->marbles_diverge)
    for (int left = columns.begin; left < columns.end; left += TILE_COLUMNS) {
        timer_start(context);
        render_tile(rectangle, (Extent){left, min_int(left + TILE_COLUMNS, columns.end)});
        timer_lap(context, TIMER_FILM);
    }
    timer_start(context);
}
