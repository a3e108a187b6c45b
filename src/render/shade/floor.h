/* The plane y = -1, on which the ball stands. */
#pragma once

#include "light/caustic.h"
#include "render/shade/rays.h"

/* The ball as the floor mirrors it: a small picture, taken by the camera's mirror image. */
typedef struct {
    Map map;
    Lens lens;
    Rotation to_camera;
} Portrait;

/* What the ball does to the floor, averaged over its disc. */
typedef struct {
    Color color;   /* its own light */
    Color passing; /* the share of light that gets through it */
} BallMeans;

typedef struct {
    bool is_on, is_catcher;
    Color albedo, wall_color;
    float radius, shadow, reflection, wall_height;
    KeyLight key;
    float leak;      /* how much of the ambient light the ball lets by */
    Caustic caustic; /* borrowed; its map may be empty */
    Color caustic_gain;
    Map glow; /* borrowed, and may be empty: see floor_glow_create() */
    Color glow_color;
    Rotation to_glow;
} Floor;

Floor floor_of(const marbler_scene *now, const KeyLight *key, BallMeans ball);

/* Spreads light over the floor from the ball. A texel's three words are the glow, the absorption
 * map, and the glow on a wall's face. It has levels. Free the map even after a failure. */
marbler_status floor_glow_create(Map *glow, const marbler_scene *now, Isa isa,
                                 marbler_error *error);

/* Adds the floor's light, and takes what it hides from each ray's weight. Only the camera's own
 * rays can be given a portrait. */
DECLARE_KERNEL(meet_floor, Span3 *light, Rays *rays, const Floor *floor, const Portrait *portrait,
               int count);
