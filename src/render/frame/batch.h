/* Gathers scattered pixels into full spans, each of which lies in one region of the picture. */
#pragma once

#include "render/frame/outlines.h"

/* Only pixels on a rim may see more than one thing, and those past it into which a marble's colour
 * bleeds. */
typedef enum { REGION_BLEED, REGION_RIM, REGION_MARBLE, REGION_BACKGROUND } Region;

/* Some pixels of one row, `stride` columns apart. */
typedef struct {
    int x, y, count, stride;
} PixelRun;

typedef struct {
    Pixels pixels;
    PixelRun runs[SPAN]; /* the same pixels, in the same order */
    int run_count;
    Region region;
    int marble; /* whose region it is */
} Batch;

/* Takes a batch whenever one is full. */
typedef void BatchSink(const Batch *batch, void *user);

/* So many marbles can have batches waiting. Another one sends those of its slot off early. */
enum { BATCH_SLOTS = 8, BATCHES = BATCH_SLOTS * REGION_BACKGROUND + 1 };

typedef struct {
    Batch batches[BATCHES];
    const Outline *outlines[MAX_MARBLES]; /* those that reach into its box */
    int count;
    BatchSink *sink;
    void *user;
} Batcher;

/* For pixels within a box. */
void batcher_start(Batcher *batcher, const Outlines *outlines, Box box, BatchSink *sink,
                   void *user);

/* Adds the first of the columns, and every `stride`th after it. */
void batcher_add(Batcher *batcher, int y, Extent columns, int stride);

/* Hands over what is left. */
void batcher_finish(Batcher *batcher);

/* Hands over every pixel of a box. */
void batch_box(const Outlines *outlines, Box box, BatchSink *sink, void *user);
