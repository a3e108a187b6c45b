/* Bakes a generated shape of smoke into a grid. Most of the grid is empty, so it is filled in small
 * blocks, by a flood fill: a few cells of every block are probed, the blocks in which they find
 * smoke are filled, and then so are those that the smoke runs on into. Only a wisp that touches no
 * other smoke, and is too small for any probe, is left out. */
#include "render/interior/media/smoke_shapes.h"

#include "base/error.h"
#include "base/tasks.h"

#include <stdlib.h>

enum { BLOCK = 4, BLOCK_CELLS = BLOCK * BLOCK * BLOCK };

/* The row and the layer of the probe in each of a block's columns. Every row and layer has one. */
static const int PROBE_ROWS[BLOCK] = {0, 2, 1, 3}, PROBE_LAYERS[BLOCK] = {2, 0, 3, 1};

typedef struct {
    bool is_wanted, is_filled;
    uint8_t smoky_faces; /* bit 2 a for the lower face on axis a, and bit 2 a + 1 for the upper */
} Block;

typedef struct {
    const SmokeRecipe *recipe;
    const Voxels *voxels;
    const Context *context;
    int side;       /* in blocks */
    Block *blocks;  /* with a border of one block, which is never filled */
    float *centres; /* of the cells along any axis */
} Flood;

static Block *block_at(const Flood *flood, int x, int y, int z) {
    const ptrdiff_t stride = flood->side + 2;
    return &flood->blocks[((z + 1) * stride + y + 1) * stride + x + 1];
}

/* The blocks of a row that hold a cell which a point in the ball reads. */
static Extent blocks_in_ball(const Flood *flood, int y, int z) {
    const double room = square(1 + 2.5 / flood->side) - square(voxel_centre(y, flood->side)) -
                        square(voxel_centre(z, flood->side));
    if (room <= 0) return (Extent){0, 0};
    const int first = (int)(greater(1 - sqrt(room), 0) * flood->side / 2);
    return (Extent){first, flood->side - first};
}

static void probe_row(const Flood *flood, int y, int z) {
    const Extent blocks = blocks_in_ball(flood, y, z);
    for (int first = blocks.begin; first < blocks.end; first += SPAN / BLOCK) {
        const int count = min_int((blocks.end - first) * BLOCK, SPAN);
        Span3 points;
        uint16_t codes[SPAN];
        for (int i = 0; i < padded_count(count); i++) {
            points.x[i] = flood->centres[first * BLOCK + min_int(i, count - 1)];
            points.y[i] = flood->centres[y * BLOCK + PROBE_ROWS[i % BLOCK]];
            points.z[i] = flood->centres[z * BLOCK + PROBE_LAYERS[i % BLOCK]];
        }
        RUN_KERNEL(flood->context->isa, find_shape_densities, codes, flood->recipe, &points, count);
        for (int i = 0; i < count; i++)
            block_at(flood, first + i / BLOCK, y, z)->is_wanted |= codes[i] > 0;
    }
}

/* Stores a row of a block's codes, which also belong in the cells of the row before (voxels.h). */
static void store_codes(const Voxels *voxels, const uint16_t *codes, int column, int row,
                        int layer) {
    const ptrdiff_t row_words = (ptrdiff_t)voxels->columns * HEIGHT_WORDS;
    uint16_t *words = voxels->words + ((ptrdiff_t)layer * voxels->rows + row) * row_words +
                      (ptrdiff_t)column * HEIGHT_WORDS;
    for (ptrdiff_t i = 0; i < BLOCK; i++) words[i * HEIGHT_WORDS] = codes[i];
    for (ptrdiff_t i = 0; i < BLOCK && row > 0; i++)
        words[i * HEIGHT_WORDS + 1 - row_words] = codes[i];
}

static unsigned face_bits(int place, int axis) {
    return (place == 0 ? 1U : place == BLOCK - 1 ? 2U : 0U) << 2 * axis;
}

static void fill_block(const Flood *flood, int x, int y, int z) {
    Span3 points;
    uint16_t codes[BLOCK_CELLS];
    for (int row = 0; row < BLOCK * BLOCK; row++) {
        for (int i = 0; i < BLOCK; i++) {
            points.x[row * BLOCK + i] = flood->centres[x * BLOCK + i];
            points.y[row * BLOCK + i] = flood->centres[y * BLOCK + row % BLOCK];
            points.z[row * BLOCK + i] = flood->centres[z * BLOCK + row / BLOCK];
        }
    }
    RUN_KERNEL(flood->context->isa, find_shape_densities, codes, flood->recipe, &points,
               BLOCK_CELLS);
    unsigned faces = 0;
    for (int row = 0; row < BLOCK * BLOCK; row++) {
        const uint16_t *own = codes + (ptrdiff_t)row * BLOCK;
        if ((own[0] | own[1] | own[2] | own[3]) == 0) continue;
        store_codes(flood->voxels, own, x * BLOCK, y * BLOCK + row % BLOCK,
                    z * BLOCK + row / BLOCK);
        faces |= (own[0] ? face_bits(0, 0) : 0) | (own[BLOCK - 1] ? face_bits(BLOCK - 1, 0) : 0) |
                 face_bits(row % BLOCK, 1) | face_bits(row / BLOCK, 2);
    }
    *block_at(flood, x, y, z) = (Block){.is_filled = true, .smoky_faces = (uint8_t)faces};
}

static void fill_wanted(const Flood *flood, int y, int z) {
    for (int x = 0; x < flood->side; x++) {
        if (block_at(flood, x, y, z)->is_wanted) fill_block(flood, x, y, z);
    }
}

/* Marks each block of a row that a neighbour's smoke runs into, and returns whether there is one.
 */
static bool spread_into_row(const Flood *flood, int y, int z) {
    const ptrdiff_t stride = flood->side + 2, steps[] = {1, stride, stride * stride};
    const Extent blocks = blocks_in_ball(flood, y, z);
    bool has_any = false;
    for (int x = blocks.begin; x < blocks.end; x++) {
        Block *block = block_at(flood, x, y, z);
        unsigned faces = 0;
        for (int axis = 0; axis < 3; axis++)
            faces |= (block[steps[axis]].smoky_faces & face_bits(0, axis)) |
                     (block[-steps[axis]].smoky_faces & face_bits(BLOCK - 1, axis));
        block->is_wanted = faces != 0 && !block->is_filled;
        has_any |= block->is_wanted;
    }
    return has_any;
}

static void for_each_row(const Flood *flood, void (*step)(const Flood *flood, int y, int z)) {
    PARALLEL
    for (int row = 0; row < flood->side * flood->side; row++) {
        if (flood->context->is_cancelled) continue;
        timer_start(flood->context);
        step(flood, row % flood->side, row / flood->side);
        timer_lap(flood->context, TIMER_TABLES);
    }
}

static bool spread(const Flood *flood) {
    bool has_any = false;
    for (int row = 0; row < flood->side * flood->side; row++)
        has_any |= spread_into_row(flood, row % flood->side, row / flood->side);
    return has_any && !flood->context->is_cancelled;
}

marbler_status make_smoke_grid(void *voxels, const void *recipe, const Context *context,
                               marbler_error *error) {
    const int cells = ((const SmokeRecipe *)recipe)->side;
    const size_t stride = (size_t)(cells / BLOCK) + 2;
    TRY(voxels_create(voxels, cells, cells, cells, HEIGHT_WORDS, error));
    const Flood flood = {recipe,
                         voxels,
                         context,
                         cells / BLOCK,
                         calloc(stride * stride * stride, sizeof(Block)),
                         calloc((size_t)cells, sizeof(float))};
    const bool has_memory = flood.blocks && flood.centres;
    if (has_memory) {
        for (int i = 0; i < cells; i++) flood.centres[i] = voxel_centre(i, cells);
        for_each_row(&flood, probe_row);
        do for_each_row(&flood, fill_wanted);
        while (spread(&flood));
    }
    free(flood.blocks);
    free(flood.centres);
    return has_memory ? MARBLER_OK : NO_MEMORY(error);
}
