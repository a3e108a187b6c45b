/* Adaptive shading. Most of a picture is smooth, so one pixel in four is shaded first: the
 * *points*, in the even columns of the even rows. A point's *bend* is its second difference. In a
 * *cell* between four points whose bends are all under the pass's smoothness, the pixels are
 * interpolated, to within about an eighth of the bend. All other pixels are shaded, with all of the
 * film's samples. */
#include "render/frame/render_pass.h"

/* A tile's cells need a point at each corner, and one more at each side to find their bends. */
enum { TILE_CELLS = SPAN - 3, POINT_ROWS = STRIP_ROWS / 2 + 1 };

typedef struct {
    Codes rows[POINT_ROWS + 1]; /* kernels read a little past a row */
    float bends[POINT_ROWS + 1][SPAN];
    const Rectangle *rectangle;
    int left; /* the column of each row's first point */
    int cells;
} Tile;

/* Some things are thin enough to slip between the points: a bright line along the outline,
 * scratches, some insides, a plate, and the stars of a panorama with under two pixels to a texel.
 */
static bool has_hairlines(const Integrator *integrator, const Batch *batch) {
    const World *world = integrator->trace.world;
    if (batch->region == REGION_RIM) return true;
    if (batch->region != REGION_MARBLE &&
        (world->backdrop.plate || world->scenery.width > PI * integrator->view.focal_length))
        return true;
    if (batch->region == REGION_BACKGROUND) return false;
    const Marble *marble = &world->marbles[batch->marble];
    return marble->surface.bumps.scratches.words ||
           marble->interior.thinnest < HAIRLINE * marble->detail.surface;
}

static bool keeps_points(const RenderPass *pass) {
    return pass->sparse.samples == pass->film.samples;
}

/* Blurred parts of a picture can take a looser tolerance, so their bends count for less. */
static void relax_bends(Tile *tile, int row) {
    const RenderPass *pass = tile->rectangle->pass;
    const float share = pass->lens_grid.share_of_bends;
    for (int i = 1; pass->lens_grid.nodes && i <= tile->cells + 1; i++) {
        if (!is_in_focus(&pass->lens_grid, tile->left + 2 * i,
                         tile->rectangle->rows.begin + 2 * row))
            tile->bends[row][i] *= share;
    }
}

static void store_points(const Batch *batch, void *user) {
    Tile *tile = user;
    const RenderPass *pass = tile->rectangle->pass;
    const bool is_too_fine = has_hairlines(pass->integrators, batch);
    /* Such points are shaded again, and only the rim's have smooth neighbours that need them. */
    const bool is_needless = is_too_fine && batch->region == REGION_MARBLE && !keeps_points(pass);
    Codes codes;
    if (is_needless) {
        codes = (Codes){0};
    } else {
        shade_batch(&codes, pass, &pass->sparse, batch);
    }
    for (int i = 0, from = 0; i < batch->run_count; from += batch->runs[i++].count) {
        const PixelRun run = batch->runs[i];
        const int row = (run.y - tile->rectangle->rows.begin) / 2, first = (run.x - tile->left) / 2;
        for (int plane = 0; plane < pass->film.format.channels; plane++)
            memcpy(tile->rows[row].planes[plane] + first, codes.planes[plane] + from,
                   (size_t)run.count * sizeof(float));
        for (int k = 0; is_too_fine && k < run.count; k++)
            tile->bends[row][first + k] = is_in_focus(&pass->lens_grid, run.x + 2 * k, run.y);
    }
}

/* A band's first and last points have no neighbour in it, and so no bend down. */
static void shade_points(Tile *tile) {
    const Rectangle *rectangle = tile->rectangle;
    const RenderPass *pass = rectangle->pass;
    const int rows =
        min_int(divide_up(rectangle->rows.end - rectangle->rows.begin, 2) + 2, POINT_ROWS);
    memset(tile->bends, 0, sizeof tile->bends);

    Batcher batcher;
    const Box box = {{tile->left, tile->left + 2 * (tile->cells + 3)},
                     {rectangle->rows.begin, rectangle->rows.begin + 2 * rows}};
    batcher_start(&batcher, pass->outlines, box, store_points, tile);
    for (int row = 0; row < rows; row++)
        batcher_add(&batcher, box.rows.begin + 2 * row, box.columns, 2);
    batcher_finish(&batcher);

    for (int row = 0; row < rows; row++) {
        const Codes *codes = &tile->rows[row];
        const bool is_between = row > 0 && row + 1 < rows;
        RUN_KERNEL(pass->context->isa, find_bends, tile->bends[row], codes - is_between, codes,
                   codes + is_between, pass->film.format.channels, tile->cells + 1);
        relax_bends(tile, row);
    }
}

static void interpolate_row(const Tile *tile, int y) {
    const Rectangle *rectangle = tile->rectangle;
    const Film *film = &rectangle->pass->film;
    const int down = y - rectangle->rows.begin, x = tile->left + 2;
    Packed packed;
    RUN_KERNEL(rectangle->pass->context->isa, pack_between, &packed, film, &tile->rows[down / 2],
               &tile->rows[(down + 1) / 2], 1, tile->cells, x, y);

    const Extent columns = extent_within((Extent){x, x + 2 * tile->cells}, rectangle->columns);
    const size_t size = pixel_bytes(film->format);
    memcpy(rectangle->pixels + (size_t)down * rectangle->stride + (size_t)columns.begin * size,
           packed.bytes + (size_t)(columns.begin - x) * size,
           (size_t)(columns.end - columns.begin) * size);
}

/* Fills in the columns at which a row's stretches of bent cells begin and end, and counts those. */
static int find_bent_stretches(int ends[SPAN], const Tile *tile, int row) {
    const Rectangle *rectangle = tile->rectangle;
    uint64_t bent[SPAN / 64], before = 0;
    RUN_KERNEL(rectangle->pass->context->isa, find_bent_cells, bent, tile->bends[row] + 1,
               tile->bends[row + 1] + 1, rectangle->pass->smoothness, tile->cells);
    int count = 0;
    for (int word = 0; word < SPAN / 64; before = bent[word++] >> 63) {
        for (uint64_t changes = bent[word] ^ (bent[word] << 1 | before); changes;
             changes &= changes - 1)
            ends[count++] = clamp_int(tile->left + 2 + 2 * (64 * word + __builtin_ctzll(changes)),
                                      rectangle->columns.begin, rectangle->columns.end);
    }
    return count;
}

static void render_tile(Tile *tile, Batcher *bent) {
    const Extent rows = tile->rectangle->rows;
    const bool skips_points = keeps_points(tile->rectangle->pass);
    shade_points(tile);
    for (int y = rows.begin; y < rows.end; y++) interpolate_row(tile, y);
    for (int y = rows.begin; y < rows.end; y += 2) {
        int ends[SPAN];
        const int count = find_bent_stretches(ends, tile, (y - rows.begin) / 2);
        for (int i = 0; i + 1 < count; i += 2)
            batcher_add(bent, y, (Extent){ends[i] | skips_points, ends[i + 1]}, 1 + skips_points);
        for (int i = 0; i + 1 < count && y + 1 < rows.end; i += 2)
            batcher_add(bent, y + 1, (Extent){ends[i], ends[i + 1]}, 1);
    }
}

void render_adaptively(Rectangle *rectangle) {
    Tile tile = {.rectangle = rectangle};
    Batcher bent;
    batcher_start(&bent, rectangle->pass->outlines, (Box){rectangle->columns, rectangle->rows},
                  render_batch, rectangle);
    const int end = divide_up(rectangle->columns.end, 2);
    for (int cell = rectangle->columns.begin / 2; cell < end; cell += TILE_CELLS) {
        tile.left = 2 * (cell - 1);
        tile.cells = min_int(TILE_CELLS, end - cell);
        render_tile(&tile, &bent);
    }
    batcher_finish(&bent);
}
