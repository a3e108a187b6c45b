/* Cuts rows of pixels at the marbles' outlines, and collects the pieces into batches. */
#include "render/frame/batch.h"

#include "base/isa.h"

void batcher_start(Batcher *batcher, const Outlines *outlines, Box box, BatchSink *sink,
                   void *user) {
    for (Batch *batch = batcher->batches; batch < batcher->batches + BATCHES; batch++) {
        batch->pixels.count = batch->run_count = 0;
        batch->region = (Region)((batch - batcher->batches) / BATCH_SLOTS);
        batch->marble = -1;
    }
    batcher->count = 0;
    for (const Outline *each = outlines->items; each < outlines->items + outlines->count; each++) {
        if (boxes_meet(each->box, box)) batcher->outlines[batcher->count++] = each;
    }
    batcher->sink = sink;
    batcher->user = user;
}

static void flush(const Batcher *batcher, Batch *batch) {
    if (batch->pixels.count == 0) return;
    pixels_pad(&batch->pixels);
    batcher->sink(batch, batcher->user);
    batch->pixels.count = batch->run_count = 0;
}

static void add_run(const Batcher *batcher, Batch *batch, PixelRun run) {
    Pixels *pixels = &batch->pixels;
    while (run.count > 0) {
        const int count = min_int(run.count, SPAN - pixels->count);
        float *x = pixels->x + pixels->count, *y = pixels->y + pixels->count;
        /* Most runs are short, and a loop that overshoots is the same for all of those. */
        for (int i = 0; i < count; i += MAX_LANES) {
            const float first = (float)(run.x + i * run.stride);
#pragma omp simd
            for (int k = 0; k < MAX_LANES; k++)
                x[i + k] = first + (float)k * (float)run.stride, y[i + k] = (float)run.y;
        }
        batch->runs[batch->run_count++] = (PixelRun){run.x, run.y, count, run.stride};
        pixels->count += count;
        run.x += count * run.stride;
        run.count -= count;
        if (pixels->count == SPAN) flush(batcher, batch);
    }
}

/* Some columns of a row that lie in one region. */
typedef struct {
    Region region;
    int outline; /* in the batcher's list */
    int end;
} RegionRun;

/* Ends a stretch that starts at x where it would cross an end of the extent. */
static void stop_at(RegionRun *found, int x, Extent extent) {
    const int next = x < extent.begin ? extent.begin : extent.end;
    if (next > x && next < found->end && !extent_is_empty(extent)) found->end = next;
}

/* Inline, since a RegionRun would be returned through memory, and stall. */
static inline __attribute__((always_inline)) RegionRun region_run_at(const Batcher *batcher, int x,
                                                                     int y, int end) {
    RegionRun found = {REGION_BACKGROUND, 0, end};
    for (int i = 0; i < batcher->count; i++) {
        const Outline *outline = batcher->outlines[i];
        if (!extent_has(outline->box.rows, y)) continue;
        const OutlineRow *row = &outline->rows[y - outline->box.rows.begin];
        stop_at(&found, x, row->bleed);
        if (!extent_has(row->bleed, x)) continue;
        stop_at(&found, x, row->outer);
        if (extent_has(row->outer, x)) {
            stop_at(&found, x, row->inner);
            return (RegionRun){extent_has(row->inner, x) ? REGION_MARBLE : REGION_RIM, i,
                               found.end};
        }
        if (found.region == REGION_BACKGROUND) found = (RegionRun){REGION_BLEED, i, found.end};
    }
    return found;
}

void batcher_add(Batcher *batcher, int y, Extent columns, int stride) {
    while (columns.begin < columns.end) {
        const RegionRun found = region_run_at(batcher, columns.begin, y, columns.end);
        const int width = found.end - columns.begin,
                  count = stride == 1 ? width : divide_up(width, stride),
                  marble = found.region == REGION_BACKGROUND
                               ? -1
                               : batcher->outlines[found.outline]->marble;
        Batch *batch =
            &batcher->batches[(int)found.region * BATCH_SLOTS + found.outline % BATCH_SLOTS];
        if (batch->marble != marble) flush(batcher, batch);
        batch->marble = marble;
        add_run(batcher, batch, (PixelRun){columns.begin, y, count, stride});
        columns.begin += count * stride;
    }
}

void batcher_finish(Batcher *batcher) {
    for (int i = 0; i < BATCHES; i++) flush(batcher, &batcher->batches[i]);
}

/* In strips that are narrow enough for few marbles to want one slot. */
void batch_box(const Outlines *outlines, Box box, BatchSink *sink, void *user) {
    const int width = outlines->count > BATCH_SLOTS ? SPAN : box.columns.end - box.columns.begin;
    for (int left = box.columns.begin; left < box.columns.end; left += width) {
        const Extent columns = {left, min_int(left + width, box.columns.end)};
        Batcher batcher;
        batcher_start(&batcher, outlines, (Box){columns, box.rows}, sink, user);
        for (int y = box.rows.begin; y < box.rows.end; y++) batcher_add(&batcher, y, columns, 1);
        batcher_finish(&batcher);
    }
}
