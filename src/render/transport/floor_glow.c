/* Bakes the glow that marbles spread over the floor, round its walls, by fast marching on a
 * square grid (light/spread.h). For raised walls it also bakes the *clearance*, each cell's
 * distance from the nearest wall, by which rays skip empty floor. */
#include "render/transport/floor_glow.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "image/resample.h"
#include "light/spread.h"

#include <stdlib.h>

enum { SIDE = 1024, MIPS = 8, CELLS = SIDE * SIDE };

/* The level of light, out of 1, that is lost in crossing one radius of solid wall. */
#define WALL_ABSORPTION 5.0

/* A wall's face is lit by the brightest floor within this many cells. */
enum { FACE_REACH = 3 };

BEGIN_RECIPES
typedef struct {
    const Image *image; /* of the walls, or NULL */
    WallRecipe walls;   /* `cells` is 0 unless the walls are generated */
    double extent;
    int source_count, is_raised;
    struct {
        float x, z, radius;
    } sources[MAX_MARBLES];
} GlowRecipe;
END_RECIPES

static marbler_status make_walls(Image *walls, const GlowRecipe *recipe, Isa isa,
                                 marbler_error *error) {
    if (recipe->image)
        return image_resampled(walls, recipe->image, SIDE, SIDE, RESAMPLE_FLAT, error);
    if (recipe->walls.cells > 0) return draw_walls(walls, &recipe->walls, SIDE, isa, error);
    *walls = (Image){SIDE, SIDE, .channels = 1};
    return image_make_floats(walls, error);
}

static double wall_at(const Image *walls, int x, int y) {
    return lesser(walls->floats[image_index(walls, x, y, 0)], 1);
}

/* The closed form costs a pass over the grid for each marble, and so is slower for many. */
static bool has_closed_form(const GlowRecipe *recipe) {
    enum { MOST_SOURCES = 16 };
    return !recipe->image && recipe->walls.cells == 0 && recipe->source_count <= MOST_SOURCES;
}

/* Sets one row's sources. Under a marble the source is a parabola in the
 * distance from the centre, so the glow has no sharp peak there. With no walls to go round, the
 * level then falls along the parabola's tangent, so nothing is left to spread. */
static void start_row(double *levels, const GlowRecipe *recipe, int y) {
    const double cell = 2 * recipe->walls.floor_radius / SIDE, fade = 1 / recipe->extent;
    for (int i = 0; i < recipe->source_count; i++) {
        const double radius = greater(recipe->sources[i].radius, cell),
                     reach = has_closed_form(recipe) ? greater(recipe->extent + radius / 2, radius)
                                                     : radius,
                     down = cell * (y + 0.5 - SIDE / 2.0) - recipe->sources[i].z,
                     middle = recipe->sources[i].x / cell + SIDE / 2.0;
        const int first = (int)clamp(middle - reach / cell, 0, SIDE),
                  end = (int)clamp(middle + reach / cell + 1, 0, SIDE);
        for (int x = first; x < end && fabs(down) < reach; x++) {
            const double out = length_of(cell * (x + 0.5 - middle), down),
                         fall = out < radius ? square(out) / radius / 2 : out - radius / 2;
            if (out < reach) levels[y * SIDE + x] = greater(levels[y * SIDE + x], 1 - fade * fall);
        }
    }
}

static marbler_status spread_round_walls(double *levels, const Image *walls,
                                         const GlowRecipe *recipe, marbler_error *error) {
    const double cell = 2 * recipe->walls.floor_radius / SIDE, fade = 1 / recipe->extent;
    float *absorption = allocate(CELLS, sizeof *absorption);
    if (!absorption) return NO_MEMORY(error);
    PARALLEL
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            absorption[y * SIDE + x] =
                (float)(cell * (fade + WALL_ABSORPTION * wall_at(walls, x, y)));
    }
    const marbler_status status =
        spread_light(&(LightGrid){SIDE, SIDE, absorption, levels}, MARBLER_EUCLIDEAN, error);
    free(absorption);
    return status;
}

static double brightest_nearby(const double *levels, int x, int y) {
    double level = 0;
    for (int row = max_int(y - FACE_REACH, 0); row <= min_int(y + FACE_REACH, SIDE - 1); row++) {
        for (int column = max_int(x - FACE_REACH, 0); column <= min_int(x + FACE_REACH, SIDE - 1);
             column++)
            level = levels[row * SIDE + column] > level ? levels[row * SIDE + column] : level;
    }
    return level;
}

/* Stores one row's glow, wall and light on the wall's face. Levels fall linearly with distance,
 * and their cube dies away much as light over a floor does. */
static void pack_row(Map *glow, const double *levels, const Image *walls, bool glows, int y) {
    for (int x = 0; x < SIDE; x++) {
        uint16_t *words = map_texel(glow, x, y);
        const double level = levels[y * SIDE + x], face = glows && wall_at(walls, x, y) > 0
                                                              ? brightest_nearby(levels, x, y)
                                                              : level;
        words[0] = code_of(level * square(level));
        words[1] = code_of(wall_at(walls, x, y));
        words[2] = code_of(face * square(face));
    }
}

/* Lowers each cell's clearance to 1 more than the least of its three neighbours in the row
 * `beside`. */
static void pass_clearance(uint16_t *restrict row, const uint16_t *beside) {
    for (int x = 0; x < SIDE; x++)
        row[x] = (uint16_t)min_int(row[x],
                                   min_int(min_int(beside[x - 1], beside[x]), beside[x + 1]) + 1);
}

/* A chessboard distance transform: along each row, and then down and up (Rosenfeld and Pfaltz,
 * 1966). */
static marbler_status find_clearance(Map *clearance, const Map *glow, marbler_error *error) {
    TRY(map_create(clearance, SIDE, SIDE, 1, 1, error));
    PARALLEL
    for (int y = 0; y < SIDE; y++) {
        uint16_t *row = map_texel(clearance, 0, y);
        row[-1] = row[SIDE] = SIDE;
        for (int x = 0; x < SIDE; x++)
            row[x] = map_texel(glow, x, y)[1] > 0 ? 0 : (uint16_t)(row[x - 1] + 1);
        for (int x = SIDE; x-- > 0;) row[x] = (uint16_t)min_int(row[x], row[x + 1] + 1);
    }
    for (int y = 1; y < SIDE; y++)
        pass_clearance(map_texel(clearance, 0, y), map_texel(clearance, 0, y - 1));
    for (int y = SIDE - 1; y-- > 0;)
        pass_clearance(map_texel(clearance, 0, y), map_texel(clearance, 0, y + 1));
    return MARBLER_OK;
}

static marbler_status spread(GlowMaps *maps, Image *walls, double *levels, const GlowRecipe *recipe,
                             Isa isa, marbler_error *error) {
    Map *glow = &maps->levels;
    if (!levels) return NO_MEMORY(error);
    TRY(make_walls(walls, recipe, isa, error));
    PARALLEL
    for (int y = 0; y < SIDE; y++) start_row(levels, recipe, y);
    if (recipe->source_count > 0 && !has_closed_form(recipe))
        TRY(spread_round_walls(levels, walls, recipe, error));
    TRY(map_create(glow, SIDE, SIDE, VECTOR_WORDS, MIPS, error));
    PARALLEL
    for (int y = 0; y < SIDE; y++) pack_row(glow, levels, walls, recipe->source_count > 0, y);
    map_fill_mips(glow);
    return recipe->is_raised ? find_clearance(&maps->clearance, glow, error) : MARBLER_OK;
}

static marbler_status make_glow(void *glow, const void *recipe, const Context *context,
                                marbler_error *error) {
    Image walls = {0};
    double *levels = allocate_zeros(CELLS, sizeof *levels);
    const marbler_status status = spread(glow, &walls, levels, recipe, context->isa, error);
    image_free(&walls);
    free(levels);
    return status;
}

static void free_glow(void *maps) {
    map_free(&((GlowMaps *)maps)->levels);
    map_free(&((GlowMaps *)maps)->clearance);
}

/* Rounds a coordinate, so that a marble that stands still while the environment turns keeps
 * exactly the same recipe. */
static float snapped(double x) { return (float)(round(x * 1024) / 1024 + 0.0); }

static GlowMaps acquire_maps(const World *world, const FloorGlow *glow) {
    static const AssetKind KIND = {sizeof(GlowMaps), sizeof(GlowRecipe), make_glow,
                                   .free = free_glow};
    const Walls *walls = &world->floor.walls;
    GlowRecipe recipe = {.image = walls->image,
                         .walls = walls->recipe,
                         .extent = glow->count > 0 ? glow->extent : 1,
                         .source_count = glow->count,
                         .is_raised = walls->are_on && walls->height > 0};
    for (int i = 0; i < recipe.source_count; i++) {
        const Ball ball = world->marbles[i].ball;
        const Vec3 place = rotate(world->to_scene, (Vec3){ball.centre.x, 0, ball.centre.z});
        recipe.sources[i].x = snapped(place.x);
        recipe.sources[i].z = snapped(place.z);
        recipe.sources[i].radius = (float)ball.radius;
    }
    return *(const GlowMaps *)lease_acquire(world_lease(world), &KIND, &recipe, "floor.absorption");
}

/* The disc of floor that a marble's glow can reach. */
static Ball glow_disc(const void *bytes, int marble) {
    const World *world = bytes;
    const Ball ball = world->marbles[marble].ball;
    return (Ball){{ball.centre.x, FLOOR_HEIGHT, ball.centre.z},
                  world->floor.glow_reach * world->largest_radius + ball.radius};
}

marbler_status floor_glow_create(FloorGlow *glow, const World *world, marbler_error *error) {
    const Floor *floor = &world->floor;
    *glow = (FloorGlow){.extent = floor->glow_reach * world->largest_radius};
    if (floor->glow_gain > 0 && glow->extent > 0) {
        glow->colors = calloc((size_t)world->count, sizeof(Color));
        if (!glow->colors) return NO_MEMORY(error);
        glow->count = world->count;
        TRY(bvh_create(&glow->bvh, glow_disc, world, world->count, error));
    }
    if (glow->count > 0 || floor->walls.are_on) glow->maps = acquire_maps(world, glow);
    return lease_check(world_lease(world), error);
}

void floor_glow_free(FloorGlow *glow) {
    free(glow->colors);
    bvh_free(&glow->bvh);
}

void floor_glow_set_color(FloorGlow *glow, const World *world, int marble, Color color) {
    const double height = height_over_floor(world->marbles[marble].ball);
    glow->colors[marble] = color_scale(color, world->floor.glow_gain / square(height));
}
