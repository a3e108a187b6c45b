/* Shades a lattice of twice the spacing of adaptive shading's points. See coarse_look.h. */
#include "render/frame/coarse_look.h"

#include "render/frame/hairlines.h"

enum { SPACING = 4 };

typedef struct {
    const RenderPass *pass;
    Lattice lattice, reflected;
    bool has_reflected;
} CoarseLook;

/* A caustic's texels are no smaller than a cell, and a rough floor blurs what it mirrors. */
static bool has_plain_floor(const RenderPass *pass) {
    const Floor *floor = &pass->middle->trace.world->floor;
    return floor->is_on && !has_grain(floor) && !mirrors_hairlines(pass->middle) &&
           (floor->material.reflection == 0 ||
            floor->material.spread * pass->middle->view.focal_length > SPACING);
}

static bool is_background_plain(const RenderPass *pass) {
    const World *world = pass->middle->trace.world;
    return (!world->floor.is_on || has_plain_floor(pass)) && !world->backdrop.plate &&
           !world->scenery.words;
}

/* Whether the world is one glass marble that holds no paint and no cloud, and shows no texture of
 * its surroundings either. Bubbles do not suit wider beams, which lose what they reflect. */
static bool is_marble_plain(const RenderPass *pass) {
    const World *world = pass->middle->trace.world;
    const Marble *marble = world->marbles;
    const Interior *interior = &marble->interior;
    return pass->widened && pass->aov.pass == PASS_BEAUTY && !has_only_cloud(interior) &&
           !interior->cloud && !has_coarse_paint(interior) && interior->froth == 0 &&
           !has_scratches(&marble->surface) &&
           interior->thinnest > 2 * HAIRLINE * marble->detail.surface && world->backdrop_in_glass &&
           is_background_plain(pass);
}

bool gains_by_coarse_look(const RenderPass *pass) {
    return pass->level_count == 0 && pass->film.format.height >= LARGE_PICTURE_ROWS &&
           ((pass->middle->trace.world->floor.is_on && is_background_plain(pass)) ||
            is_marble_plain(pass));
}

/* The marble is seen through wider beams, so that no glint slips between them. */
static void shade_coarsely(const Batch *batch, void *user) {
    CoarseLook *look = user;
    const RenderPass *pass = look->pass;
    if (batch->region == REGION_MARBLE && is_marble_plain(pass)) {
        shade_split((SplitTarget){&look->lattice, &look->reflected, .keeps_lookout = true}, pass,
                    pass->widened, batch);
        return;
    }
    Codes codes = {0};
    if (batch->region != REGION_MARBLE && batch->region != REGION_RIM &&
        is_background_plain(pass)) {
        shade_batch(&codes, pass, &pass->sparse, batch);
    } else {
        float bends[SPAN];
        for (int i = 0; i < SPAN; i++) bends[i] = 1;
        lattice_store_bends(&look->lattice, batch, bends);
    }
    lattice_store(&look->lattice, batch, &codes, pass->film.format.channels);
}

/* Marks each cell that holds one of some pixels of a row as not smooth. */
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

static void shade_lattice(CoarseLook *look, Box pixels) {
    const RenderPass *pass = look->pass;
    Lattice *coarse = &look->lattice;
    lattice_start(coarse, SPACING, pixels);
    Batcher batcher;
    batcher_start(&batcher, pass->outlines, lattice_box(coarse), SPACING, shade_coarsely, look);
    look->has_reflected = batcher.count > 0 && is_marble_plain(pass);
    if (look->has_reflected) reflected_light_start(&look->reflected, SPACING, pixels);
    lattice_add_to_batcher(coarse, &batcher);
    batcher_finish(&batcher);
    bend_rims(coarse, &batcher);
    lattice_add_bends(coarse, pass->film.format.channels, pass->context->isa);
    if (!look->has_reflected) return;
    bend_rims(&look->reflected, &batcher);
    find_reflected_bends(&look->reflected, coarse, pass);
}

/* The cells that a row of the finer lattice lies in, and that are bent by more than the tolerance.
 */
static CellSet cells_bent_by(const Lattice *coarse, int fine_row, float tolerance, Isa isa) {
    return bent_cells(coarse, min_int(fine_row / 2, coarse->rows - 2), tolerance, isa);
}

static void add_points(Batcher *batcher, const Lattice *coarse, CellSet cells, Extent columns,
                       int y) {
    Extent stretches[SPAN / 2];
    const int count = list_stretches(stretches, coarse, cells, columns);
    for (int i = 0; i < count; i++) batcher_add(batcher, y, stretches[i], 2);
}

/* Takes away the bends that say that the values in some coarse cells are unknown. */
static void mark_known(Lattice *fine, int row, const Lattice *coarse, CellSet cells) {
    Extent stretches[SPAN / 2];
    const int count = list_stretches(stretches, coarse, cells, lattice_box(fine).columns);
    for (const Extent *each = stretches; each < stretches + count; each++) {
        for (int x = each->begin; x < each->end; x += 2) fine->bends[row][(x - fine->left) / 2] = 0;
    }
}

bool take_coarse_look(FinerLook finer, const RenderPass *pass, Box pixels) {
    const Box box = lattice_box(finer.points);
    const float tolerance = COARSE_TOLERANCE * pass->smoothness;
    const Isa isa = pass->context->isa;
    CoarseLook look;
    look.pass = pass;
    shade_lattice(&look, (Box){box.columns, pixels.rows});
    lattice_refine(finer.points, &look.lattice, pass->film.format.channels);
    if (look.has_reflected) {
        reflected_light_start(finer.reflected, 2, pixels);
        lattice_refine(finer.reflected, &look.reflected, 3);
    }

    for (int row = 0; row < finer.points->rows; row++) {
        const int y = box.rows.begin + 2 * row;
        CellSet bent = cells_bent_by(&look.lattice, row, tolerance, isa);
        if (look.has_reflected) {
            const CellSet rough = cells_bent_by(&look.reflected, row, tolerance, isa),
                          all = cells_bent_by(&look.reflected, row, -1, isa),
                          easy = cells_without(bent, rough);
            mark_known(finer.reflected, row, &look.lattice, cells_without(all, rough));
            add_points(finer.direct, &look.lattice, easy, box.columns, y);
            bent = cells_without(bent, easy);
        }
        add_points(finer.whole, &look.lattice, bent, box.columns, y);
    }
    return look.has_reflected;
}
