/* Cuts rows of pixels at the marbles' outlines, and collects the pieces into batches. */
#include "render/frame/batch.h"

#include "base/isa.h"

/* A strip has at least so many pixels of a row, and so many columns. */
enum { PIXELS_ACROSS = 4, LEAST_LOG2_STRIP = 3 };

/* batch_box() takes this many columns at once, so that the strips of a band all fit in a batcher.
 */
enum { BOX_COLUMNS = 512 };

void batcher_start(Batcher *batcher, const Outlines *outlines, Box box, int spacing,
                   BatchSink *sink, void *user) {
    for (Region region = 0; region < REGIONS; region++) {
        Batch *batch = &batcher->batches[region];
        batch->pixels.count = batch->run_count = 0;
        batch->region = region;
        batch->marble = -1;
    }
    batcher->columns = box.columns;
    batcher->first_unsorted = outlines->floor_diverges    ? REGIONS
                              : outlines->marbles_diverge ? REGION_BACKGROUND
                                                          : 0;
    batcher->log2_strip = LEAST_LOG2_STRIP;
    while (1 << batcher->log2_strip < PIXELS_ACROSS * spacing) batcher->log2_strip++;
    batcher->waiting_count = 0;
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

static void add_to_group(Batcher *batcher, int group, PixelRun run) {
    Batch *batch = &batcher->batches[group % REGIONS];
    const int marble =
        batch->region == REGION_BACKGROUND ? -1 : batcher->outlines[group / REGIONS]->marble;
    if (batch->marble != marble) flush(batcher, batch);
    batch->marble = marble;
    add_run(batcher, batch, run);
}

typedef enum { BY_STRIP, BY_GROUP } SortKey;

static inline int key_of(const StripRun *run, const Batcher *batcher, SortKey key) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): a sort fills every place
    return key == BY_GROUP ? run->group : (run->x - batcher->columns.begin) >> batcher->log2_strip;
}

/* A counting sort, which keeps the order of runs whose keys are equal. */
static inline void sort_runs(StripRun *to, const StripRun *from, const Batcher *batcher,
                             SortKey key) {
    enum { MOST_KEYS = REGIONS * (MAX_MARBLES + 1) };
    _Static_assert(MOST_KEYS > INT16_MAX >> LEAST_LOG2_STRIP, "every strip has a key");
    const StripRun last = {(int16_t)batcher->columns.end,
                           .group = (uint16_t)(REGIONS * batcher->count + REGION_BACKGROUND)};
    const int keys = key_of(&last, batcher, key) + 1;
    uint16_t starts[MOST_KEYS + 1];
    memset(starts, 0, (size_t)(keys + 1) * sizeof *starts);
    for (int i = 0; i < batcher->waiting_count; i++) starts[key_of(&from[i], batcher, key) + 1]++;
    for (int i = 0; i < keys; i++) starts[i + 1] += starts[i];
    for (int i = 0; i < batcher->waiting_count; i++)
        to[starts[key_of(&from[i], batcher, key)]++] = from[i];
}

static void release_waiting(Batcher *batcher) {
    StripRun by_strip[MOST_STRIP_RUNS];
    sort_runs(by_strip, batcher->waiting, batcher, BY_STRIP);
    sort_runs(batcher->waiting, by_strip, batcher, BY_GROUP);
    for (const StripRun *run = batcher->waiting; run < batcher->waiting + batcher->waiting_count;
         run++)
        add_to_group(batcher, run->group, (PixelRun){run->x, run->y, run->count, run->stride});
    batcher->waiting_count = 0;
}

/* Most strides are 1 or 2, which need no division. */
static inline int pixels_in(int columns, int stride) {
    return stride <= 2 ? (columns + stride - 1) >> (stride - 1) : divide_up(columns, stride);
}

static void cut_into_strips(Batcher *batcher, int group, PixelRun run) {
    const int width = 1 << batcher->log2_strip;
    while (run.count > 0) {
        const int room = width - ((run.x - batcher->columns.begin) & (width - 1)),
                  count = min_int(run.count, pixels_in(room, run.stride));
        if (batcher->waiting_count == MOST_STRIP_RUNS) release_waiting(batcher);
        batcher->waiting[batcher->waiting_count++] = (StripRun){
            (int16_t)run.x, (int16_t)run.y, (uint8_t)count, (uint8_t)run.stride, (uint16_t)group};
        run.x += count * run.stride;
        run.count -= count;
    }
}

void batcher_add(Batcher *batcher, int y, Extent columns, int stride) {
    while (columns.begin < columns.end) {
        const RegionRun found = region_run_at(batcher, columns.begin, y, columns.end);
        const int group = found.outline * REGIONS + (int)found.region;
        const PixelRun run = {columns.begin, y, pixels_in(found.end - columns.begin, stride),
                              stride};
        if (found.region < batcher->first_unsorted) {
            cut_into_strips(batcher, group, run);
        } else {
            add_to_group(batcher, group, run);
        }
        columns.begin += run.count * stride;
    }
}

void batcher_finish(Batcher *batcher) {
    if (batcher->waiting_count > 0) release_waiting(batcher);
    for (int i = 0; i < REGIONS; i++) flush(batcher, &batcher->batches[i]);
}

void batch_box(const Outlines *outlines, Box box, BatchSink *sink, void *user) {
    Batcher batcher;
    batcher_start(&batcher, outlines, box, 1, sink, user);
    for (int left = box.columns.begin; left < box.columns.end; left += BOX_COLUMNS) {
        const Extent columns = {left, min_int(left + BOX_COLUMNS, box.columns.end)};
        for (int y = box.rows.begin; y < box.rows.end; y++) batcher_add(&batcher, y, columns, 1);
    }
    batcher_finish(&batcher);
}
