/* The floor: the plane y = -1, which fades out towards a rim. */
#pragma once

#include "render/assets/assets.h"
#include "render/materials/floor.h"

#define FLOOR_HEIGHT (-1.0)

static inline Vec3 mirrored_in_floor(Vec3 point) {
    return (Vec3){point.x, 2 * FLOOR_HEIGHT - point.y, point.z};
}

static inline Ball ball_mirrored_in_floor(Ball ball) {
    return (Ball){mirrored_in_floor(ball.centre), ball.radius};
}

/* How high a ball's centre is, in its own radii. One that is sunk in counts as resting on top. */
static inline double height_over_floor(Ball ball) {
    return greater((ball.centre.y - FLOOR_HEIGHT) / ball.radius, 1);
}

/* A pattern on the floor that stops the marbles' glow, and may stand up from it in relief. */
typedef struct {
    bool are_on;
    const Image *image; /* NULL unless the pattern comes from a file */
    WallRecipe recipe;  /* it has no cells unless the pattern is generated */
    float height;
} Walls;

typedef struct {
    bool is_on;
    float radius; /* at which it has faded out */
    FloorMaterial material;
    Walls walls;

    /* What multiplies each of the things that marbles cast on it. */
    float shadow_gain, caustic_gain, glow_gain;
    float glow_reach; /* in radii of the marble that glows */
} Floor;

static inline bool has_mirror(const Floor *floor) {
    return floor->is_on && floor->material.reflection > 0;
}

/* Whether it has a texture of its own. */
static inline bool has_grain(const Floor *floor) {
    return floor->material.picture.tiling || floor->walls.are_on;
}
