/* Shades a lattice of twice the spacing of adaptive shading's points. See coarse_look.h. */
#include "render/frame/coarse_look.h"

enum { SPACING = 4 };

typedef struct {
    const RenderPass *pass;
    Lattice lattice;
} CoarseLook;

/* A caustic's texels are no smaller than a cell, and a rough floor blurs what it mirrors. */
static bool has_plain_floor(const RenderPass *pass) {
    const Floor *floor = &pass->middle->trace.world->floor;
    return floor->is_on && !has_grain(floor) &&
           (floor->material.reflection == 0 ||
            floor->material.spread * pass->middle->view.focal_length > SPACING);
}

static bool is_background_plain(const RenderPass *pass) {
    const World *world = pass->middle->trace.world;
    return has_plain_floor(pass) && !world->backdrop.plate && !world->scenery.words;
}

/* Whether the world is one glass marble that holds no paint and no cloud, and shows no texture of
 * its surroundings either. */
static bool is_marble_plain(const RenderPass *pass) {
    const World *world = pass->middle->trace.world;
    const Marble *marble = world->marbles;
    const Interior *interior = &marble->interior;
    return pass->widened && pass->aov.pass == PASS_BEAUTY && !has_only_cloud(interior) &&
           !interior->cloud && !has_coarse_paint(interior) &&
           !marble->surface.bumps.scratches.words &&
           interior->thinnest > 2 * HAIRLINE * marble->detail.surface && world->backdrop_in_glass &&
           !world->backdrop.plate && (!world->floor.is_on || has_plain_floor(pass));
}

bool gains_by_coarse_look(const RenderPass *pass) {
    return pass->level_count == 0 && pass->film.format.height >= LARGE_PICTURE_ROWS &&
           (is_background_plain(pass) || is_marble_plain(pass));
}

/* The marble is seen through wider beams, so that no glint slips between them. */
static void shade_marble(Codes *codes, float *bends, const CoarseLook *look, const Batch *batch) {
    const RenderPass *pass = look->pass;
    Channels sums, reflected;
    float near_flakes[2][SPAN] = {0};
    const FlakeLookout lookout = {near_flakes, flake_lookout(&look->lattice, &pass->widened->view)};
    const LightSplit split = {&reflected, &lookout};
    trace_split(&sums, &split, pass, pass->widened, &pass->sparse, batch);
    for (int i = 0; i < batch->pixels.count; i++) {
        for (int c = 0; c < 3; c++) sums.planes[c][i] += reflected.planes[c][i];
        bends[i] = near_flakes[0][i] + near_flakes[1][i];
    }
    develop_batch(codes, &sums, pass, &pass->sparse, batch);
}

static void shade_coarsely(const Batch *batch, void *user) {
    CoarseLook *look = user;
    const RenderPass *pass = look->pass;
    Codes codes = {0};
    float bends[SPAN] = {0};
    if (batch->region == REGION_BACKGROUND && is_background_plain(pass)) {
        shade_batch(&codes, pass, &pass->sparse, batch);
    } else if (batch->region == REGION_MARBLE && is_marble_plain(pass)) {
        shade_marble(&codes, bends, look, batch);
    } else {
        for (int i = 0; i < SPAN; i++) bends[i] = 1;
    }
    lattice_store(&look->lattice, batch, &codes, pass->film.format.channels);
    lattice_store_bends(&look->lattice, batch, bends);
}

/* Bends a corner of each cell that holds one of some pixels of a row. */
static void bend_pixels(Lattice *lattice, int y, Extent columns) {
    columns = extent_within(columns, lattice_box(lattice).columns);
    if (extent_is_empty(columns)) return;
    float *bends = lattice->bends[(y - lattice->top) / SPACING];
    for (int i = (columns.begin - lattice->left) / SPACING;
         i <= (columns.end - 1 - lattice->left) / SPACING; i++)
        bends[i] = 1;
}

/* A rim is narrower than a cell, and may be bright where both of its sides are alike. */
static void bend_rims(Lattice *lattice, const Batcher *batcher) {
    for (int i = 0; i < batcher->count; i++) {
        const Outline *outline = batcher->outlines[i];
        const Extent rows = extent_within(outline->box.rows, lattice_box(lattice).rows);
        for (int y = rows.begin; y < rows.end; y++) {
            const OutlineRow row = outline->rows[y - outline->box.rows.begin];
            if (extent_is_empty(row.inner)) {
                bend_pixels(lattice, y, row.outer);
            } else {
                bend_pixels(lattice, y, (Extent){row.outer.begin, row.inner.begin});
                bend_pixels(lattice, y, (Extent){row.inner.end, row.outer.end});
            }
        }
    }
}

void take_coarse_look(Lattice *points, Batcher *batcher, const RenderPass *pass, Extent rows) {
    const Box box = lattice_box(points);
    const int planes = pass->film.format.channels;
    CoarseLook look;
    Lattice *coarse = &look.lattice;
    look.pass = pass;
    lattice_start(coarse, SPACING, (Box){box.columns, rows});
    Batcher own;
    batcher_start(&own, pass->outlines, lattice_box(coarse), SPACING, shade_coarsely, &look);
    lattice_add_to_batcher(coarse, &own);
    batcher_finish(&own);
    bend_rims(coarse, &own);
    lattice_add_bends(coarse, planes, pass->context->isa);
    lattice_refine(points, coarse, planes);

    for (int row = 0; row < points->rows; row++) {
        const CellSet bent = bent_cells(coarse, min_int(row / 2, coarse->rows - 2),
                                        COARSE_TOLERANCE * pass->smoothness, pass->context->isa);
        Extent stretches[SPAN / 2];
        const int count = list_stretches(stretches, coarse, bent, box.columns);
        for (int i = 0; i < count; i++)
            batcher_add(batcher, box.rows.begin + 2 * row, stretches[i], 2);
    }
}
