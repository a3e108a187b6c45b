/* Draws the floor's built-in patterns, from 0 for open floor to 1 for wall. The maze, pillars
 * and tiles come from signed distances, and the blobs and the wood from Perlin noise. */
#include "noise/bake.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/tasks.h"
#include "image/resample.h"
#include "noise/noise.h"

enum { PATTERN_MAZE, PATTERN_PILLARS, PATTERN_NOISE, PATTERN_TILES, PATTERN_WOOD };

#define CLEARING 1.15 /* the radius left open round the origin, in marble radii */

/* Half a wall's thickness, and a pillar's radius, in cells. */
#define HALF_WALL 0.07
#define PILLAR_RADIUS 0.2

/* The chance that a cell gets an extra door. A perfect maze has only one long way between any
 * two cells, and light would not get far in it. */
#define EXTRA_DOORS 0.22

/* Each cell has a wall on its left side and one along its top, unless they are open. */
typedef struct {
    int cells;
    bool is_open[MAX_WALL_CELLS + 1][MAX_WALL_CELLS + 1][2];
} Maze;

/* The sidewinder algorithm: each row is cut into passages, and each passage has one door to the
 * row above. */
static void carve(Maze *maze, uint64_t seed) {
    for (int y = 0; y < maze->cells; y++) {
        for (int x = 0, start = 0; x < maze->cells; x++) {
            const uint64_t cell = hash_at(seed, y * MAX_WALL_CELLS + x);
            if (x + 1 < maze->cells && hash_unit(cell, 0) < 0.5) {
                maze->is_open[y][x + 1][0] = true;
            } else {
                maze->is_open[y][start + (int)(hash_unit(cell, 1) * (x + 1 - start))][1] = true;
                start = x + 1;
            }
            maze->is_open[y][x][hash_unit(cell, 2) < 0.5] |= hash_unit(cell, 3) < EXTRA_DOORS;
        }
    }
}

static void clear_middle(Maze *maze, double radius) {
    const double middle = maze->cells / 2.0;
    for (int y = 0; y <= maze->cells; y++) {
        for (int x = 0; x <= maze->cells; x++) {
            maze->is_open[y][x][0] |= length_of(x - middle, y + 0.5 - middle) < radius;
            maze->is_open[y][x][1] |= length_of(x + 0.5 - middle, y - middle) < radius;
        }
    }
}

/* The signed distance to the nearest wall, in cells. Only the four walls that meet at the
 * nearest corner are tried. */
static double from_walls(const Maze *maze, double x, double y) {
    const int column = (int)(x + 0.5), row = (int)(y + 0.5);
    const double right = x - column, down = y - row;
    double nearest = 1;
    if (!maze->is_open[row][column][0])
        nearest = lesser(nearest, length_of(right, lesser(down, 0)));
    if (!maze->is_open[row][column][1])
        nearest = lesser(nearest, length_of(down, lesser(right, 0)));
    if (row > 0 && !maze->is_open[row - 1][column][0])
        nearest = lesser(nearest, length_of(right, greater(down, 0)));
    if (column > 0 && !maze->is_open[row][column - 1][1])
        nearest = lesser(nearest, length_of(down, greater(right, 0)));
    return nearest - HALF_WALL;
}

static double from_pillars(int cells, double x, double y, double clearing) {
    const double column = floor(x) + 0.5, row = floor(y) + 0.5;
    if (length_of(column - cells / 2.0, row - cells / 2.0) < clearing) return 1;
    return length_of(x - column, y - row) - PILLAR_RADIUS;
}

static double from_dark_tiles(double x, double y) {
    const double edge = lesser(fabs(x - (int)(x + 0.5)), fabs(y - (int)(y + 0.5)));
    return ((int)x + (int)y) % 2 ? -edge : edge;
}

static marbler_status draw_blobs(Image *image, const WallRecipe *recipe, int side, Isa isa,
                                 marbler_error *error) {
    const marbler_noise noise = {.seed = recipe->seed,
                                 .frequency = recipe->cells,
                                 .octaves = 2,
                                 .persistence = 0.4,
                                 .isa = isa};
    TRY(noise_image(image, &noise, (Size){side, side}, error));
    PARALLEL
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float *value = &image->floats[image_index(image, x, y, 0)];
            const double out =
                length_of(2.0 * x / side - 1, 2.0 * y / side - 1) * recipe->floor_radius;
            *value = (float)smoothstep(0.53, 0.62, *value * smoothstep(0, 1.5 * CLEARING, out));
        }
    }
    return MARBLER_OK;
}

/* Noise that is stretched along x, like the grain of wood. */
static marbler_status draw_grain(Image *image, const WallRecipe *recipe, double frequency, int side,
                                 Isa isa, marbler_error *error) {
    const int stretch = 8;
    const marbler_noise noise = {.seed = recipe->seed,
                                 .frequency = frequency / stretch,
                                 .octaves = 3,
                                 .persistence = 0.5,
                                 .isa = isa};
    TRY(noise_image(image, &noise, (Size){side / stretch, side}, error));
    return image_resize(image, side, side, RESAMPLE_FLAT, error);
}

/* Turns a row of grain into wood, with one plank for each row of cells. As in a tree, each growth
 * ring darkens slowly and ends sharply. */
static void draw_plank_row(Image *image, const Image *fibres, const WallRecipe *recipe, int y) {
    const int side = image->width;
    const double across = (y + 0.5) * recipe->cells / side,
                 seam = smoothstep(1.5, 0, fabs(across - round(across)) * side / recipe->cells);
    const uint64_t plank = hash_at(hash_text(recipe->seed.chars), (int)across);
    for (int x = 0; x < side; x++) {
        const size_t i = image_index(image, x, y, 0);
        const double ring = fract(9 *
                                  (image->floats[i] + across * mix(0.6, 1.4, hash_unit(plank, 0)))),
                     late = square(ring) * smoothstep(1, 0.75, ring);
        image->floats[i] = (float)clamp(0.1 + 0.25 * hash_unit(plank, 1) + 0.65 * late +
                                            0.8 * (fibres->floats[i] - 0.5) + seam,
                                        0, 1);
    }
}

static marbler_status draw_planks(Image *image, const WallRecipe *recipe, int side, Isa isa,
                                  marbler_error *error) {
    Image fibres = {0};
    marbler_status status = draw_grain(image, recipe, 2.5 * recipe->cells, side, isa, error);
    if (status == MARBLER_OK) status = draw_grain(&fibres, recipe, side / 5.0, side, isa, error);
    if (status == MARBLER_OK) {
        PARALLEL
        for (int y = 0; y < side; y++) draw_plank_row(image, &fibres, recipe, y);
    }
    image_free(&fibres);
    return status;
}

marbler_status draw_walls(Image *image, const WallRecipe *recipe, int side, Isa isa,
                          marbler_error *error) {
    if (recipe->pattern == PATTERN_NOISE) return draw_blobs(image, recipe, side, isa, error);
    if (recipe->pattern == PATTERN_WOOD) return draw_planks(image, recipe, side, isa, error);
    *image = (Image){.width = side, .height = side, .channels = 1};
    TRY(image_make_floats(image, error));
    Maze maze = {.cells = recipe->cells};
    const double texel = (double)maze.cells / side,
                 clearing = CLEARING * maze.cells / 2 / recipe->floor_radius;
    carve(&maze, hash_text(recipe->seed.chars) ^ hash_text("maze"));
    clear_middle(&maze, clearing);
    PARALLEL
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const double x = (column + 0.5) * texel, y = (row + 0.5) * texel;
            const double distance = recipe->pattern == PATTERN_MAZE ? from_walls(&maze, x, y)
                                    : recipe->pattern == PATTERN_TILES
                                        ? from_dark_tiles(x, y)
                                        : from_pillars(maze.cells, x, y, clearing);
            image->floats[image_index(image, column, row, 0)] =
                (float)smoothstep(texel, -texel, distance);
        }
    }
    return MARBLER_OK;
}
