/* A grid of cells over the cube from -1 to 1, laid out for kernels. */
#pragma once

#include "image/canvas.h"

#include "base/maths.h"

#include <marbler/marbler.h>
#include <stdint.h>
#include <stdio.h>

/* Cells are words as a map's texels are: a number with the one in the next row, or a vector. */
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

/* For numbers: a layer of cells, each of which is one 32-bit code until the layer is paired. */
static inline uint32_t *voxels_layer(const Voxels *voxels, int layer) {
    return (uint32_t *)(void *)voxels->words + (ptrdiff_t)layer * voxels->rows * voxels->columns;
}

void voxels_pair_layer(const Voxels *voxels, int layer);

/* The centre of one of `count` cells along an axis. */
static inline float voxel_centre(int index, int count) {
    return (float)(2 * index + 1) / (float)count - 1;
}

/* Reads a NumPy array, indexed [x, y, z]. Free the voxels even after a failure. */
marbler_status voxels_read_npy(Voxels *voxels, FILE *file, marbler_error *error);

/* The same. Errors name the file. */
marbler_status voxels_load(Voxels *voxels, const char *path, marbler_error *error);

/* The same from memory, with a canvas's rows as x, its columns as y and its channels as z. */
marbler_status voxels_from_canvas(Voxels *voxels, const Canvas *canvas, marbler_error *error);
