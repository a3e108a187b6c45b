/* Draws the floor's raised walls, by relief mapping. The walls are the white parts of the
 * absorption map, extruded upwards. A ray is marched from the walls' top down to the floor
 * through a stack of level planes, called *cuts*, and composites the map at each, front to back.
 * A map of the distance to the nearest wall (the clearance, in floor_glow.h) lets it skip empty
 * space. */
#pragma once

#include "render/core/span_simd.h"
#include "render/transport/floor_sample_simd.h"

/* Cuts are spaced so that a ray moves this many texels across the map from one to the next, but
 * their number is kept within limits. */
#define TEXELS_PER_CUT 1.5F
enum { LEAST_CUTS = 12, MOST_CUTS = 128 };

/* Chosen by eye: the shares of the floor's irradiance and glow that a wall gets. Its face gets
 * less irradiance and more glow than its top. */
#define GLOW_ON_TOP 0.3F
#define IRRADIANCE_ON_FACE 0.5F /* at its top, and none at its foot */
#define GLOW_ON_FOOT 0.8F
#define GLOW_UP_FACE 2.0F

/* What the march reads. It is a local copy, so the compiler knows that no store changes it, and
 * can hoist the scale factors out of the loop. */
typedef struct {
    Map glow, clearance;
    Rotation to_glow;
    Color wall_color;
    float radius, wall_height;
} WallMaps;

SIMD void find_clearance_cell(Cell *cell, const WallMaps *maps, vvec3 place) {
    const Map *map = &maps->clearance;
    const float side = (float)map->width, scale = side / 2 / maps->radius;
    find_cell(cell, vclamp(place.x * scale + (side / 2 + 1), 1, side),
              vclamp(place.z * scale + (side / 2 + 1), 1, side), 1, map->row_words);
}

/* How many texels a ray can move before a bilinear read could touch a wall. It is negative where
 * a read already does. */
SIMD vfloat read_clearance(const WallMaps *maps, const Cell *cell) {
    return vlow_half(vgather(maps->clearance.words, &cell->word).pairs[0]) - 1.5F;
}

/* One vector of rays on its way down through the cuts. Heights go from 0 at the floor to 1 at
 * the walls' top. */
typedef struct {
    vvec3 upward;          /* back along the ray, from the floor to the walls' top */
    vfloat drop;           /* the height between cuts */
    vfloat cuts_per_texel; /* passed while the ray moves one texel across the map */
    vfloat clarity; /* 1 where the picture resolves the walls, and 0 where they are drawn flat */
    vfloat index;   /* of the next cut */
    vvec3 walls;    /* the light of the walls met so far */
    vfloat height;  /* of the present cut */
    vfloat weight;  /* the share of the ray that gets to that cut */
    vvec3 place;    /* where the ray crosses it */
} WallMarch;

/* Starts a march. Walls that are too small to make out fade into the flat pattern of the map. */
SIMD WallMarch start_wall_march(const FloorSample *sample, const WallMaps *maps, vvec3 ray) {
    const vvec3 upward =
        v3_scale(v3_rotate(&maps->to_glow, ray), maps->wall_height / vmin(ray.y, vsplat(-0.05F)));
    const float per_radius = (float)maps->glow.width / 2 / maps->radius;
    const vfloat cuts =
        vclamp(vsqrt(upward.x * upward.x + upward.z * upward.z) * (per_radius / TEXELS_PER_CUT),
               LEAST_CUTS, MOST_CUTS);
    const vfloat clarity =
        vselect(vless(vsplat(0), sample->hit->opacity), vsaturate(2 - sample->mip), vsplat(0));
    return (WallMarch){upward, 1 / cuts,
                       cuts / (vmax(vabs(upward.x), vabs(upward.z)) * per_radius + 1e-3F),
                       .clarity = clarity * clarity};
}

/* Moves to the next cut. Returns false once every lane has reached the floor or is hidden. */
SIMD bool reach_next_cut(WallMarch *march, const FloorSample *sample) {
    const vfloat height = march->height = 1 - march->drop * march->index,
                 showing = sample->bare * march->clarity;
    march->weight =
        vselect(vless(vsplat(0), vmin(height, showing - HIDDEN_BY_WALLS)), showing, vsplat(0));
    march->place = v3_along(sample->map_point, march->upward, height);
    return vany(vless(vsplat(0), march->weight));
}

/* Composites one cut. The texel's x, y and z are the glow's level, the wall's opacity, and the
 * level on a wall's face. */
SIMD void add_cut(WallMarch *march, FloorSample *sample, const WallMaps *maps, const Cell *cell,
                  bool is_top) {
    const vvec3 cut = v3_scale(map_read_vector(&maps->glow, cell), vsplat(maps->glow.unit)),
                glow = sample->glow, irradiance = sample->irradiance;
    const vvec3 lit = is_top
                          ? v3_along(irradiance, glow, cut.x * GLOW_ON_TOP)
                          : v3_along(v3_scale(irradiance, IRRADIANCE_ON_FACE * march->height), glow,
                                     cut.z * (GLOW_ON_FOOT + GLOW_UP_FACE * march->height));
    const vfloat cover = vmin(cut.y, vsplat(1)) * march->weight;
    march->walls = v3_along(march->walls, lit, cover);
    sample->bare -= cover;
}

/* Draws the walls over each sample's radiance, which is still that of a white floor. The vectors
 * are interleaved to hide the latency of memory, since each step of a march depends on the read
 * before it. */
static void raise_walls(FloorSample *samples, int count, const World *world, const FloorGlow *glow,
                        const Rays *rays) {
    const Floor *floor = &world->floor;
    const WallMaps copy = {glow->maps.levels,          glow->maps.clearance, world->to_scene,
                           floor->material.wall_color, floor->radius,        floor->walls.height},
                   *maps = &copy;
    WallMarch marches[SPAN / LANES];
    unsigned going = 0;
    for (int i = 0; i < count; i++) {
        marches[i] =
            start_wall_march(&samples[i], maps, v3_load(&rays->direction, samples[i].hit->start));
        going |= (unsigned)reach_next_cut(&marches[i], &samples[i]) << i;
    }
    for (int step = 0; going; step++) {
        Cell cells[SPAN / LANES];
        unsigned near_wall = 0, still_going = 0;
        FOR_EACH_BIT(i, going) find_clearance_cell(&cells[i], maps, marches[i].place);
        FOR_EACH_BIT(i, going) {
            const vfloat clearance = read_clearance(maps, &cells[i]);
            marches[i].index +=
                1 + vto_float(vtruncate(vmax(clearance, vsplat(0)) * marches[i].cuts_per_texel));
            near_wall |= (unsigned)vany(vless(clearance * marches[i].weight, vsplat(0))) << i;
        }
        FOR_EACH_BIT(i, near_wall)
            find_glow(&cells[i], &maps->glow, floor, marches[i].place, first_mip(&maps->glow));
        FOR_EACH_BIT(i, near_wall) add_cut(&marches[i], &samples[i], maps, &cells[i], step == 0);
        FOR_EACH_BIT(i, going)
            still_going |= (unsigned)reach_next_cut(&marches[i], &samples[i]) << i;
        going = still_going;
    }
    for (int i = 0; i < count; i++)
        samples[i].radiance = v3_along(v3_multiply(marches[i].walls, v3_color(maps->wall_color)),
                                       samples[i].radiance, samples[i].bare);
}
