/* A sweep, and the files that report on it. */
#pragma once

#include "axes.h"
#include "base/path.h"
#include "cli/job.h"

#define CONTACT_SHEET "contact-sheet.png"
#define TABLE "sweep.csv"
#define PAGE "index.html"

typedef struct {
    char *path;
    const char *name; /* the end of the path */
    char still[16];   /* its frame, unless the command line names one */
    double setup_ms, render_ms, psnr;
} Tile;

typedef struct {
    Job job;
    Axes axes;
    int columns;
    const char *format;
    const char *reference; /* may be NULL */
    bool is_small;         /* each of its pictures is */
    Tile *tiles;
    Warnings printed;
} Sweep;

Path sweep_path(const Sweep *sweep, const char *name);

/* Moves an earlier sweep's reports, and those of its pictures that this one will not replace, into
 * a new folder inside this one's. */
marbler_status clear_earlier_sweep(const Sweep *sweep, marbler_error *error);

marbler_status scene_of_tile(marbler_scene **scene, const Sweep *sweep, int index,
                             marbler_error *error);

marbler_status save_contact_sheet(const Sweep *sweep, marbler_error *error);
marbler_status save_atlas_of_tiles(const Sweep *sweep, marbler_error *error);

/* Their data is the Sweep. */
void write_table_of_tiles(FILE *file, const void *data);
void write_page_of_tiles(FILE *file, const void *data);
