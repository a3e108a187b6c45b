/* The light on paint, with all its bounces inside the glass, by global ray bundles (Sbert, 1993;
 * Szirmay-Kalos, 1998).
 *
 * Bundles of parallel lines cross the marble in a few fixed directions. Light is swept along each
 * line both ways, from hit to hit. Such lines meet a surface as often as the cosine calls for, so
 * the mean radiance that arrives at the hits near a point is the irradiance there, over pi. The
 * means are kept in grids, from which the next sweep takes the radiance of each hit. */
#pragma once

#include "render/transport/bake/bake.h"
#include "render/transport/bake/splats.h"

typedef struct PaintSolver PaintSolver;

/* Bakes the lamps' volumes into `light`, and traces the lines. Free both even after a failure. */
marbler_status paint_solver_create(PaintSolver **solver, PaintLight *light, const Bake *bake,
                                   int index);
void paint_solver_free(PaintSolver *solver);
void paint_light_free(PaintLight *light);

/* Gathers the light round the marble, sweeps, and replaces the grids' contents. It goes on from the
 * last run's result. */
marbler_status paint_solver_run(PaintSolver *solver, PaintLight *light, const Bake *bake,
                                int marble);

/* ---- Between paint_solver.c and its kernels ---- */

/* Fills one row of a lamp's volume, in every layer. `shares` multiply the lamp's light as it enters
 * above each cell of the row. */
DECLARE_KERNEL(fill_lamp_row, const PaintLamp *lamp, const Marble *marble, int row,
               const Span3 *shares);

/* Where a line meets paint. Side 0 faces the line's start, and side 1 its end. */
typedef struct {
    Rgb albedo;        /* times the share of the line that the paint stops */
    Rgb transmittance; /* of the paint */
    Rgb clear;         /* the transmittance of the line from the hit before, or from its start */
    int cells[2];      /* in the grids, of each side */
    float blend[3];    /* towards the next cell along each axis */
    float weight;
} LineHit;

/* A hit with the light on each side: that of all the lamps, and that of the lesser ones. */
typedef struct {
    LineHit hit;
    Rgb lamps[2], gridded_lamps[2];
} LitLineHit;

typedef struct {
    Rgb clear;      /* the transmittance from the last hit to the end */
    Rgb outside[2]; /* the radiance that would come in at each end, if none were reflected */
    Float3 nearest; /* to the marble's centre */
    Float3 direction;
    float area;        /* of the bundle's cross-section that it stands for */
    float reflectance; /* of the glass at its ends; 1 past the critical angle */
    int ring;          /* by its distance from the centre */
    int hit_count;
} Line;

typedef struct {
    const Marble *marble;
    const PaintLamp *lamps;
    const bool *are_gridded; /* for each lamp */
    int lamp_count;
    int grid_side;
} LineSetup;

/* Traces MAX_LANES lines that have their places and areas, and appends their hits in order. `width`
 * is the gap between lines. There must be room for MOST_HITS on each. */
DECLARE_KERNEL(trace_lines, Line *lines, LitLineHit *hits, float width, const LineSetup *setup);

/* Turns rays at lines' ends, in the marble's axes, into the rays that leave the glass there. */
DECLARE_KERNEL(aim_line_ends, Rays *rays, const Marble *marble);
