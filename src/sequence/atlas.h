/* The layout of sprite sheets. A sheet is a picture with a grid of cells, each a frame with its
 * padding. An atlas is the JSON file beside a sheet that tells a game engine where the frames are.
 */
#pragma once

#include "sequence/outputs.h"

/* All the sheets of one run. */
typedef struct {
    const char *output; /* the path of the first sheet's atlas */
    const Clip *clips;
    int clip_count;
    double fps;
    Size frame;
    int padding, columns;
    int cells, cells_a_sheet, sheets;
} Atlas;

/* Chooses the grid. The caller has set `output`, `clips`, `clip_count`, `fps` and `frame`. */
marbler_status atlas_lay_out(Atlas *atlas, int cells, const marbler_options *options,
                             marbler_error *error);

/* The cells that are on a sheet. Cells are numbered through all the sheets. */
Extent atlas_cells(const Atlas *atlas, int sheet);
Size atlas_size(const Atlas *atlas, int sheet);

/* The top left pixel of a cell's frame, on its sheet. */
int atlas_x(const Atlas *atlas, int cell);
int atlas_y(const Atlas *atlas, int cell);

/* The path of a sheet's atlas, or with an `ending` such as ".png", of the sheet itself. After
 * "a.json" come "a-1.json" and so on, and after "a@2x.json" comes "a-1@2x.json". */
Path atlas_path(const Atlas *atlas, int sheet, const char *ending);

/* Writes one sheet's atlas, with the `checksum` of the sheet's file: see file_checksum(). */
marbler_status atlas_write(FILE *file, const Atlas *atlas, int sheet, uint64_t checksum,
                           marbler_error *error);

typedef enum {
    NO_ATLAS,        /* Marbler wrote no atlas there for that sheet. */
    SHEET_UNCHECKED, /* The atlas has no checksum, or the sheet cannot be read. */
    SHEET_UNCHANGED,
    SHEET_CHANGED
} SheetState;

/* What the atlas at `path` tells of the sheet at `image`. */
SheetState atlas_check_sheet(const char *path, const char *image);
