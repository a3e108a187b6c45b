/* Depth of field, as a blur of the finished picture. It is cut into slices by depth. Each is
 * blurred by a disc of its own size, and they are laid over one another (Kraus and Strengert,
 * 2007). */
#pragma once

#include "image/extent.h"
#include "render/core/context.h"
#include "render/core/span.h"
#include "scene/values/param.h"

/* The planes of a film's channels, side by side. In place of the coverage, a sharp texel has its
 * place among the slices. */
typedef struct {
    float planes[CHANNEL_PLANES];
} DefocusTexel;

/* DepthSlice 0 is in focus, and those before it are nearer. Up to the last of the even ones, a
 * slice's number is its radius in pixels. Each further one is larger by a fixed ratio. */
enum { EVEN_SLICES = 3, MOST_SLICE = 31 };
#define SLICE_OCTAVES 0.5F

/* Pixels along a side of the cells in which the slices are noted. */
enum { DEFOCUS_CELL = 16 };

typedef struct {
    Size size;
    float far_radius; /* of the blur at infinity, in pixels */
    float focus;
    DefocusTexel *texels; /* sharp, and then blurred; NULL if there is no defocus */
    uint64_t *slices;     /* for each cell, a bit for each that it has */
} Defocus;

/* `spread` is the aperture's radius times the focal length. Free it even after a failure. */
marbler_status defocus_start(Defocus *defocus, Size size, double spread, double focus,
                             marbler_error *error);
void defocus_free(Defocus *defocus);

/* Keeps `gain` times the sums. Threads may store different rows of cells. */
DECLARE_KERNEL(store_sharp, const Defocus *defocus, const Channels *sums, float gain,
               const float *depths, const Pixels *pixels);

marbler_status defocus_blur(Defocus *defocus, const Context *context, marbler_error *error);

void defocus_read(Channels *sums, const Defocus *defocus, float gain, const Pixels *pixels);

/* ---- One slice of one tile ---- */

enum { MOST_DISC_REACH = 7 };

/* A wide slice is blurred on a coarse grid. */
typedef struct {
    int number;
    int shift; /* log2 of the pixels along a side of that grid's texels */
    int reach; /* of its disc, in those texels */
    float disc[2 * MOST_DISC_REACH + 1][2 * MOST_DISC_REACH + 1];
} DepthSlice;

static inline size_t defocus_cell(const Defocus *defocus, int x, int y) {
    return (size_t)(y / DEFOCUS_CELL) * (size_t)divide_up(defocus->size.width, DEFOCUS_CELL) +
           (size_t)(x / DEFOCUS_CELL);
}

/* Blurs what the slice has within `from`, and lays it under what `blurred` has within `to`. The
 * scratch needs room for a texel of each of those pixels, and a border of two. */
DECLARE_KERNEL(lay_slice, DefocusTexel *blurred, DefocusTexel *scratch, const Defocus *defocus,
               const DepthSlice *slice, Box from, Box to);
