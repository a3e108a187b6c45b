/* What a glass marble holds besides its cloud, at one instant and in the marble's own axes. */
#pragma once

#include "image/voxels.h"
#include "render/assets/assets.h"
#include "render/medium/cloud.h"
#include "render/sphere_tree.h"

/* How far the fillings have moved. In a loop, each of these comes back. */
typedef struct {
    double drift[2];          /* along a line or round a circle, in turns of volume.speed */
    double turn;              /* of a galaxy or a vortex, in turns */
    double seconds, loop;     /* the loop's length is 0 if there is none */
    double fallen, loop_fall; /* by the flakes: so far, and in a whole loop */
} Progress;

/* All that fillings are made from. */
typedef struct {
    const MarbleParams *params;
    const SceneImages *images;
    Environment environment; /* with no panorama, they are unlit */
    Rotation to_marble;
    Progress progress;
    double pixel; /* a sample's width on the marble, in radii */
} FillingSpec;

/* ---- Paintwork: the core, the bands, the vanes and the inlay ---- */

BEGIN_RECIPES
typedef struct {
    float channels[3][MAX_COLORS];
    Color mean;
    int count;
} Palette;

/* An ellipsoid with stripes or sheets that wind round its axis. */
typedef struct {
    int count; /* of those; 0 if the filling is absent */
    float radius, height;
    float winding; /* turns in one radius of height */
    float opacity, glow;
    Palette palette;
} Spindle;

typedef struct {
    const Map *image; /* NULL if it has stripes */
    Spindle spindle;
    int strands;
    float cover, mottle, relief;
    int64_t is_mirrored; /* whether marble.mirror has turned the marble's axes left-handed */
} Shell;

enum { SHELL_CORE, SHELL_BANDS, SHELLS };

typedef struct {
    Shell shells[SHELLS];
    Spindle vanes;
    const Map *inlay; /* NULL if there is none */
    float inlay_width, inlay_height, inlay_glow;
    float wobble, streaks;
    uint32_t seed;
} Paintwork;
END_RECIPES

Paintwork take_paintwork(Lease *lease, const FillingSpec *spec);

static inline bool has_paint(const Paintwork *paint) {
    return paint->shells[SHELL_CORE].spindle.count > 0 ||
           paint->shells[SHELL_BANDS].spindle.count > 0 || paint->vanes.count > 0 || paint->inlay;
}

/* The light that falls on paint and flakes. */
typedef struct {
    Map irradiance;  /* empty in the dark */
    Map flake_light; /* what a metal flake mirrors */
    Rotation to_world;
    Rotation to_key; /* its z points at the key light */
    Vec3 key;
    Color key_light; /* on white paint that faces it */
    Voxels shadow;   /* how much of that gets past the paint, in its own axes; may be empty */
    float shade, sheen, translucency;
} Lighting;

Lighting take_lighting(Lease *lease, const FillingSpec *spec, const Paintwork *paint);

DECLARE_KERNEL(cast_shadow_row, const Voxels *shadow, const Paintwork *paint, const Rotation *axes,
               int row);

/* ---- Specks: bubbles and flakes ---- */

typedef Sphere Speck;

/* A tree of them, with its root first. NULL if there are none. */
const Speck *take_bubbles(Lease *lease, const FillingSpec *spec);
const Speck *take_flakes(Lease *lease, const FillingSpec *spec, const Paintwork *paint);

typedef struct {
    const Speck *tree;
    Color color;
    float glow;
    bool are_metal;
} Flakes;

/* ---- Liquid ---- */

enum { LIQUID_WAVES = 3 };

typedef struct {
    bool is_on;
    Vec3 up;
    float level;     /* a height */
    float amplitude; /* the surface is never further than this from it */
    struct {
        Vec3 cycles; /* in one radius */
        float phase;
    } waves[LIQUID_WAVES];
    float gloss;
    Color bits, glow; /* log2 of what one radius leaves, and what it gives off */
} Liquid;

Liquid liquid_of(const FillingSpec *spec);

/* ---- Smoke ---- */

typedef struct {
    const Voxels *density; /* NULL if there is none */
    const Voxels *light;   /* J of the model, in the world's axes; NULL in the dark */
    float extinction, glow, brightness;
    Color color, dense_color;
} Smoke;

Smoke take_smoke(Lease *lease, const FillingSpec *spec, const Liquid *liquid);

/* ---- The whole ---- */

typedef struct {
    Paintwork paint;
    Lighting lighting;
    const Speck *bubbles;
    float bubble_ior;
    float froth;            /* about how many bubbles a chord meets */
    bool has_large_bubbles; /* which would be missed from a faint reflection */
    Flakes flakes;
    Liquid liquid;
    Smoke smoke;
} Fillings;

bool has_fillings(const MarbleParams *params);

/* About how wide the thinnest of them is, in radii. */
double finest_detail(const MarbleParams *params);

Fillings take_fillings(Lease *lease, const FillingSpec *spec);

/* The side of a cube of cells that are each about `pixels` wide: whole vectors, and at least two.
 */
int cube_side(const FillingSpec *spec, double pixels, int most);
