/* Finds a grid's empty blocks, and the empty cubes that they make up. See clearance.h. */
#include "render/interior/media/clearance.h"

#include "base/tasks.h"

/* The border's value, since all is empty beyond the grid. */
enum { ENDLESS = MOST_VOXEL_SIDE };

static uint16_t *row_of(const Voxels *blocks, int y, int z) {
    return blocks->words + ((ptrdiff_t)z * blocks->rows + y) * blocks->columns;
}

/* Sets each of a row of blocks to whether it is empty. A read in a block also takes the first cells
 * of the next. A cell holds the next row's code too, so every other row of cells is enough. */
static void find_empty_blocks(const Voxels *empty, const Voxels *densities, int y, int z) {
    uint32_t any[MOST_VOXEL_SIDE + 1];
    memset(any, 0, ((size_t)empty->columns * CLEARANCE_BLOCK + 1) * sizeof *any);
    const int columns = densities->columns,
              last_layer = min_int((z + 1) * CLEARANCE_BLOCK, densities->layers - 1);
    for (int layer = z * CLEARANCE_BLOCK; layer <= last_layer; layer++) {
        for (int i = 0; i <= CLEARANCE_BLOCK; i += 2) {
            const int row =
                min_int(y * CLEARANCE_BLOCK + min_int(i, CLEARANCE_BLOCK - 1), densities->rows - 1);
            const uint32_t *cells = voxels_layer(densities, layer) + (ptrdiff_t)row * columns;
            for (int x = 0; x < columns; x++) any[x] |= cells[x];
        }
    }
    for (int x = 0; x < empty->columns; x++) {
        uint32_t codes = 0;
        for (int i = 0; i <= CLEARANCE_BLOCK; i++) codes |= any[x * CLEARANCE_BLOCK + i];
        row_of(empty, y, z)[x] = codes == 0;
    }
}

static int mirrored_if(bool is_mirrored, int index, int count) {
    return is_mirrored ? count - 1 - index : index;
}

/* An empty block's cube is one larger than the least of those of the seven blocks ahead of it.
 * `side` carries the cube of the previous block in the row. `beside` is the least cube of the three
 * neighbours in other rows and layers at this x, and `before` is the same at x - 1. */
static void find_cubes(const Voxels *fields, const Voxels *empty, int octant) {
    const ptrdiff_t up = fields->columns, on = up * fields->rows;
    const int border = octant * (empty->layers + 1), columns = empty->columns;
    uint16_t *field = row_of(fields, 0, border);
    for (ptrdiff_t i = 0; i < on * (empty->layers + 1); i++) field[i] = ENDLESS;
    for (int z = 0; z < empty->layers; z++) {
        for (int y = 0; y < empty->rows; y++) {
            const uint16_t *is_empty = row_of(empty, mirrored_if(octant & 2, y, empty->rows),
                                              mirrored_if(octant & 4, z, empty->layers));
            uint16_t *sides = row_of(fields, y + 1, border + z + 1) + 1;
            for (int x = 0, side = ENDLESS, before = ENDLESS; x < columns; x++) {
                const int beside =
                    min_int(min_int(sides[x - up], sides[x - on]), sides[x - up - on]);
                side = is_empty[mirrored_if(octant & 1, x, columns)]
                           ? 1 + min_int(side, min_int(beside, before))
                           : 0;
                sides[x] = (uint16_t)side;
                before = beside;
            }
        }
    }
}

marbler_status clearance_create(Voxels *fields, const Voxels *empty, marbler_error *error) {
    TRY(voxels_create(fields, empty->columns + 1, empty->rows + 1, OCTANTS * (empty->layers + 1), 1,
                      error));
    PARALLEL
    for (int octant = 0; octant < OCTANTS; octant++) find_cubes(fields, empty, octant);
    return MARBLER_OK;
}

static marbler_status make_clearance(void *fields, const void *recipe, const Context *context,
                                     marbler_error *error) {
    (void)context;
    const Voxels *densities = *(const Voxels *const *)recipe;
    Voxels empty;
    TRY(voxels_create(&empty, divide_up(densities->columns, CLEARANCE_BLOCK),
                      divide_up(densities->rows, CLEARANCE_BLOCK),
                      divide_up(densities->layers, CLEARANCE_BLOCK), 1, error));
    PARALLEL
    for (int z = 0; z < empty.layers; z++) {
        for (int y = 0; y < empty.rows; y++) find_empty_blocks(&empty, densities, y, z);
    }
    const marbler_status status = clearance_create(fields, &empty, error);
    voxels_free(&empty);
    return status;
}

const Voxels *acquire_clearance(Lease *lease, const Voxels *densities) {
    static const AssetKind KIND = {sizeof(Voxels), sizeof(const Voxels *), make_clearance,
                                   .free = free_voxels_asset};
    return lease_acquire(lease, &KIND, (const void *)&densities, "smoke");
}

/* The field of octant 0 is not mirrored. */
void clear_densities(const Voxels *densities, const Voxels *fields) {
    PARALLEL
    for (int layer = 0; layer < densities->layers; layer++) {
        uint32_t *cells = voxels_layer(densities, layer);
        for (ptrdiff_t y = 0; y + 1 < fields->rows; y++) {
            const uint16_t *sides = row_of(fields, (int)y + 1, layer / CLEARANCE_BLOCK + 1) + 1;
            for (ptrdiff_t x = 0; x + 1 < fields->columns; x++) {
                if (sides[x] > 0) continue;
                for (ptrdiff_t row = y * CLEARANCE_BLOCK; row < (y + 1) * CLEARANCE_BLOCK; row++)
                    memset(cells + row * densities->columns + x * CLEARANCE_BLOCK, 0,
                           CLEARANCE_BLOCK * sizeof *cells);
            }
        }
    }
}
