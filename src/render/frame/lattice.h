/* Values at evenly spaced pixels of one tile, which adaptive shading interpolates where it can.
 *
 * A value's *bend* is its second difference. In a *cell* between four values whose bends are all
 * under some tolerance, bilinear interpolation is right to about an eighth of that tolerance. */
#pragma once

#include "image/png_strip.h"
#include "render/film/film.h"
#include "render/frame/batch.h"

enum { MOST_LATTICE_ROWS = STRIP_ROWS / 2 + 1 };

/* The first and the last column only give the others their bends, so cell i lies between columns
 * i + 1 and i + 2. The first and the last row have no bend down. */
typedef struct {
    Codes values[MOST_LATTICE_ROWS + 1]; /* kernels read a little past a row */
    float bends[MOST_LATTICE_ROWS + 1][SPAN];
    int spacing;   /* in pixels: 2 or 4 */
    int left, top; /* the pixel of the first value */
    int cells;     /* in a row; at most SPAN - 3 */
    int rows;
} Lattice;

/* Lays a lattice over some pixels of one band. Its columns are multiples of the spacing, so a pixel
 * has the same cell whichever others are asked for. All bends start at 0. */
void lattice_start(Lattice *lattice, int spacing, Box pixels);

/* The pixels that its values span. */
Box lattice_box(const Lattice *lattice);

/* Hands over the pixel of each of its values. */
void lattice_add_to_batcher(const Lattice *lattice, Batcher *batcher);

/* How many of a view's beam widths away a hairline must be to show in none of the cells round a
 * value. It shows up to one pixel from its edge, and a pixel lies up to half a cell's diagonal from
 * the nearest value. */
static inline float lookout_widths(const Lattice *lattice, const View *view) {
    return (float)((1 + M_SQRT1_2 * lattice->spacing) / (view->footprint * view->focal_length));
}

/* Copies in the first few planes of values of a batch, whose runs have the lattice's spacing. */
void lattice_store(Lattice *lattice, const Batch *batch, const Codes *values, int planes);

/* Sets the bends of a batch's values. A bend of 1 keeps the cells round it from being smooth. */
void lattice_store_bends(Lattice *lattice, const Batch *batch, const float *bends);

/* Adds the bends that the first few planes of values have. */
void lattice_add_bends(Lattice *lattice, int planes, Isa isa);

/* Some of a row's cells, with a bit for each. */
typedef struct {
    uint64_t words[SPAN / 64];
} CellSet;

static inline CellSet cells_without(CellSet cells, CellSet others) {
    for (int word = 0; word < SPAN / 64; word++) cells.words[word] &= ~others.words[word];
    return cells;
}

/* The cells under a row of values that have a corner bent by more than the tolerance. */
CellSet bent_cells(const Lattice *lattice, int row, float tolerance, Isa isa);

/* Lists the pixel columns of each unbroken stretch of the cells, as far as they lie `within` some
 * columns, and returns how many stretches there are. */
int list_stretches(Extent stretches[SPAN / 2], const Lattice *lattice, CellSet cells,
                   Extent within);

/* Sets all values of a lattice by interpolating one of twice its spacing, which must cover it. */
void lattice_refine(Lattice *fine, const Lattice *coarse, int planes);

/* Adds `gain` times the first three planes, interpolated at each of a batch's pixels. The lattice's
 * spacing must be 2. */
void lattice_add_interpolated(Span3 *sums, const Lattice *lattice, const Batch *batch, float gain);

/* ---- Between lattice.c and its kernels ---- */

/* How far each of a row's values is from the line through its neighbours, across and, if there are
 * rows on both sides, down. It is added to `bends`, from the second on. */
DECLARE_KERNEL(find_bends, float *bends, const Codes *above, const Codes *row, const Codes *below,
               int planes, int count);

/* Sets a bit for each of a row of cells that has a corner bent by more than `most`. */
DECLARE_KERNEL(find_bent_cells, uint64_t bits[SPAN / 64], const float *top, const float *bottom,
               float most, int count);
