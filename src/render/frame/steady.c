/* Tries a few pixels of each block both ways, to find out whether it is steady. See steady.h. */
#include "render/frame/steady.h"

/* Blocks are squares, which start at multiples of their side. So many are tried at once. */
enum { BLOCK_SIDE = STRIP_ROWS, MOST_BLOCKS = 16 };

/* Each row has a trial pixel in every so many columns, shifted from the last row's by nearly a
 * golden section of that. No edge can run far between the points of such a lattice. A trial pixel
 * speaks for every block within its reach. */
enum { TRIAL_SPACING = 47, TRIAL_SHIFT = 29, TRIAL_REACH = 8 };

typedef struct {
    const RenderPass *whole, *middle;
    Extent columns;  /* of the blocks */
    unsigned moving; /* a bit for each block */
} Trial;

bool may_be_steady(const RenderPass *pass) {
    return pass->smoothness > 0 && pass->film.views > 1 &&
           pass->film.format.height >= LARGE_PICTURE_ROWS;
}

static Extent widened(Extent extent) {
    return (Extent){extent.begin - TRIAL_REACH, extent.end + TRIAL_REACH};
}

/* A bit for each of the blocks that lie within reach of some columns. */
static unsigned blocks_near(const Trial *trial, Extent columns) {
    columns = extent_within(widened(columns), trial->columns);
    unsigned blocks = 0;
    for (int x = columns.begin / BLOCK_SIDE * BLOCK_SIDE; x < columns.end; x += BLOCK_SIDE)
        blocks |= 1U << (x - trial->columns.begin) / BLOCK_SIDE;
    return blocks;
}

static void try_pixels(const Batch *batch, void *user) {
    Trial *trial = user;
    Codes blended, middle;
    shade_batch(&blended, trial->whole, &trial->whole->film, batch);
    shade_batch(&middle, trial->middle, &trial->middle->film, batch);
    for (int i = 0; i < batch->pixels.count; i++) {
        float most = 0;
        for (int plane = 0; plane < trial->whole->film.format.channels; plane++)
            most = fmaxf(most, fabsf(blended.planes[plane][i] - middle.planes[plane][i]));
        const int x = (int)batch->pixels.x[i];
        if (most > STEADY_TOLERANCE * trial->whole->smoothness)
            trial->moving |= blocks_near(trial, (Extent){x, x + 1});
    }
}

/* Adds those trial pixels of a row that can still tell something new. */
static void add_trial_pixels(Batcher *batcher, const Trial *trial, int y, Extent columns) {
    const int first = columns.begin + TRIAL_SPACING - 1 -
                      (columns.begin + y * TRIAL_SHIFT + TRIAL_SPACING - 1) % TRIAL_SPACING;
    for (int x = first; x < columns.end; x += TRIAL_SPACING) {
        const Extent pixel = {x, x + 1};
        if (blocks_near(trial, pixel) & ~trial->moving) batcher_add(batcher, y, pixel, 1);
    }
}

/* A block that has a streak needs no trial. The rows are tried in two rounds, since a few are
 * enough to find most of the shadows and images that move. */
static void try_blocks(Trial *trial, int top) {
    const Box film = view_box(&trial->whole->middle->view),
              box = {extent_within(widened(trial->columns), film.columns),
                     extent_within(widened((Extent){top, top + BLOCK_SIDE}), film.rows)};
    Batcher batcher;
    batcher_start(&batcher, trial->whole->outlines, box, TRIAL_REACH, try_pixels, trial);
    const Streaks *streaks = trial->whole->streaks;
    for (const Box *each = streaks->boxes; each < streaks->boxes + streaks->count; each++) {
        if (boxes_meet(*each, box)) trial->moving |= blocks_near(trial, each->columns);
    }
    for (int round = 0; round < 2; round++) {
        for (int y = box.rows.begin; y < box.rows.end; y++) {
            if ((y % TRIAL_REACH != 0) == round) add_trial_pixels(&batcher, trial, y, box.columns);
        }
        batcher_finish(&batcher);
    }
}

static RenderPass at_middle_instant(const RenderPass *whole) {
    RenderPass pass = *whole;
    pass.integrators = whole->middle;
    pass.film = film_with_views(&whole->film, 1, whole->samples_asked);
    pass.sparse = film_with_views(&whole->film, 1, 1);
    return pass;
}

/* Neighbouring blocks that are alike are rendered together. */
static void render_blocks(const Rectangle *rectangle, const RenderPass *middle, int left) {
    const int count = min_int(divide_up(rectangle->columns.end - left, BLOCK_SIDE), MOST_BLOCKS);
    Trial trial = {rectangle->pass, middle, .columns = {left, left + count * BLOCK_SIDE}};
    try_blocks(&trial, rectangle->rows.begin);
    for (int first = 0, end = 0; first < count; first = end) {
        const bool moves = trial.moving >> first & 1;
        while (end < count && (trial.moving >> end & 1) == moves) end++;
        Rectangle part = *rectangle;
        part.pass = moves ? rectangle->pass : middle;
        part.columns = extent_within((Extent){left + first * BLOCK_SIDE, left + end * BLOCK_SIDE},
                                     rectangle->columns);
        render_adaptively(&part);
    }
}

void render_by_steadiness(Rectangle *rectangle) {
    const RenderPass middle = at_middle_instant(rectangle->pass);
    const Extent columns = rectangle->columns;
    for (int left = columns.begin / BLOCK_SIDE * BLOCK_SIDE; left < columns.end;
         left += MOST_BLOCKS * BLOCK_SIDE)
        render_blocks(rectangle, &middle, left);
}
