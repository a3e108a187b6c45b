/* Turns what a frame's samples see into pixels. */
#pragma once

#include "image/png_strip.h"
#include "render/film/bloom.h"
#include "render/film/defocus.h"
#include "render/film/film.h"
#include "render/frame/batch.h"

/* All that painting needs of a frame, for one of its passes. */
typedef struct {
    Aov aov;
    Film film;
    Film sparse;                   /* the same, with one sample of each view: for the lattice */
    const Integrator *integrators; /* one for each of the film's views */
    const Integrator *middle;      /* of the shutter's time, and of the lens */
    const Outlines *outlines;
    bool blends_light; /* at an outline, in place of finished colours */
    Bloom bloom;
    Defocus defocus;  /* if it is not empty, the picture is read from it */
    float smoothness; /* see lattice.c; 0 if every pixel is shaded */
    const Context *context;
} RenderPass;

/* Takes the whole picture, and blurs it as that lens would. */
marbler_status render_defocused(RenderPass *pass, Lens lens, marbler_error *error);

/* Makes the bloom of the middle instant. Its light is found here and again when it is painted, so
 * that no whole frame of it need be kept. */
marbler_status render_bloom(RenderPass *pass, const WorldParams *params, marbler_error *error);

/* Fills a rectangle that starts at the top of a band of STRIP_ROWS, and stays within that.
 * `pixels` is where its first row has its column 0. A pixel is the same in any rectangle. */
void render_rectangle(uint8_t *pixels, size_t stride, const RenderPass *pass, Extent rows,
                      Extent columns);

/* ---- Within this folder ---- */

typedef struct {
    const RenderPass *pass;
    uint8_t *pixels;
    size_t stride;
    Extent rows, columns;
} Rectangle;

/* Sums the film's samples. What the marbles have of a rim goes in `marbles`, and all else in
 * `rest`. The two may be one. */
void expose(Channels *marbles, Channels *rest, const RenderPass *pass, const Film *film,
            const Batch *batch);

void shade_batch(Codes *codes, const RenderPass *pass, const Film *film, const Batch *batch);

/* A sink that shades each pixel into a Rectangle. */
BatchSink render_batch;

void render_adaptively(Rectangle *rectangle);

/* How far each of a row's codes is from the line through its neighbours, across and, if there are
 * rows on both sides, down. It is added to `bends`, from the second on. */
DECLARE_KERNEL(find_bends, float *bends, const Codes *above, const Codes *row, const Codes *below,
               int planes, int count);

/* Sets a bit for each of a row of cells that has a corner bent by more than `most`. */
DECLARE_KERNEL(find_bent_cells, uint64_t bits[SPAN / 64], const float *top, const float *bottom,
               float most, int count);
