/* Compresses a PNG in parallel. A strip is a band of rows, filtered and deflated into an IDAT chunk
 * of its own, so each thread can make one.
 *
 * In an animation, only some of a band's columns change from frame to frame. The band's template
 * holds the unchanging columns, already compressed. A strip is then those pieces, with the changed
 * columns compressed between them. */
#pragma once

#include "image/deflate.h"
#include "image/extent.h"
#include "image/pixel_format.h"

/* Compressed bytes, with the size and Adler-32 sum that they had before compression. */
typedef struct {
    Bits bits;
    size_t filtered_size;
    uint32_t adler;
} Piece;

/* Where pixels come from: `paint` fills a rectangle within one band. `pixels` is where the
 * first of those rows has its column 0. */
typedef struct {
    void (*paint)(uint8_t *pixels, size_t stride, const void *picture, Extent rows, Extent columns);
    const void *picture;
} Painter;

enum { STRIP_ROWS = 32 };

typedef struct {
    marbler_format format;
    Isa isa;
    int top, rows;
    Extent moving; /* the columns that can change */
} Band;

/* The band with this index from the top, with no moving columns. */
static inline Band band_of(marbler_format format, Isa isa, int index) {
    const int top = index * STRIP_ROWS;
    return (Band){format, isa, top, .rows = min_int(STRIP_ROWS, format.height - top)};
}

typedef struct {
    Band band;
    DeflateCode code;
    Piece stills[STRIP_ROWS + 1]; /* before each row's moving columns, and after the last row's */
} StripTemplate;

/* `typical` paints any one frame. These return false if memory runs out; free the results even
 * then. */
bool strip_template_create(StripTemplate *template, Band band, Painter typical);
void strip_template_free(StripTemplate *template);

/* The strip's bits are a whole chunk. It starts as {0}, and can be used again. */
bool strip_encode(Piece *strip, const StripTemplate *template, Painter painter);
