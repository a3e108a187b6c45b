/* The swirling cloud: a height map round the marble's centre, which is read at displaced points.
 * A point is in cloud where that height is above a *cutoff*, which falls with depth, and a
 * step's *fill* is how much of it is in cloud, from 0 to 1. "The model" in docs/how-it-works.md
 * has the formulas, and defines V, the share of a ray that is in cloud. */
#pragma once

#include "image/map.h"
#include "image/voxels.h"
#include "render/assets/cache.h"
#include "render/core/hits.h"
#include "render/core/optics.h"
#include "render/core/quality.h"
#include "scene/model/scene.h"

/* How a ray's steps add up: by one of volume.mode's rules along a straight ray or, in glass, by
 * Beer and Lambert's law along refracted chords. */
typedef enum { STYLE_MIST, STYLE_LAYERS, STYLE_SOLID, STYLE_ABSORBING } CloudStyle;
_Static_assert((int)STYLE_LAYERS == MODE_LAYERS && (int)STYLE_SOLID == MODE_SOLID,
               "a mode is its style");

BEGIN_RECIPES
/* A piecewise linear colour ramp over 0 to 1: the first colour, and the change over each stretch
 * between stops. No channel passes 1. */
typedef struct {
    Color start;
    int count;
    struct {
        float from, per_length;
        Color change;
    } stretches[MAX_STOPS + 1];
} Ramp;

/* The light that multiplies the ramp: ambient + color * the inner light's level. It never passes
 * 1. */
typedef struct {
    int is_on;
    Color color;
    float ambient;
} Illumination;

/* The settings of a march. Its maps are in CloudField. */
typedef struct {
    CloudStyle style;
    int steps, second_steps; /* along the first chord and the second */
    int16_t has_picture;     /* whether volume.image multiplies the ramp */
    int16_t blends; /* whether a step's fill is the mean over its stretch, not that of one point */
    float phase;    /* how far into its stretch each step lies, from 0 to 1 */
    int knots;      /* as in a StepBudget */
    float estimate_below; /* the throughput under which a later chord is only estimated */
    float depth;
    float sharpness; /* 1 / smoothing */
    float strength;  /* of the displacement */
    float solidity, density;
    Optics optics;
    Ramp ramp;
    Illumination light;
    float scale; /* undoes the scaling of `ramp` and `light` to a peak of 1 */
} Cloud;

/* How the displacement moves with time. It is the sum of two reads of one map, which scroll in
 * opposite directions or, in a loop, are each turned to and fro by a rotation. */
typedef struct {
    float turns; /* scrolled so far, from 0 to 1 */
    int wobbles; /* whether the two rotations are used */
    Rotation ahead, behind;
} Scroll;

/* The cloud's maps at one instant. */
typedef struct {
    const Map *height, *displacement;
    const Map *picture;  /* a colour map; NULL if there is none */
    const Voxels *light; /* see inner_light.h; NULL if there is none */
    Scroll scroll;
} CloudField;

/* Where the inner light comes from, and how it dies away: see the scene's inner_light keys. */
typedef struct {
    Vec3 key; /* towards the key light, in the marble's axes */
    double core, outside, fade, shadow;
    Lamps lamps;
    int unused; /* a recipe may have no padding */
} InnerSources;

/* A whole cloud, as a marble's interior holds it. */
typedef struct {
    CloudField field;
    Cloud cloud;
    InnerSources sources; /* of the field's light, if it has one */
} CloudVolume;
END_RECIPES

/* Points are taken a batch at a time, through one stage after another. A single point's stages wait
 * on each other, but the CPU can overlap those of different points. */
enum { BATCH = 16 };

/* A refracted ray is followed across the ball this many times. The light that is still inside
 * then leaves at the end of the last chord. */
enum { CHORDS = 4 };

/* What a march through the cloud finds for each of a span of rays. */
typedef struct {
    Span3 color; /* the light that the cloud gives off or, for straight rays, the base colour */
    float opacity[CHORDS][SPAN]; /* of the whole path to the end of each chord; the first is V */
} CloudIntegral;

Cloud cloud_of(const MarbleParams *marble, Optics optics, bool is_lit);

enum { MOST_KNOTS = 64 };

/* The nearest cloud to this one that can be marched within the budget. */
Cloud cloud_within_budget(Cloud cloud, StepBudget budget);

/* The *planes* are the numbers that a march finds for each ray, each from 0 to 1:
 *
 *   V      mist and layers: the mean fill. Solid: the height of the surface that is hit.
 *          Glass: the first chord's opacity.
 *   COLOR  three planes. Layers: the summed colour. Mist and solid: the mean inner light
 *          or picture. Glass: the light given off.
 *   LATER  glass only: the opacity of the whole path up to the end of each later chord. */
enum { PLANE_V, PLANE_COLOR, PLANE_LATER = PLANE_COLOR + 3, MAX_PLANES = PLANE_LATER + CHORDS - 1 };

static inline int opacity_plane(int chord) {
    return chord == 0 ? PLANE_V : PLANE_LATER + chord - 1;
}

/* Where a CloudIntegral holds a plane, until color_cloud_integral() turns the planes into light. */
static inline float *integral_plane(CloudIntegral *integral, int plane) {
    float *const colors[] = {integral->color.x, integral->color.y, integral->color.z};
    if (plane >= PLANE_LATER) return integral->opacity[plane - PLANE_LATER + 1];
    return plane == PLANE_V ? integral->opacity[0] : colors[plane - PLANE_COLOR];
}

static inline bool is_refracted(CloudStyle style) { return style == STYLE_ABSORBING; }

static inline int plane_count(const Cloud *cloud) {
    if (is_refracted(cloud->style)) return MAX_PLANES;
    return cloud->style == STYLE_LAYERS || cloud->light.is_on || cloud->has_picture ? PLANE_LATER
                                                                                    : 1;
}

/* Whether the cloud is the original effect, for which the kernels have a faster path. */
static inline bool is_plain_mist(const Cloud *cloud) {
    return cloud->style == STYLE_MIST && plane_count(cloud) == 1 && !cloud->blends;
}

/* How many steps cross the cloud's soft edge, where the height is flat. */
static inline double steps_an_edge(const Cloud *cloud) {
    return cloud->steps * (is_refracted(cloud->style) ? cloud->depth / 2 + 1e-6 : 1) /
           cloud->sharpness;
}

/* The steps along a whole ray that put STEPS_AN_EDGE across that edge. The cloud may have fewer. */
static inline double steps_for_edge(const Cloud *cloud) {
    return STEPS_AN_EDGE * cloud->steps / steps_an_edge(cloud);
}

/* Whether the least shift can flip a pixel. Probe rays and adaptive shading can miss such edges. */
static inline bool has_hard_edges(const Cloud *cloud) {
    return cloud->style == STYLE_SOLID && steps_an_edge(cloud) < 2;
}

static inline int chord_count(CloudStyle style) { return is_refracted(style) ? CHORDS : 1; }

/* Later chords carry little light, and take fewer steps. */
static inline int chord_steps(const Cloud *cloud, int chord) {
    return chord == 0 ? cloud->steps : divide_up(cloud->second_steps, chord == 1 ? 1 : 3);
}

static inline int chord_knots(const Cloud *cloud, int chord) {
    return chord == 0 ? cloud->knots : divide_up(cloud->knots, 2);
}

static inline int total_steps(const Cloud *cloud) {
    int steps = 0;
    for (int chord = 0; chord < chord_count(cloud->style); chord++)
        steps += chord_steps(cloud, chord);
    return steps;
}
