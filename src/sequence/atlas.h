/* Where frames lie on sprite sheets, and the files that say so. */
#pragma once

#include "sequence/outputs.h"

/* All the sheets of one run. */
typedef struct {
    const char *output; /* the first one's atlas */
    const Clip *clips;
    int clip_count;
    double fps;
    Size frame;
    int padding, columns;
    int cells, cells_a_sheet, sheets;
} Atlas;

/* It has the first five. */
marbler_status atlas_lay_out(Atlas *atlas, int cells, const marbler_options *options,
                             marbler_error *error);

/* The cells on a sheet, counted over all of them. */
Extent atlas_cells(const Atlas *atlas, int sheet);
Size atlas_size(const Atlas *atlas, int sheet);

/* The top left pixel of a cell's frame, on its sheet. */
int atlas_x(const Atlas *atlas, int cell);
int atlas_y(const Atlas *atlas, int cell);

/* After "a.json" come "a-1.json" and so on; after "a@2x.json", "a-1@2x.json". */
Path atlas_path(const Atlas *atlas, int sheet, const char *ending);

/* As TexturePacker's "JSON Hash". */
marbler_status atlas_write(FILE *file, const Atlas *atlas, int sheet, marbler_error *error);

/* Whether a file is such an atlas, of that picture. */
bool is_atlas_of(const char *path, const char *image);
