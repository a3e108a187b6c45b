/* A grid of cells over the cube from -1 to 1, laid out for kernels. */
#pragma once

#include "image/canvas.h"

#include "base/maths.h"

#include <marbler/marbler.h>
#include <stdint.h>
#include <stdio.h>

/* A cell is a few 16-bit words, laid out as a map's texel is (map.h). It holds either a vector, or
 * a number paired with the number in the next row, so that one load fetches both. */
typedef struct {
    uint16_t *words;
    int columns, rows, layers; /* along x, y and z; at least 2 of each */
    float unit;                /* what a stored 1 is worth */
} Voxels;

enum { MOST_VOXEL_SIDE = 1024, MOST_VOXELS = 320 * 320 * 320 };

/* It starts as zeros. */
marbler_status voxels_create(Voxels *voxels, int columns, int rows, int layers, int cell_words,
                             marbler_error *error);
void voxels_free(Voxels *voxels);

/* One layer of a grid of numbers. Store a code in each cell, and then call voxels_pair_layer(). */
static inline uint32_t *voxels_layer(const Voxels *voxels, int layer) {
    return (uint32_t *)(void *)voxels->words + (ptrdiff_t)layer * voxels->rows * voxels->columns;
}

/* Copies into each cell's upper half the code of the cell in the next row. */
void voxels_pair_layer(const Voxels *voxels, int layer);

/* The centre of one of `count` cells along an axis. */
static inline float voxel_centre(int index, int count) {
    return (float)(2 * index + 1) / (float)count - 1;
}

/* Reads a NumPy array, indexed [x, y, z]. Free the voxels even after a failure. */
marbler_status voxels_read_npy(Voxels *voxels, FILE *file, marbler_error *error);

/* As voxels_read_npy(), from a path. Errors name the file. */
marbler_status voxels_load(Voxels *voxels, const char *path, marbler_error *error);

/* As voxels_read_npy(), from memory, with a canvas's rows as x, its columns as y and its channels
 * as z. */
marbler_status voxels_from_canvas(Voxels *voxels, const Canvas *canvas, marbler_error *error);
