/* Trilinear reads of a grid of voxels that spans -1 to 1 on each axis. Points beyond the
 * outermost cells' centres are clamped to them. */
#pragma once

#include "image/map_simd.h"
#include "image/voxels.h"

typedef struct {
    Cell near;     /* the bilinear cell in the first of the two layers */
    vfloat deeper; /* the weight of the second layer */
} VoxelCell;

SIMD vfloat voxel_place(vfloat coordinate, int count) {
    return vclamp(coordinate * ((float)count / 2) + (float)(count - 1) / 2, 0,
                  (float)count - 1.001F);
}

SIMD void voxels_find(VoxelCell *cell, const Voxels *voxels, int cell_words, vvec3 point) {
    const vfloat x = voxel_place(point.x, voxels->columns), y = voxel_place(point.y, voxels->rows),
                 z = voxel_place(point.z, voxels->layers);
    const vint column = vtruncate(x), row = vtruncate(y), layer = vtruncate(z);
    vstore_indices(&cell->near.word,
                   ((layer * voxels->rows + row) * voxels->columns + column) * cell_words);
    cell->near.right = x - vto_float(column);
    cell->near.down = y - vto_float(row);
    cell->deeper = z - vto_float(layer);
}

/* Prefetches a cell's four rows in every other lane. It pays where many grids take turns, so that
 * none stays in the cache. */
SIMD void voxels_prefetch(const Voxels *voxels, int cell_words, const VoxelCell *cell) {
    const ptrdiff_t row = (ptrdiff_t)voxels->columns * cell_words, layer = row * voxels->rows;
    for (int lane = 0; lane < LANES; lane += 2) {
        const uint16_t *first = voxels->words + cell->near.word.lanes[lane];
        __builtin_prefetch(first), __builtin_prefetch(first + row);
        __builtin_prefetch(first + layer), __builtin_prefetch(first + layer + row);
    }
}

/* One layer as a map. */
SIMD Map layer_map(const Voxels *voxels, int cell_words, int layer) {
    const int row_words = voxels->columns * cell_words;
    return (Map){voxels->words + (ptrdiff_t)layer * voxels->rows * row_words,
                 .row_words = row_words};
}

SIMD vfloat voxels_read(const Voxels *voxels, const VoxelCell *cell) {
    const Map near = layer_map(voxels, HEIGHT_WORDS, 0), far = layer_map(voxels, HEIGHT_WORDS, 1);
    return voxels->unit * vmix(map_read_height(&near, &cell->near),
                               map_read_height(&far, &cell->near), cell->deeper);
}

SIMD vvec3 voxels_read_vector(const Voxels *voxels, const VoxelCell *cell) {
    const Map near = layer_map(voxels, VECTOR_WORDS, 0), far = layer_map(voxels, VECTOR_WORDS, 1);
    return v3_scale(v3_mix(map_read_vector(&near, &cell->near), map_read_vector(&far, &cell->near),
                           cell->deeper),
                    vsplat(voxels->unit));
}

/* The centres of a vector of cells in a row of a cube. */
SIMD vvec3 voxel_centres(int column, int row, int layer, int side) {
    return (vvec3){vto_float(2 * vcount_from(column) + 1) / (float)side - 1,
                   vsplat(voxel_centre(row, side)), vsplat(voxel_centre(layer, side))};
}
