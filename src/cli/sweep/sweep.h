/* A sweep, and the files that report on it. */
#pragma once

#include "axes.h"
#include "base/output_folder.h"
#include "cli/job.h"

#define CONTACT_SHEET "contact-sheet.png"
#define TABLE "sweep.csv"
#define PAGE "index.html"
#define PAGE_TITLE "<title>Marbler sweep</title>"

typedef struct {
    char *path;
    const char *name; /* the end of the path */
    char still[16];   /* the frame that it shows, unless --frames names one */
    double setup_ms, render_ms, psnr;
} Tile;

typedef struct {
    Job job;
    Axes axes;
    int columns;
    const char *format;
    const char *reference; /* may be NULL */
    bool is_small;         /* every picture is small enough to render on one thread */
    SceneSpec coding; /* the flags that say how a picture is coded; a bare one's value is NULL */
    uint64_t stamps;  /* changes when a file that any tile reads does */
    OutputFolder folder;
    Tile *tiles;
    Warnings printed;
} Sweep;

/* ---- tiles.c ---- */

/* Destroy the scene even after a failure. */
marbler_status scene_of_tile(marbler_scene **scene, const Sweep *sweep, int index,
                             marbler_error *error);

/* Finds any mistake in a tile's scene before the first is rendered, and tells the guard of every
 * file that the tiles read. */
marbler_status check_tiles(Sweep *sweep, marbler_error *error);
marbler_status name_tiles(Sweep *sweep, marbler_error *error);

/* Writes the `marbler render` command that makes the same picture. */
void put_tile_command(FILE *file, const Sweep *sweep, int index);

/* ---- folder.c ---- */

/* Claims the names of all the sweep's files, and moves an earlier sweep aside. Close the sweep's
 * folder even after a failure. */
marbler_status open_sweep_folder(Sweep *sweep, marbler_error *error);
Path sweep_path(const Sweep *sweep, const char *name);

/* ---- sheets.c and reports.c ---- */

marbler_status save_contact_sheet(const Sweep *sweep, marbler_error *error);
marbler_status save_atlas_of_tiles(const Sweep *sweep, marbler_error *error);

/* These two are for save_report(), with the Sweep as its data. */
void write_table_of_tiles(FILE *file, const void *data);
void write_page_of_tiles(FILE *file, const void *data);
