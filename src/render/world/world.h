/* The scene at one instant: its marbles, the floor, and what lies far off. It answers one question,
 * for a ray from anywhere: what does it hit? It knows no camera and no baked light.
 *
 * The world's axes are the environment's own, so that turning the environment costs a ray nothing.
 */
#pragma once

#include "render/core/bvh.h"
#include "render/lights/lighting.h"
#include "render/world/backdrop.h"
#include "render/world/caps.h"
#include "render/world/floor.h"
#include "render/world/marble.h"

typedef struct {
    int count;
    Marble *marbles;
    Bvh bvh;               /* of the marbles */
    float lowest, highest; /* the heights between which they all lie */
    float largest_radius;
    Caps caps;

    Floor floor;
    double most_floor_texels; /* that it pays to bake the floor's light into */
    LightSources sources;
    Environment environment; /* as rays see it, with the placed lamps in it */
    Backdrop backdrop;
    Map scenery;            /* the environment, if the camera sees that in place of the backdrop */
    bool backdrop_in_glass; /* whether a look straight through glass shows the backdrop or the
                               scenery */
    bool is_defocused;      /* whether a lens may widen the camera's rays */
    Rotation to_scene;      /* to the axes that the user knows */
    Lease *leases;          /* on the assets of each marble, and then on the world's own */
} World;

/* All that a world is made from. */
typedef struct {
    const LoadedScene *loaded;
    double seconds;
    Vec3 eye;                /* the camera's position, whose distance decides a marble's detail */
    double footprint;        /* the angle between the camera's samples */
    double least_reflection; /* a lower bound on Detail.reflection, to save time */
    Warnings *warnings;      /* hears of faults in the maps, unless it is NULL */
} WorldSpec;

/* Free it even after a failure. */
marbler_status world_create(World *world, const WorldSpec *spec, marbler_error *error);
void world_free(World *world);

/* The first failure of any of its leases. */
marbler_status world_check(const World *world, marbler_error *error);

static inline Lease *world_lease(const World *world) { return &world->leases[world->count]; }

/* Whether the camera sees any light round the marbles, as opposed to the backdrop alone. */
static inline bool has_lit_background(const World *world) {
    return world->floor.is_on || world->scenery.words;
}

/* Lists the marbles from the front to the back, as seen from `eye`. False if memory runs out. */
bool order_by_depth(int *order, const World *world, Vec3 eye);

/* ---- What a ray hits ---- */

enum { NO_MARBLE = -1 };

/* One hit of each of a span of rays. */
typedef struct {
    float marble[SPAN]; /* its index, or NO_MARBLE, and then the other fields are unset */
    float distance[SPAN];
    float coverage[SPAN]; /* the share of the ray's cone that the marble fills */
    float width[SPAN];    /* of the cone there */
} RankedHits;

/* The marbles along each of a span of rays. A ray that only grazes a marble goes on to the next. */
typedef struct {
    RankedHits ranks[MOST_GRAZES]; /* each ray's nearest hit, its second nearest, and so on */
    int count; /* how many ranks hold a hit. ranks[0].marble is set even if none does */

    /* Of the exposed light that the ray heads for, but at least 1. It may be unset for a ray with
     * no throughput. */
    float brightness[SPAN];
} WorldHits;

/* The thresholds are on a ray's *importance*, which is its throughput times its brightness. An
 * infinite `stop_below` finds only the nearest hit. */
typedef struct {
    int source;           /* the marble that the rays have just left, or NO_MARBLE */
    float skip_below;     /* a ray with this much or less hits nothing */
    float stop_below;     /* a ray ends at the hit that leaves it this much or less */
    float sight_distance; /* as in NeighbourQuality */
    const float *widths;  /* of the rays at their origins; NULL for a point's or a marble's rays */
    float exposure;       /* as in NeighbourQuality */
} WorldQuery;

DECLARE_KERNEL(intersect_marbles, WorldHits *hits, const Rays *rays, const World *world,
               WorldQuery query);

/* Finds where rays that are known to hit a marble meet its surface. `widths` are their cones'. */
DECLARE_KERNEL(find_marble_hits, MarbleHits *hits, const Rays *rays, const float *widths,
               const Ball *ball);

/* Moves the origins of rays that leave a marble from its own lengths into the world. */
DECLARE_KERNEL(move_rays_to_world, Rays *rays, const Ball *ball);

/* How far each ray goes to the floor's plane, and how opaque the floor is there. */
DECLARE_KERNEL(find_floor, float *distances, float *opacities, const Rays *rays, const Floor *floor,
               const FloorQuality *quality);
