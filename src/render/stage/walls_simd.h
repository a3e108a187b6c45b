/* Raised walls are a stack of flat cuts through the absorption map. */
#pragma once

#include "render/span_simd.h"
#include "render/stage/landing_simd.h"

/* A ray meets a cut every so many texels, within limits. */
#define TEXELS_A_CUT 1.5F
enum { LEAST_CUTS = 12, MOST_CUTS = 128 };

/* These were chosen by eye. A wall's face gets less daylight and more glow than its top. */
#define GLOW_ON_TOP 0.3F
#define DAYLIGHT_ON_FACE 0.5F /* at its top, and none at its foot */
#define GLOW_ON_FOOT 0.8F
#define GLOW_UP_FACE 2.0F

SIMD void find_room(Cell *cell, const Floor *floor, vvec3 place) {
    const Map *map = &floor->clearance;
    const float side = (float)map->width, scale = side / 2 / floor->radius;
    find_cell(cell, vclamp(place.x * scale + (side / 2 + 1), 1, side),
              vclamp(place.z * scale + (side / 2 + 1), 1, side), 1, map->row_words);
}

/* How many texels a ray can go, and read no wall there or on the way. */
SIMD vfloat read_room(const Floor *floor, const Cell *cell) {
    return vlow_half(vgather(floor->clearance.words, &cell->word).pairs[0]) - 1.5F;
}

/* One vector's way down through the cuts. */
typedef struct {
    vvec3 upward; /* from the floor to the walls' top */
    vfloat drop, cuts_a_texel, clarity;
    vfloat index;         /* of the next cut */
    vvec3 walls;          /* the light of those met so far */
    vfloat height, reach; /* at the last cut */
    vvec3 place;
} Descent;

/* Walls too small to make out fade into their own flat pattern. */
SIMD Descent descent_to(const Landing *landing, const Floor *floor, vvec3 ray) {
    const vvec3 upward =
        v3_scale(v3_rotate(&floor->to_glow, ray), floor->wall_height / vmin(ray.y, vsplat(-0.05F)));
    const float per_radius = (float)floor->glow.width / 2 / floor->radius;
    const vfloat cuts =
        vclamp(vsqrt(upward.x * upward.x + upward.z * upward.z) * (per_radius / TEXELS_A_CUT),
               LEAST_CUTS, MOST_CUTS);
    const vfloat clarity =
        vselect(vless(vsplat(0), landing->opacity), vsaturate(2 - landing->mip), vsplat(0));
    return (Descent){upward, 1 / cuts,
                     cuts / (vmax(vabs(upward.x), vabs(upward.z)) * per_radius + 1e-3F),
                     .clarity = clarity * clarity};
}

/* False once every lane has reached the floor, or is hidden. */
SIMD bool reach_next_cut(Descent *descent, const Landing *landing) {
    const vfloat height = descent->height = 1 - descent->drop * descent->index,
                 showing = landing->bare * descent->clarity;
    descent->reach = vselect(vless(vsplat(0), vmin(height, showing - UNSEEN)), showing, vsplat(0));
    descent->place = v3_along(landing->turned, descent->upward, height);
    return vany(vless(vsplat(0), descent->reach));
}

SIMD void meet_cut(Descent *descent, Landing *landing, const Floor *floor, const Cell *cell,
                   bool is_top) {
    const vvec3 cut = v3_scale(map_read_vector(&floor->glow, cell), vsplat(floor->glow.unit)),
                glow = landing->glow, sky = landing->daylight;
    const vvec3 lit = is_top ? v3_along(sky, glow, cut.x * GLOW_ON_TOP)
                             : v3_along(v3_scale(sky, DAYLIGHT_ON_FACE * descent->height), glow,
                                        cut.z * (GLOW_ON_FOOT + GLOW_UP_FACE * descent->height));
    const vfloat cover = vmin(cut.y, vsplat(1)) * descent->reach;
    descent->walls = v3_along(descent->walls, lit, cover);
    landing->bare -= cover;
}

/* Draws the walls over what a white floor shows, from the top down, and leaps over the cuts that
 * are clear of them. The vectors take turns, since each leap waits for the last. */
static void raise_walls(Landing *landings, int count, const Floor *shared, const Rays *rays) {
    /* No store can change a copy, so its scales are worked out once. */
    const Floor copy = *shared, *floor = &copy;
    Descent descents[SPAN / LANES];
    unsigned going = 0;
    for (int i = 0; i < count; i++) {
        descents[i] = descent_to(&landings[i], floor, v3_load(&rays->direction, landings[i].start));
        going |= (unsigned)reach_next_cut(&descents[i], &landings[i]) << i;
    }
    for (int turn = 0; going; turn++) {
        Cell cells[SPAN / LANES];
        unsigned meeting = 0, still_going = 0;
        FOR_EACH_BIT(i, going) find_room(&cells[i], floor, descents[i].place);
        FOR_EACH_BIT(i, going) {
            const vfloat room = read_room(floor, &cells[i]);
            descents[i].index +=
                1 + vto_float(vtruncate(vmax(room, vsplat(0)) * descents[i].cuts_a_texel));
            meeting |= (unsigned)vany(vless(room * descents[i].reach, vsplat(0))) << i;
        }
        FOR_EACH_BIT(i, meeting)
            find_glow(&cells[i], floor, descents[i].place, first_mip(&floor->glow));
        FOR_EACH_BIT(i, meeting) meet_cut(&descents[i], &landings[i], floor, &cells[i], turn == 0);
        FOR_EACH_BIT(i, going)
            still_going |= (unsigned)reach_next_cut(&descents[i], &landings[i]) << i;
        going = still_going;
    }
    for (int i = 0; i < count; i++)
        landings[i].light = v3_along(v3_multiply(descents[i].walls, v3_color(floor->wall_color)),
                                     landings[i].light, landings[i].bare);
}
