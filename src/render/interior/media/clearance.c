/* Finds a grid's empty blocks, and their chessboard distance from the others. See clearance.h. */
#include "render/interior/media/clearance.h"

#include "base/tasks.h"

/* Distances stop at this many blocks. A longer stretch takes two leaps. */
enum { FURTHEST = 12 };

static uint16_t *row_of(const Voxels *blocks, int y, int z) {
    return blocks->words + ((ptrdiff_t)z * blocks->rows + y) * blocks->columns;
}

/* A cell holds the next row's code too, so every other row of cells is enough to read. */
static void find_empty_blocks(const Voxels *blocks, const Voxels *densities, int y, int z) {
    uint32_t any[MOST_VOXEL_SIDE];
    memset(any, 0, (size_t)blocks->columns * CLEARANCE_BLOCK * sizeof *any);
    const int columns = densities->columns,
              last_row = min_int((y + 1) * CLEARANCE_BLOCK, densities->rows),
              last_layer = min_int((z + 1) * CLEARANCE_BLOCK, densities->layers);
    for (int layer = z * CLEARANCE_BLOCK; layer < last_layer; layer++) {
        for (int row = y * CLEARANCE_BLOCK; row < last_row; row += 2) {
            const uint32_t *cells = voxels_layer(densities, layer) + (ptrdiff_t)row * columns;
            for (int x = 0; x < columns; x++) any[x] |= cells[x];
        }
    }
    for (int x = 0; x < blocks->columns; x++) {
        uint32_t codes = 0;
        for (int i = 0; i < CLEARANCE_BLOCK; i++) codes |= any[x * CLEARANCE_BLOCK + i];
        row_of(blocks, y, z)[x] = codes ? 0 : FURTHEST;
    }
}

/* Takes one more axis into account. The axis has `count` blocks, each a run of `run` words, and
 * `from` has the distances within each of those. */
static void widen(int16_t *restrict to, const int16_t *from, int count, ptrdiff_t run) {
    const ptrdiff_t words = count * run;
    memcpy(to, from, (size_t)words * sizeof *to);
    for (int16_t apart = 1; apart < FURTHEST && apart < count; apart++) {
        const ptrdiff_t shift = apart * run;
        for (ptrdiff_t i = 0; i < words - shift; i++)
            to[i] = (int16_t)min_int(to[i], max_int(from[i + shift], apart));
        for (ptrdiff_t i = shift; i < words; i++)
            to[i] = (int16_t)min_int(to[i], max_int(from[i - shift], apart));
    }
}

static void find_distances(const Voxels *distances, const Voxels *scratch,
                           const Voxels *densities) {
    const int columns = distances->columns, rows = distances->rows;
    PARALLEL
    for (int z = 0; z < distances->layers; z++) {
        for (int y = 0; y < rows; y++) {
            find_empty_blocks(scratch, densities, y, z);
            widen((int16_t *)row_of(distances, y, z), (int16_t *)row_of(scratch, y, z), columns, 1);
        }
        widen((int16_t *)row_of(scratch, 0, z), (int16_t *)row_of(distances, 0, z), rows, columns);
    }
    widen((int16_t *)distances->words, (int16_t *)scratch->words, distances->layers,
          (ptrdiff_t)rows * columns);
}

static marbler_status create_blocks(Voxels *blocks, const Voxels *cells, marbler_error *error) {
    return voxels_create(blocks, divide_up(cells->columns, CLEARANCE_BLOCK),
                         divide_up(cells->rows, CLEARANCE_BLOCK),
                         divide_up(cells->layers, CLEARANCE_BLOCK), 1, error);
}

static marbler_status make_clearance(void *distances, const void *recipe, const Context *context,
                                     marbler_error *error) {
    (void)context;
    const Voxels *densities = *(const Voxels *const *)recipe;
    Voxels scratch = {0};
    marbler_status status = create_blocks(distances, densities, error);
    if (status == MARBLER_OK) status = create_blocks(&scratch, densities, error);
    if (status == MARBLER_OK) find_distances(distances, &scratch, densities);
    voxels_free(&scratch);
    return status;
}

const Voxels *acquire_clearance(Lease *lease, const Voxels *densities) {
    static const AssetKind KIND = {sizeof(Voxels), sizeof(const Voxels *), make_clearance,
                                   .free = free_voxels_asset};
    return lease_acquire(lease, &KIND, (const void *)&densities, "smoke");
}
