/* Where the marbles' edges are in a frame, row by row. */
#pragma once

#include "render/frame/integrator.h"

/* A marble fills the first of these in every view, and is nowhere outside the second. Its colour
 * bleeds into the third. */
typedef struct {
    Extent inner, outer, bleed;
} OutlineRow;

typedef struct {
    int marble;
    Box box;
    OutlineRow *rows; /* of that box */
} Outline;

/* Of the marbles that show, from the front to the back. */
typedef struct {
    Outline *items;
    int count;
    OutlineRow *rows;

    /* Whether neighbouring rays often take different ways: on a marble, and on the floor. */
    bool marbles_diverge, floor_diverges;
} Outlines;

/* A pixel depends on none that is further off than this. */
enum { PIXEL_SUPPORT = 6 };

/* Outlines are known this many pixels past the picture's edges, for grids that overhang it. */
enum { OUTLINE_MARGIN = 32 };

/* Over all of some views, and all that their lenses may blur. Free them even after a failure. */
marbler_status outlines_create(Outlines *outlines, const Integrator *integrators, int count,
                               bool bleeds, marbler_error *error);
void outlines_free(Outlines *outlines);
