/* Shades a lens's grid level by level, and decides from it how each pixel is made. lens_grid.h
 * describes the method. */
#include "render/frame/render_pass.h"

#include "base/tasks.h"

#include <stdlib.h>

/* Each task shades a tile of so many nodes. */
enum { TILE_COLUMNS = 64, TILE_ROWS = 16 };

/* The quality's tolerances are for a picture of this many rows. In a smaller one, more of the
 * pixels lie on edges and their errors add up to more, so the tolerances shrink. */
#define FULL_HEIGHT 1080.0

/* In a wide blur, even faint copies of an edge are plain to see. A node's tolerance is halved where
 * the blur's radius is this many grid spacings. */
#define WIDE_BLUR 6.0F

/* A node's colour roughly as it will be shown, in 8-bit codes, and how open it is. */
typedef struct {
    float codes[4];
} Shown;

/* The arrays have an entry for each node. */
typedef struct {
    const RenderPass *pass;
    const LensGrid *grid;
    const LensQuality *quality;
    float strictness;               /* by which errors are multiplied */
    int level;                      /* the one that is being shaded */
    float *shares[MAX_LENS_LEVELS]; /* how much of a node's value each level replaces */
    Shown *shown;
    float *errors; /* squared, until spread_errors() */
    float *scratch;
} Sampler;

static Shown shown_of(const LensNode *node, const RenderPass *pass) {
    enum { BACKDROP = 3, OPEN = 6 };
    const float exposure = is_data(pass->aov.pass) ? 1 : pass->film.exposure;
    Shown shown = {.codes[3] = UINT8_MAX * node->planes[OPEN]};
    for (int c = 0; c < 3; c++) {
        /* A gamma of 2, with a shoulder that still tells highlights apart. */
        const float light = fabsf(node->planes[c] * exposure + node->planes[BACKDROP + c]);
        shown.codes[c] = UINT8_MAX * sqrtf(light / (1 + light / 2));
    }
    return shown;
}

static float squared_distance(Shown a, Shown b) {
    float sum = 0;
    for (int c = 0; c < 4; c++) sum += (a.codes[c] - b.codes[c]) * (a.codes[c] - b.codes[c]);
    return sum / 3;
}

/* Blends a level into its nodes, and notes how much that changed them. */
static void shade_nodes(const Batch *batch, void *user) {
    const Sampler *sampler = user;
    const LensGrid *grid = sampler->grid;
    const SampleSet *level = &sampler->pass->levels[sampler->level];
    Channels sums;
    trace_samples(&sums, &sums, sampler->pass, level->integrators, &level->film, batch);
    const float per_sample = 1 / (float)level->film.samples;
    for (int r = 0, i = 0; r < batch->run_count; r++) {
        const PixelRun run = batch->runs[r];
        const int first = run.y / grid->spacing * grid->columns + run.x / grid->spacing;
        for (int n = first; n < first + run.count; n++, i++) {
            const float share = sampler->shares[sampler->level][n];
            float *planes = grid->nodes[n].planes;
            for (int plane = 0; plane < CHANNEL_PLANES; plane++)
                planes[plane] =
                    planes[plane] * (1 - share) + sums.planes[plane][i] * per_sample * share;
            const Shown shown = shown_of(&grid->nodes[n], sampler->pass);
            sampler->errors[n] = squared_distance(shown, sampler->shown[n]);
            sampler->shown[n] = shown;
        }
    }
    timer_lap(sampler->pass->context, TIMER_FILM);
}

/* Adds those of some nodes of a row that have a share in the level. */
static void add_nodes(Batcher *batcher, const Sampler *sampler, int row, Extent columns) {
    const int spacing = sampler->grid->spacing;
    const float *shares = sampler->shares[sampler->level] + (ptrdiff_t)row * sampler->grid->columns;
    for (int begin = columns.begin, end = 0; begin < columns.end; begin = end + 1) {
        for (end = begin; end < columns.end && shares[end] > 0;) end++;
        batcher_add(batcher, row * spacing, (Extent){begin * spacing, end * spacing}, spacing);
    }
}

/* `tile` is in nodes. */
static void shade_tile(Sampler *sampler, Box tile) {
    const int spacing = sampler->grid->spacing;
    Batcher batcher;
    batcher_start(&batcher, sampler->pass->outlines,
                  (Box){{tile.columns.begin * spacing, tile.columns.end * spacing},
                        {tile.rows.begin * spacing, tile.rows.end * spacing}},
                  spacing, shade_nodes, sampler);
    for (int row = tile.rows.begin; row < tile.rows.end; row++)
        add_nodes(&batcher, sampler, row, tile.columns);
    batcher_finish(&batcher);
}

static void shade_level(Sampler *sampler, int level) {
    const LensGrid *grid = sampler->grid;
    const int across = divide_up(grid->columns, TILE_COLUMNS);
    sampler->level = level;
    memset(sampler->errors, 0, node_count(grid) * sizeof(float));
    PARALLEL
    for (int i = 0; i < across * divide_up(grid->rows, TILE_ROWS); i++) {
        const int left = i % across * TILE_COLUMNS, top = i / across * TILE_ROWS;
        timer_start(sampler->pass->context);
        shade_tile(sampler, (Box){{left, min_int(left + TILE_COLUMNS, grid->columns)},
                                  {top, min_int(top + TILE_ROWS, grid->rows)}});
    }
}

/* Sets the errors to the picture's second differences, across or down. */
static void find_curvature(const Sampler *sampler) {
    const LensGrid *grid = sampler->grid;
    PARALLEL
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const int n = row * grid->columns + column,
                      steps[] = {column > 0 && column + 1 < grid->columns,
                                 row > 0 && row + 1 < grid->rows ? grid->columns : 0};
            sampler->errors[n] = 0;
            for (int axis = 0; axis < 2; axis++) {
                Shown between;
                for (int c = 0; c < 4; c++)
                    between.codes[c] = (sampler->shown[n - steps[axis]].codes[c] +
                                        sampler->shown[n + steps[axis]].codes[c]) /
                                       2;
                sampler->errors[n] += squared_distance(between, sampler->shown[n]);
            }
        }
    }
}

/* A tent filter over five values that lie `step` apart in one array. The array's ends are left as
 * they are. A row's end runs on into the next row, which only costs a few samples there. */
static void filter_tent(float *restrict to, const float *from, ptrdiff_t count, ptrdiff_t step) {
    memcpy(to, from, (size_t)count * sizeof *to);
#pragma omp simd
    for (ptrdiff_t i = 2 * step; i < count - 2 * step; i++)
        to[i] = (from[i - 2 * step] + from[i + 2 * step] + 2 * (from[i - step] + from[i + step]) +
                 3 * from[i]) *
                (1 / 9.0F);
}

/* An error passes through 0 here and there by chance, so each node takes its neighbourhood's root
 * mean square. */
static void spread_errors(const Sampler *sampler) {
    const ptrdiff_t count = (ptrdiff_t)node_count(sampler->grid);
    filter_tent(sampler->scratch, sampler->errors, count, 1);
    filter_tent(sampler->errors, sampler->scratch, count, sampler->grid->columns);
    for (ptrdiff_t i = 0; i < count; i++)
        sampler->errors[i] = sampler->strictness * sqrtf(sampler->errors[i]);
}

/* 0 up to the threshold, and 1 from one and a half times it. */
static float share_past(float value, float threshold) {
    const float share = 2 * (value / threshold - 1);
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

/* Takes the nodes on to a level after the second, where the last one changed them enough. A node
 * that is in focus is not interpolated, so it need only find out whether traced pixels want the
 * level. */
static void choose_nodes(const Sampler *sampler, int level) {
    const LensQuality *quality = sampler->quality;
    for (size_t n = 0; n < node_count(sampler->grid); n++) {
        const float traced = sampler->grid->weights[n].shares[0],
                    width =
                        sampler->grid->least_blur[n] / (WIDE_BLUR * (float)sampler->grid->spacing),
                    tolerance =
                        quality->node_tolerance[level - 2] * (1 - traced) / (1 + width * width) +
                        quality->pixel_tolerance[level - 1] * traced;
        sampler->shares[level][n] =
            sampler->shares[level - 1][n] * share_past(sampler->errors[n], tolerance);
    }
}

static void refine(Sampler *sampler) {
    const LensGrid *grid = sampler->grid;
    const LensQuality *quality = sampler->quality;
    const size_t count = node_count(grid);
    const float least_blur = quality->interpolate_above * (float)grid->spacing;
    /* It takes two levels to see a change, so every node has those. */
    for (size_t n = 0; n < count; n++) {
        sampler->shares[0][n] = sampler->shares[1][n] = 1;
        grid->weights[n].shares[0] = 1 - share_past(grid->least_blur[n], least_blur);
    }
    shade_level(sampler, 0);
    for (int level = 1; level < sampler->pass->level_count; level++) {
        if (level > 1) choose_nodes(sampler, level);
        shade_level(sampler, level);
        spread_errors(sampler);
        for (size_t n = 0; n < count; n++)
            grid->weights[n].shares[level] =
                share_past(sampler->errors[n], quality->pixel_tolerance[level - 1]);
    }

    /* Glass can bring something into focus, however blurred the marble itself is. */
    find_curvature(sampler);
    spread_errors(sampler);
    for (size_t n = 0; n < count; n++)
        grid->weights[n].shares[0] =
            (float)greater(grid->weights[n].shares[0],
                           share_past(sampler->errors[n], quality->curvature_tolerance));
}

/* The passes of light must add up to the whole picture, so they all take the choices that were made
 * for the whole. */
static void sample(Sampler *sampler, const RenderPass *pass) {
    RenderPass whole = *pass;
    if (!is_data(pass->aov.pass)) whole.aov.pass = PASS_BEAUTY;
    sampler->pass = &whole;
    refine(sampler);
    sampler->pass = pass;
    for (int level = 0; whole.aov.pass != pass->aov.pass && level < pass->level_count; level++)
        shade_level(sampler, level);
}

marbler_status sample_lens(RenderPass *pass, const FrameViews *views, marbler_error *error) {
    LensGrid *grid = &pass->lens_grid;
    TRY(lens_grid_create(grid, pass->middle->view.size, error));
    grid->most = is_data(pass->aov.pass) ? 1 : INFINITY;
    const size_t count = node_count(grid);
    float *floats = calloc(count, (2 + MAX_LENS_LEVELS) * sizeof(float));
    Sampler sampler = {.grid = grid,
                       .quality = &pass->middle->trace.quality->lens,
                       .strictness =
                           (float)pow(clamp(FULL_HEIGHT / pass->film.format.height, 1, 4), 0.75),
                       .shown = calloc(count, sizeof(Shown))};
    grid->share_of_bends = sampler.quality->share_of_bends * sampler.strictness;
    const bool has_memory = floats && sampler.shown;
    if (has_memory) {
        sampler.errors = floats;
        sampler.scratch = floats + count;
        for (size_t level = 0; level < MAX_LENS_LEVELS; level++)
            sampler.shares[level] = floats + (2 + level) * count;
        find_least_blur(grid, views, sampler.scratch);
        sample(&sampler, pass);
    }
    free(floats);
    free(sampler.shown);
    return has_memory ? context_check(pass->context, error) : NO_MEMORY(error);
}
