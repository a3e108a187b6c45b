/* Raised walls are a stack of flat cuts through the absorption map. */
#pragma once

#include "render/core/span_simd.h"
#include "render/transport/floor_sample_simd.h"

/* A ray meets a cut every so many texels, within limits. */
#define TEXELS_A_CUT 1.5F
enum { LEAST_CUTS = 12, MOST_CUTS = 128 };

/* These were chosen by eye. A wall's face gets less daylight and more glow than its top. */
#define GLOW_ON_TOP 0.3F
#define DAYLIGHT_ON_FACE 0.5F /* at its top, and none at its foot */
#define GLOW_ON_FOOT 0.8F
#define GLOW_UP_FACE 2.0F

/* A ray stops once walls have hidden all but this share of it. */
#define HIDDEN 0.002F

/* What the march reads. It is a copy, which no store can change, so that the compiler works its
 * scales out once. */
typedef struct {
    Map glow, clearance;
    Rotation to_glow;
    Color wall_color;
    float radius, wall_height;
} Relief;

SIMD void find_room(Cell *cell, const Relief *relief, vvec3 place) {
    const Map *map = &relief->clearance;
    const float side = (float)map->width, scale = side / 2 / relief->radius;
    find_cell(cell, vclamp(place.x * scale + (side / 2 + 1), 1, side),
              vclamp(place.z * scale + (side / 2 + 1), 1, side), 1, map->row_words);
}

/* How many texels a ray can go, and read no wall there or on the way. */
SIMD vfloat read_room(const Relief *relief, const Cell *cell) {
    return vlow_half(vgather(relief->clearance.words, &cell->word).pairs[0]) - 1.5F;
}

/* One vector's way down through the cuts. */
typedef struct {
    vvec3 upward; /* from the floor to the walls' top */
    vfloat drop, cuts_a_texel, clarity;
    vfloat index;         /* of the next cut */
    vvec3 walls;          /* the light of those met so far */
    vfloat height, reach; /* at the last cut */
    vvec3 place;
} WallMarch;

/* Walls too small to make out fade into their own flat pattern. */
SIMD WallMarch wall_march_to(const FloorSample *sample, const Relief *relief, vvec3 ray) {
    const vvec3 upward = v3_scale(v3_rotate(&relief->to_glow, ray),
                                  relief->wall_height / vmin(ray.y, vsplat(-0.05F)));
    const float per_radius = (float)relief->glow.width / 2 / relief->radius;
    const vfloat cuts =
        vclamp(vsqrt(upward.x * upward.x + upward.z * upward.z) * (per_radius / TEXELS_A_CUT),
               LEAST_CUTS, MOST_CUTS);
    const vfloat clarity =
        vselect(vless(vsplat(0), sample->hit->opacity), vsaturate(2 - sample->mip), vsplat(0));
    return (WallMarch){upward, 1 / cuts,
                       cuts / (vmax(vabs(upward.x), vabs(upward.z)) * per_radius + 1e-3F),
                       .clarity = clarity * clarity};
}

/* False once every lane has reached the relief, or is hidden. */
SIMD bool reach_next_cut(WallMarch *march, const FloorSample *sample) {
    const vfloat height = march->height = 1 - march->drop * march->index,
                 showing = sample->bare * march->clarity;
    march->reach = vselect(vless(vsplat(0), vmin(height, showing - HIDDEN)), showing, vsplat(0));
    march->place = v3_along(sample->map_point, march->upward, height);
    return vany(vless(vsplat(0), march->reach));
}

SIMD void add_cut(WallMarch *march, FloorSample *sample, const Relief *relief, const Cell *cell,
                  bool is_top) {
    const vvec3 cut = v3_scale(map_read_vector(&relief->glow, cell), vsplat(relief->glow.unit)),
                glow = sample->glow, sky = sample->irradiance;
    const vvec3 lit = is_top ? v3_along(sky, glow, cut.x * GLOW_ON_TOP)
                             : v3_along(v3_scale(sky, DAYLIGHT_ON_FACE * march->height), glow,
                                        cut.z * (GLOW_ON_FOOT + GLOW_UP_FACE * march->height));
    const vfloat cover = vmin(cut.y, vsplat(1)) * march->reach;
    march->walls = v3_along(march->walls, lit, cover);
    sample->bare -= cover;
}

/* Draws the walls over what a white floor shows, from the top down, and leaps over the cuts that
 * are clear of them. The vectors take turns, since each leap waits for the last. */
static void raise_walls(FloorSample *samples, int count, const World *world, const FloorGlow *glow,
                        const Rays *rays) {
    const Floor *floor = &world->floor;
    const Relief copy = {glow->maps.levels,          glow->maps.clearance, world->to_scene,
                         floor->material.wall_color, floor->radius,        floor->walls.height},
                 *relief = &copy;
    WallMarch marches[SPAN / LANES];
    unsigned going = 0;
    for (int i = 0; i < count; i++) {
        marches[i] =
            wall_march_to(&samples[i], relief, v3_load(&rays->direction, samples[i].hit->start));
        going |= (unsigned)reach_next_cut(&marches[i], &samples[i]) << i;
    }
    for (int turn = 0; going; turn++) {
        Cell cells[SPAN / LANES];
        unsigned meeting = 0, still_going = 0;
        FOR_EACH_BIT(i, going) find_room(&cells[i], relief, marches[i].place);
        FOR_EACH_BIT(i, going) {
            const vfloat room = read_room(relief, &cells[i]);
            marches[i].index +=
                1 + vto_float(vtruncate(vmax(room, vsplat(0)) * marches[i].cuts_a_texel));
            meeting |= (unsigned)vany(vless(room * marches[i].reach, vsplat(0))) << i;
        }
        FOR_EACH_BIT(i, meeting)
            find_glow(&cells[i], &relief->glow, floor, marches[i].place, first_mip(&relief->glow));
        FOR_EACH_BIT(i, meeting) add_cut(&marches[i], &samples[i], relief, &cells[i], turn == 0);
        FOR_EACH_BIT(i, going)
            still_going |= (unsigned)reach_next_cut(&marches[i], &samples[i]) << i;
        going = still_going;
    }
    for (int i = 0; i < count; i++)
        samples[i].radiance = v3_along(v3_multiply(marches[i].walls, v3_color(relief->wall_color)),
                                       samples[i].radiance, samples[i].bare);
}
