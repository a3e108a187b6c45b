/* The scene at one instant. It knows no camera, only how fine a picture will be taken of it. */
#pragma once

#include "render/marble/marble.h"
#include "render/stage/stage.h"

typedef struct {
    int count;
    Marble *marbles;
    Caster *casters;       /* of each marble; set only if there is a floor, or another marble */
    Sphere *tree;          /* of the marbles; NULL if there is one, or no light */
    float lowest, highest; /* of any marble */
    float largest;         /* radius */
    Rotation to_scene;     /* whose axes the user knows */
    Stage stage;           /* empty for the volume pass */
    Lease *leases;         /* of each marble, and then of the stage */
} World;

/* All that a world is made from. */
typedef struct {
    const LoadedScene *loaded;
    double seconds;
    Vec3 eye;                /* whose distance decides each marble's detail */
    double footprint;        /* the angle between its samples */
    double least_reflection; /* a floor under that detail, to save time */
    Warnings *warnings;      /* hears of the maps, if it is not NULL */
} WorldSpec;

/* Free it even after a failure. */
marbler_status world_create(World *world, const WorldSpec *spec, marbler_error *error);
void world_free(World *world);

/* The first failure of any of its leases. */
marbler_status world_check(const World *world, marbler_error *error);

/* Averages the marble as the key light sees it, over `side` rays each way. */
Caster caster_of(const Marble *marble, const MarbleParams *params, const KeyLight *key, int side,
                 const Context *context);

enum { MOST_CASTER_SIDE = 64 };
