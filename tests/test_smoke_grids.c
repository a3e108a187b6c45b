/* The shortcuts through smoke lose none of it: the flood fill that bakes a shape, and the clearance
 * by which a march leaps. */
#include "render/interior/media/clearance.h"
#include "render/interior/media/smoke_shapes.h"
#include "support/harness.h"

static Cache cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int code_at(const Voxels *grid, int x, int y, int z) {
    return (uint16_t)voxels_layer(grid, z)[y * grid->columns + x];
}

static SmokeRecipe random_recipe(int shape, int side) {
    SmokeRecipe recipe = {.shape = shape, .side = side, .seed = 7};
    for (int i = 0; i < SHEARS; i++) {
        const double cycles = 0.4 + 0.15 * i;
        const Vec3 across = {i % 3 == 0, i % 3 == 1, i % 3 == 2},
                   along = {across.y, across.z, across.x};
        recipe.shears[i] =
            (Shear){float3_of(vec3_scale(across, cycles)),
                    float3_of(vec3_scale(along, 0.08 / cycles)), (float)random_between(0, 1)};
    }
    return recipe;
}

START_TEST(a_flood_fill_finds_all_but_a_trace_of_the_smoke) {
    enum { SIDE = 64 };
    seed_random(_i);
    cache.context.isa = isa_best();
    const SmokeRecipe recipe = random_recipe(_i, SIDE);
    Voxels grid = {0};
    ASSERT_OK(make_smoke_grid(&grid, &recipe, &cache.context, &last_error));
    double total = 0, lost = 0;
    for (int row = 0; row < SIDE * SIDE; row++) {
        Span3 points;
        uint16_t codes[SPAN];
        for (int x = 0; x < SIDE; x++)
            span3_set(&points, x,
                      (Vec3){voxel_centre(x, SIDE), voxel_centre(row % SIDE, SIDE),
                             voxel_centre(row / SIDE, SIDE)});
        RUN_KERNEL(cache.context.isa, find_shape_densities, codes, &recipe, &points, SIDE);
        for (int x = 0; x < SIDE; x++) {
            if (vec3_length(span3_get(&points, x)) > 1) continue;
            total += codes[x];
            lost += abs(codes[x] - code_at(&grid, x, row % SIDE, row / SIDE));
        }
    }
    ck_assert_double_gt(total, 0);
    ck_assert_double_lt(lost, total * 1e-3);
    voxels_free(&grid);
}
END_TEST

/* The chessboard distance, in blocks, from a block to the nearest cell with smoke. */
static int blocks_to_smoke(const Voxels *grid, int x, int y, int z) {
    int least = 1000;
    for (int i = 0; i < grid->columns * grid->rows * grid->layers; i++) {
        const int column = i % grid->columns, row = i / grid->columns % grid->rows,
                  layer = i / grid->columns / grid->rows;
        if (code_at(grid, column, row, layer) > 0)
            least = min_int(least, max_int(max_int(abs(column / CLEARANCE_BLOCK - x),
                                                   abs(row / CLEARANCE_BLOCK - y)),
                                           abs(layer / CLEARANCE_BLOCK - z)));
    }
    return least;
}

/* The sides are not whole numbers of blocks. */
START_TEST(the_clearance_is_the_distance_to_the_smoke) {
    seed_random(_i);
    Voxels grid;
    ASSERT_OK(voxels_create(&grid, 30, 21, 27, 2, &last_error));
    for (int i = 0; i <= _i; i++) {
        uint32_t *layer = voxels_layer(&grid, (int)random_between(0, grid.layers));
        layer[(int)random_between(0, grid.rows * grid.columns)] = 1;
    }
    for (int layer = 0; layer < grid.layers; layer++) voxels_pair_layer(&grid, layer);
    Lease lease = {.cache = &cache};
    const Voxels *blocks = acquire_clearance(&lease, &grid);
    ck_assert_int_eq(blocks->columns, 8);
    for (int i = 0; i < blocks->columns * blocks->rows * blocks->layers; i++)
        ck_assert_int_eq(blocks->words[i], blocks_to_smoke(&grid, i % blocks->columns,
                                                           i / blocks->columns % blocks->rows,
                                                           i / blocks->columns / blocks->rows));
    leases_end(&lease, 1);
    voxels_free(&grid);
}
END_TEST

TESTS({a_flood_fill_finds_all_but_a_trace_of_the_smoke, 5},
      {the_clearance_is_the_distance_to_the_smoke, 6})
