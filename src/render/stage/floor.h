/* The plane y = -1, on which the marbles stand. */
#pragma once

#include "light/caustic.h"
#include "render/assets/assets.h"
#include "render/camera/view.h"
#include "render/sphere_tree.h"

/* A marble as the floor mirrors it: a small, square picture from the camera's mirror image. */
typedef struct {
    Ball ball;
    Box box; /* the part of the view in which it may show */
    Map map;
    Rotation to_camera;
    float focal_length, radius; /* in its texels */
} Impostor;

/* Its outline blurs ever more, up to this many radii from the contact. It is then this many times
 * as wide, or less. */
#define MOST_MIRROR_BLUR 12.0F
#define MIRROR_REACH 1.5

/* All that the floor mirrors, from the back to the front. */
typedef struct {
    View view;
    Impostor *impostors;
    int count;
} Mirror;

/* A marble in sum. */
typedef struct {
    Ball ball;
    Color color;                   /* its own, averaged over its disc */
    Color look;                    /* the same, as light */
    Color passing;                 /* the share of light that gets through it */
    float ior, dispersion, spread; /* how it bends that light */
} Caster;

/* What one marble casts on the floor. */
typedef struct {
    Float3 centre;
    float radius;
    float height;        /* of its centre over the floor, in radii */
    float leak;          /* how much of the ambient light it lets by */
    Caustic caustic;     /* its map may be empty */
    Map blurred_caustic; /* as seen through the marble, if that is rough */
    Color caustic_gain, glow;
} Shade;

typedef struct {
    bool is_on, is_catcher;
    Color albedo, wall_color;
    float radius, shadow, reflection, wall_height;
    KeyLight key;
    Shade *shades;
    Sphere *tree; /* of the patches of floor that they reach */
    int count;
    bool glows;
    float glow_reach;    /* in radii */
    float glow_extent;   /* the same for the largest marble, as a length */
    Map glow, clearance; /* as in FloorGlow; they may be empty */
    Rotation to_glow;
} Floor;

/* It lasts as long as the lease. Free it even after a failure. */
marbler_status floor_create(Floor *floor, Lease *lease, const marbler_scene *now,
                            const SceneImages *images, const Caster *casters, int count,
                            marbler_error *error);
void floor_free(Floor *floor);

typedef struct {
    /* Light spread over the floor from the marbles, with mips. A texel's three words are the glow,
     * the absorption map, and the glow on a wall's face. */
    Map glow;
    Map clearance; /* how many rows or columns off the nearest wall is, if the walls are raised */
} FloorGlow;

/* The floor has all else. */
const FloorGlow *take_floor_glow(Lease *lease, const Floor *floor, const marbler_scene *now,
                                 const Image *walls);

/* Adds the floor's light, and takes what it hides from each ray's weight. Only the camera's own
 * rays can be given a mirror. */
DECLARE_KERNEL(meet_floor, Span3 *light, Rays *rays, const Floor *floor, const Mirror *mirror);

/* How far each ray goes to the floor's plane, and how opaque the floor is there. */
DECLARE_KERNEL(find_floor, float *distances, float *opacities, const Rays *rays,
               const Floor *floor);
