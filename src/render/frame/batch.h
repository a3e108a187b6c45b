/* Gathers scattered pixels into full spans, each of which lies in one region of the picture.
 *
 * A vector costs as much as all the ways that its lanes take. Where rays diverge, pixels are
 * therefore sorted into narrow upright *strips*, so that a vector's pixels make a small block and
 * not a long row. No pixel's value depends on that order. */
#pragma once

#include "render/frame/outlines.h"

/* Only pixels on a rim may see more than one thing, and those past it into which a marble's colour
 * bleeds. */
typedef enum { REGION_BLEED, REGION_RIM, REGION_MARBLE, REGION_BACKGROUND, REGIONS } Region;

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

/* The part of a run that lies in one strip, while it waits to be sorted. */
typedef struct {
    int16_t x, y;
    uint8_t count, stride;
    uint16_t group; /* REGIONS times its outline's place in the batcher's list, plus its region */
} StripRun;

enum { MOST_STRIP_RUNS = 4096 };

typedef struct {
    const Outline *outlines[MAX_MARBLES]; /* those that reach into its box */
    int count;
    Extent columns;
    Region first_unsorted; /* the regions before this one are sorted into strips */
    int log2_strip;        /* of a strip's width in pixels */
    StripRun waiting[MOST_STRIP_RUNS];
    int waiting_count;
    Batch batches[REGIONS];
    BatchSink *sink;
    void *user;
} Batcher;

/* For pixels within a box, which mostly lie `spacing` apart. */
void batcher_start(Batcher *batcher, const Outlines *outlines, Box box, int spacing,
                   BatchSink *sink, void *user);

/* Adds the first of the columns, and every `stride`th after it. */
void batcher_add(Batcher *batcher, int y, Extent columns, int stride);

/* Hands over what is left. */
void batcher_finish(Batcher *batcher);

/* Hands over every pixel of a box. */
void batch_box(const Outlines *outlines, Box box, BatchSink *sink, void *user);
