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
    SmokeGrid grid = {0};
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
            lost += abs(codes[x] - code_at(&grid.densities, x, row % SIDE, row / SIDE));
        }
    }
    ck_assert_double_gt(total, 0);
    ck_assert_double_lt(lost, total * 1e-3);
    free_smoke_grid(&grid);
}
END_TEST

START_TEST(a_recycled_grid_keeps_nothing_of_the_old_smoke) {
    seed_random(_i);
    cache.context.isa = isa_best();
    const SmokeRecipe old = random_recipe((_i + 1) % 5, _i == 0 ? 32 : 64),
                      recipe = random_recipe(_i, 64);
    SmokeGrid fresh = {0}, recycled = {0};
    ASSERT_OK(make_smoke_grid(&fresh, &recipe, &cache.context, &last_error));
    ASSERT_OK(make_smoke_grid(&recycled, &old, &cache.context, &last_error));
    ASSERT_OK(make_smoke_grid(&recycled, &recipe, &cache.context, &last_error));
    ck_assert_int_eq(
        memcmp(fresh.densities.words, recycled.densities.words, sizeof(uint32_t) * 64 * 64 * 64),
        0);
    free_smoke_grid(&fresh);
    free_smoke_grid(&recycled);
}
END_TEST

/* The flood's own clearance may be a little short, but never leaps over smoke. */
START_TEST(a_flood_fill_knows_its_clearance) {
    seed_random(_i);
    cache.context.isa = isa_best();
    const SmokeRecipe recipe = random_recipe(_i, 64);
    SmokeGrid grid = {0};
    ASSERT_OK(make_smoke_grid(&grid, &recipe, &cache.context, &last_error));
    Lease lease = {.cache = &cache};
    const Voxels *searched = acquire_clearance(&lease, &grid.densities);
    const int count = searched->columns * searched->rows * searched->layers;
    int too_long = 0, too_short = 0;
    for (int i = 0; i < count; i++) {
        too_long += grid.clearance.words[i] > searched->words[i];
        too_short += grid.clearance.words[i] < searched->words[i];
    }
    ck_assert_int_eq(too_long, 0);
    ck_assert_int_lt(too_short, count / 10);
    leases_end(&lease, 1);
    free_smoke_grid(&grid);
}
END_TEST

/* The side of the largest cube of blocks, from one of an octant's field towards its origin, in
 * which no read finds smoke. A cell is read by its own block, and by the one before if it is the
 * first. */
static int largest_empty_cube(const Voxels *grid, int octant, const int block[3]) {
    const int counts[] = {grid->columns, grid->rows, grid->layers};
    int least = MOST_VOXEL_SIDE;
    for (int i = 0; i < grid->columns * grid->rows * grid->layers; i++) {
        const int cell[] = {i % grid->columns, i / grid->columns % grid->rows,
                            i / grid->columns / grid->rows};
        if (code_at(grid, cell[0], cell[1], cell[2]) == 0) continue;
        int furthest = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int last = divide_up(counts[axis], CLEARANCE_BLOCK) - 1,
                      own = cell[axis] / CLEARANCE_BLOCK,
                      before = max_int(cell[axis] - 1, 0) / CLEARANCE_BLOCK;
            const bool is_mirrored = octant >> axis & 1;
            const int low = is_mirrored ? last - own : before,
                      high = is_mirrored ? last - before : own;
            furthest = max_int(furthest, low > block[axis] ? MOST_VOXEL_SIDE : block[axis] - high);
        }
        least = min_int(least, furthest);
    }
    return least;
}

/* The sides are not whole numbers of blocks. */
START_TEST(the_clearance_is_the_largest_empty_cube) {
    seed_random(_i);
    Voxels grid;
    ASSERT_OK(voxels_create(&grid, 30, 21, 27, 2, &last_error));
    for (int i = 0; i <= _i; i++) {
        uint32_t *layer = voxels_layer(&grid, (int)random_between(0, grid.layers));
        layer[(int)random_between(0, grid.rows * grid.columns)] = 1;
    }
    for (int layer = 0; layer < grid.layers; layer++) voxels_pair_layer(&grid, layer);
    Lease lease = {.cache = &cache};
    const Voxels *fields = acquire_clearance(&lease, &grid);
    ck_assert_int_eq(fields->columns, 1 + 8);
    const int columns = fields->columns, rows = fields->rows, layers = fields->layers / OCTANTS;
    for (int i = 0; i < columns * rows * fields->layers; i++) {
        const int layer = i / columns / rows,
                  block[] = {i % columns - 1, i / columns % rows - 1, layer % layers - 1};
        ck_assert_int_eq(min_int(fields->words[i], MOST_VOXEL_SIDE),
                         largest_empty_cube(&grid, layer / layers, block));
    }
    leases_end(&lease, 1);
    voxels_free(&grid);
}
END_TEST

TESTS({a_flood_fill_finds_all_but_a_trace_of_the_smoke, 5}, {a_flood_fill_knows_its_clearance, 5},
      {a_recycled_grid_keeps_nothing_of_the_old_smoke, 5},
      {the_clearance_is_the_largest_empty_cube, 6})
