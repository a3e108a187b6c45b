/* Projects each marble onto the film, and lists the columns that it covers in each row. */
#include "render/frame/outlines.h"

#include <stdlib.h>

/* The rim is wider than the outline needs, so that no cell of adaptive shading can reach across it.
 */
#define RIM_INSIDE 2.0
#define RIM_OUTSIDE 1.0

/* Under no alpha, a marble's colours bleed this far past its edge: enough for a filter that shrinks
 * the marble to two dozen pixels. */
#define BLEED_PIXELS 8.0
#define BLEED_RADII (1 / 12.0)

static double blur_of(const Integrator *integrator, int marble) {
    return blur_reach(&integrator->view, integrator->lens,
                      integrator->trace.world->marbles[marble].ball);
}

static Disc bleed_of(const Integrator *integrator, int marble, bool bleeds) {
    const MarbleView *marble_view = &integrator->marbles[marble].view;
    return disc_grown(
        &integrator->view, marble_view->disc,
        blur_of(integrator, marble) +
            (bleeds ? BLEED_PIXELS + BLEED_RADII * marble_view->eye.radius : RIM_OUTSIDE));
}

static void add_view(Outline *outline, const Integrator *integrator, bool is_first, bool bleeds) {
    const View *view = &integrator->view;
    const double blur = blur_of(integrator, outline->marble);
    const Disc disc = integrator->marbles[outline->marble].view.disc,
               inner = disc_grown(view, disc,
                                  -RIM_INSIDE - blur - depth_of_seams(integrator, outline->marble)),
               outer = disc_grown(view, disc, RIM_OUTSIDE + blur),
               bleed = bleed_of(integrator, outline->marble, bleeds);
    for (int y = outline->box.rows.begin; y < outline->box.rows.end; y++) {
        OutlineRow *row = &outline->rows[y - outline->box.rows.begin];
        const Extent inside = disc_row(view, inner, y);
        row->inner = is_first ? inside : extent_within(inside, row->inner);
        row->outer = extent_union(row->outer, disc_row(view, outer, y));
        row->bleed = bleeds ? extent_union(row->bleed, disc_row(view, bleed, y)) : row->outer;
    }
}

marbler_status outlines_create(Outlines *outlines, const Integrator *integrators, int count,
                               bool bleeds, marbler_error *error) {
    const World *world = integrators->trace.world;
    const int marbles = world->count;
    const Size size = integrators->view.size;
    const Box known = {{-OUTLINE_MARGIN, size.width + OUTLINE_MARGIN},
                       {0, size.height + OUTLINE_MARGIN}};
    *outlines =
        (Outlines){.items = calloc((size_t)marbles, sizeof(Outline)),
                   .marbles_diverge = marbles > 1 || !has_only_cloud(&world->marbles->interior),
                   .floor_diverges = marbles > 1 && world->floor.is_on};
    if (!outlines->items) return NO_MEMORY(error);
    size_t rows = 1;
    for (int i = 0; i < marbles; i++) {
        Outline outline = {.marble = integrators[count / 2].order[i]};
        for (const Integrator *each = integrators; each < integrators + count; each++)
            outline.box = box_union(outline.box,
                                    disc_box(&each->view, bleed_of(each, outline.marble, bleeds)));
        if (!boxes_meet(outline.box, known)) continue;
        outline.box.rows = extent_within(outline.box.rows, known.rows);
        rows += (size_t)(outline.box.rows.end - outline.box.rows.begin);
        outlines->items[outlines->count++] = outline;
    }

    OutlineRow *next = outlines->rows = calloc(rows, sizeof *next);
    if (!next) return NO_MEMORY(error);
    for (Outline *each = outlines->items; each < outlines->items + outlines->count; each++) {
        each->rows = next;
        next += each->box.rows.end - each->box.rows.begin;
        for (int i = 0; i < count; i++) add_view(each, &integrators[i], i == 0, bleeds);
    }
    return MARBLER_OK;
}

void outlines_free(Outlines *outlines) {
    free(outlines->items);
    free(outlines->rows);
    *outlines = (Outlines){0};
}
