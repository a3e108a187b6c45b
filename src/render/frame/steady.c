/* Tries a few pixels of each block both ways, to find out whether it is steady. See steady.h. */
#include "render/frame/steady.h"

/* Blocks are squares, which start at multiples of their side. Their trial pixels lie this far
 * apart, and include those on all four borders. */
enum { BLOCK_SIDE = STRIP_ROWS, TRIAL_SPACING = 8 };
_Static_assert((int)BLOCK_SIDE <= OUTLINE_MARGIN, "a block may overhang the picture");

/* So many blocks are tried at once. */
enum { MOST_BLOCKS = 16 };

typedef struct {
    const RenderPass *whole, *middle;
    int left;                    /* the first block's first column */
    bool moves[MOST_BLOCKS + 2]; /* by block, after one spare entry */
} Trial;

bool may_be_steady(const RenderPass *pass) {
    return pass->smoothness > 0 && pass->film.views > 1 &&
           pass->film.format.height >= LARGE_PICTURE_ROWS;
}

/* A trial pixel on the border between two blocks speaks for both. */
static void try_pixels(const Batch *batch, void *user) {
    Trial *trial = user;
    Codes blended, middle;
    shade_batch(&blended, trial->whole, &trial->whole->film, batch);
    shade_batch(&middle, trial->middle, &trial->middle->film, batch);
    for (int i = 0; i < batch->pixels.count; i++) {
        float most = 0;
        for (int plane = 0; plane < trial->whole->film.format.channels; plane++)
            most = fmaxf(most, fabsf(blended.planes[plane][i] - middle.planes[plane][i]));
        if (most <= STEADY_TOLERANCE * trial->whole->smoothness) continue;
        const int x = (int)batch->pixels.x[i] - trial->left + BLOCK_SIDE;
        trial->moves[(x - 1) / BLOCK_SIDE] = trial->moves[x / BLOCK_SIDE] = true;
    }
}

static void try_blocks(Trial *trial, int top, int count) {
    const Box box = {{trial->left, trial->left + count * BLOCK_SIDE + 1},
                     {top, top + BLOCK_SIDE + 1}};
    Batcher batcher;
    batcher_start(&batcher, trial->whole->outlines, box, TRIAL_SPACING, try_pixels, trial);
    for (int y = top; y < box.rows.end; y += TRIAL_SPACING)
        batcher_add(&batcher, y, box.columns, TRIAL_SPACING);
    batcher_finish(&batcher);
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
    Trial trial = {rectangle->pass, middle, .left = left};
    try_blocks(&trial, rectangle->rows.begin, count);
    const bool *moves = trial.moves + 1;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && moves[end] == moves[first]) end++;
        Rectangle part = *rectangle;
        part.pass = moves[first] ? rectangle->pass : middle;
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
