/* Bakes a generated shape of smoke into a grid. Most of the grid is empty, so it is filled in small
 * blocks, by a flood fill: a few cells of every block are probed, the blocks in which they find
 * smoke are filled, and then so are those that the smoke runs on into. Only a wisp that touches no
 * other smoke, and is too small for any probe, is left out. */
#include "render/interior/media/smoke_shapes.h"

#include "base/error.h"
#include "base/tasks.h"
#include "render/interior/media/clearance.h"

#include <stdlib.h>

enum { BLOCK = CLEARANCE_BLOCK, BLOCK_CELLS = BLOCK * BLOCK * BLOCK };

/* The row and the layer of the probe in each of a block's columns. Every row and layer has one. */
static const int PROBE_ROWS[BLOCK] = {0, 2, 1, 3}, PROBE_LAYERS[BLOCK] = {2, 0, 3, 1};

typedef struct {
    bool is_wanted, is_filled;

    /* Bit 2 a for the lower face on axis a, bit 2 a + 1 for the upper, and HAS_SMOKE. */
    uint8_t smoky_faces;
} Block;

enum { HAS_SMOKE = 1 << 6 };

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
        faces |= HAS_SMOKE | (own[0] ? face_bits(0, 0) : 0) |
                 (own[BLOCK - 1] ? face_bits(BLOCK - 1, 0) : 0) | face_bits(row % BLOCK, 1) |
                 face_bits(row / BLOCK, 2);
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

/* A read in a block also takes the first cells of the seven blocks after it. Those cells lie on the
 * lower faces, along the axes on which such a block is further on. */
static bool is_block_empty(const Flood *flood, int x, int y, int z) {
    bool is_empty = true;
    for (int corner = 0; corner < 8; corner++) {
        const int dx = corner & 1, dy = corner >> 1 & 1, dz = corner >> 2,
                  faces = HAS_SMOKE | dx | dy << 2 | dz << 4;
        is_empty &= (block_at(flood, x + dx, y + dy, z + dz)->smoky_faces & faces) != faces;
    }
    return is_empty;
}

/* The flood knows which blocks are empty, so the grid need not be searched for them. */
static marbler_status find_clearance(Voxels *clearance, const Flood *flood, marbler_error *error) {
    const int side = flood->side;
    Voxels empty;
    TRY(voxels_create(&empty, side, side, side, 1, error));
    PARALLEL
    for (int z = 0; z < side; z++) {
        uint16_t *word = empty.words + (ptrdiff_t)z * side * side;
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) *word++ = is_block_empty(flood, x, y, z);
        }
    }
    const marbler_status status = clearance_create(clearance, &empty, error);
    voxels_free(&empty);
    return status;
}

static marbler_status fill_grid(SmokeGrid *grid, const Flood *flood, marbler_error *error) {
    const int cells = flood->recipe->side;
    for (int i = 0; i < cells; i++) flood->centres[i] = voxel_centre(i, cells);
    for_each_row(flood, probe_row);
    do for_each_row(flood, fill_wanted);
    while (spread(flood));
    return find_clearance(&grid->clearance, flood, error);
}

/* Leaves a grid with that many cells along each side, no smoke and no clearance. */
static marbler_status start_grid(SmokeGrid *grid, int cells, marbler_error *error) {
    if (grid->densities.columns != cells) {
        free_smoke_grid(grid);
        return voxels_create(&grid->densities, cells, cells, cells, HEIGHT_WORDS, error);
    }
    clear_densities(&grid->densities, &grid->clearance);
    voxels_free(&grid->clearance);
    return MARBLER_OK;
}

marbler_status make_smoke_grid(void *asset, const void *recipe, const Context *context,
                               marbler_error *error) {
    SmokeGrid *grid = asset;
    const int cells = ((const SmokeRecipe *)recipe)->side;
    const size_t stride = (size_t)(cells / BLOCK) + 2;
    TRY(start_grid(grid, cells, error));
    const Flood flood = {recipe,
                         &grid->densities,
                         context,
                         cells / BLOCK,
                         calloc(stride * stride * stride, sizeof(Block)),
                         calloc((size_t)cells, sizeof(float))};
    const marbler_status status =
        flood.blocks && flood.centres ? fill_grid(grid, &flood, error) : NO_MEMORY(error);
    free(flood.blocks);
    free(flood.centres);
    return status;
}

void free_smoke_grid(void *asset) {
    SmokeGrid *grid = asset;
    voxels_free(&grid->densities);
    voxels_free(&grid->clearance);
}
