/* Turns what a frame's samples see into pixels. */
#pragma once

#include "image/png_strip.h"
#include "render/film/bloom.h"
#include "render/film/film.h"
#include "render/frame/batch.h"
#include "render/frame/lens_grid.h"

/* The samples that are summed for a pixel. */
typedef struct {
    const Integrator *integrators; /* one for each of the film's views */
    Film film;
} SampleSet;

/* All that it takes to render one of a frame's passes. */
typedef struct {
    Aov aov;
    Film film;   /* through a lens it has one sample, the mean of those of the levels */
    Film sparse; /* the same with one sample of each view, for adaptive shading's first look */
    int samples_asked; /* film.samples, before it was rounded up to a multiple of the views */
    const Integrator *integrators; /* one for each of the film's views */
    const Integrator *middle;      /* of the shutter's time, and of the lens */
    const Integrator *widened;     /* as in FrameViews */
    const Outlines *outlines;
    const Streaks *streaks;
    bool blends_light; /* at an outline, in place of finished colours */
    Bloom bloom;

    SampleSet levels[MAX_LENS_LEVELS]; /* ever more views of the lens */
    int level_count;                   /* 0 without a lens */
    LensGrid lens_grid;                /* which chooses among the levels, if there are several */

    float smoothness; /* the tolerance of adaptive.c, from 0 to 1; 0 if every pixel is shaded */
    const Context *context;
} RenderPass;

/* Makes the pass's lens grid. */
marbler_status sample_lens(RenderPass *pass, const FrameViews *views, marbler_error *error);

/* Makes the bloom of the middle instant. Its light is found here and again for the pixels, so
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
void trace_samples(Channels *marbles, Channels *rest, const RenderPass *pass,
                   const Integrator *integrators, const Film *film, const Batch *batch);

/* The same for a batch that one marble fills, with its reflected light kept apart. */
void trace_split(Channels *direct, const LightSplit *split, const RenderPass *pass,
                 const Integrator *integrators, const Film *film, const Batch *batch);

/* Finishes the sums of a batch that is on no rim. It changes them. */
void develop_batch(Codes *codes, Channels *sums, const RenderPass *pass, const Film *film,
                   const Batch *batch);

/* Traces and develops. */
void shade_batch(Codes *codes, const RenderPass *pass, const Film *film, const Batch *batch);

void store_batch(const Rectangle *rectangle, const Codes *codes, const Batch *batch);

/* A sink that shades each pixel into a Rectangle. */
BatchSink render_batch;

void render_adaptively(Rectangle *rectangle);
