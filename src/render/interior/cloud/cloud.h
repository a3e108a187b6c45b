/* The swirling cloud: a height map, displaced, and filled in from below. */
#pragma once

#include "image/map.h"
#include "render/assets/cache.h"
#include "render/core/hits.h"
#include "render/core/optics.h"
#include "render/core/quality.h"
#include "scene/model/scene.h"

/* How a ray's steps add up: the scene's modes, or Beer and Lambert's law along refracted chords. */
typedef enum { STYLE_MIST, STYLE_LAYERS, STYLE_SOLID, STYLE_ABSORBING } Style;
_Static_assert((int)STYLE_LAYERS == MODE_LAYERS && (int)STYLE_SOLID == MODE_SOLID,
               "a mode is its style");

BEGIN_RECIPES
/* Colours from 0 to 1: a start, and a change over each stretch. No channel passes 1. */
typedef struct {
    Color start;
    int count;
    struct {
        float from, per_length;
        Color change;
    } stretches[MAX_STOPS + 1];
} Ramp;

/* What multiplies the ramp: ambient + color * the inner light's level. It never passes 1. */
typedef struct {
    int is_on;
    Color color;
    float ambient;
} Illumination;

typedef struct {
    Style style;
    int steps, second_steps; /* along the first chord, and the next */
    int16_t has_picture;     /* which multiplies the ramp */
    int16_t blends; /* whether a step's fill is the mean over its stretch, not that of one point */
    float phase;    /* how far into its stretch each step lies, from 0 to 1 */
    int knots;      /* as in a StepBudget */
    float faint;    /* a later chord with less weight than this is not marched */
    float depth;
    float sharpness; /* 1 / smoothing */
    float strength;  /* of the displacement */
    float solidity, density;
    Optics optics;
    Ramp ramp;
    Illumination light;
    float scale; /* what a colour of 1 is worth */
} Cloud;

/* The displacement is read twice. The two reads scroll against each other or, in a loop, wobble. */
typedef struct {
    float turns; /* from 0 to 1 */
    int wobbles;
    Rotation ahead, behind;
} Scroll;

/* What the cloud is like at each point, at one instant. */
typedef struct {
    const Map *height, *displacement;
    const Map *picture;    /* a colour map; NULL if there is none */
    const uint16_t *light; /* see inner_light.h; NULL if there is none */
    Scroll scroll;
} CloudField;

/* A whole cloud, as a marble's interior holds it. */
typedef struct {
    CloudField field;
    Cloud cloud;
} CloudVolume;
END_RECIPES

/* Points are taken a batch at a time, through one stage after another. A single point's stages wait
 * on each other, but the CPU can overlap those of different points. */
enum { BATCH = 16 };

/* A refracted ray is followed across the ball this many times. What is left leaves with the last.
 */
enum { CHORDS = 4 };

/* What a march through the cloud finds for each of a span of rays. */
typedef struct {
    Span3 color; /* the light that it gives off or, for rays that go straight, the base colour */
    float opacity[CHORDS][SPAN]; /* of the whole path to the end of each chord; the first is V */
} CloudIntegral;

Cloud cloud_of(const MarbleParams *marble, Optics optics, bool is_lit);

enum { MOST_KNOTS = 48 };

/* The same cloud, as nearly as that pace can march it. */
Cloud cloud_within_budget(Cloud cloud, StepBudget budget);

/* What a march finds, each from 0 to 1:
 *
 *   V       the share of the steps in cloud; how high a solid peak is; the first chord's opacity
 *   COLOR   three planes: the slices' colours; a mist's or solid's inner light; the emission
 *   LATER   the opacity of the whole path up to the end of each later chord */
enum { PLANE_V, PLANE_COLOR, PLANE_LATER = PLANE_COLOR + 3, MAX_PLANES = PLANE_LATER + CHORDS - 1 };

static inline int opacity_plane(int chord) {
    return chord == 0 ? PLANE_V : PLANE_LATER + chord - 1;
}

/* A transport holds a span's planes until they are coloured. */
static inline float *integral_plane(CloudIntegral *integral, int plane) {
    float *const colors[] = {integral->color.x, integral->color.y, integral->color.z};
    if (plane >= PLANE_LATER) return integral->opacity[plane - PLANE_LATER + 1];
    return plane == PLANE_V ? integral->opacity[0] : colors[plane - PLANE_COLOR];
}

static inline bool is_refracted(Style style) { return style == STYLE_ABSORBING; }

static inline int plane_count(const Cloud *cloud) {
    if (is_refracted(cloud->style)) return MAX_PLANES;
    return cloud->style == STYLE_LAYERS || cloud->light.is_on || cloud->has_picture ? PLANE_LATER
                                                                                    : 1;
}

/* The original effect, which has a path of its own through each kernel. */
static inline bool is_plain_mist(const Cloud *cloud) {
    return cloud->style == STYLE_MIST && plane_count(cloud) == 1 && !cloud->blends;
}

/* How many steps cross the cloud's soft edge, where the height is flat. */
static inline double steps_an_edge(const Cloud *cloud) {
    return cloud->steps * (is_refracted(cloud->style) ? cloud->depth / 2 + 1e-6 : 1) /
           cloud->sharpness;
}

/* Then a pixel can flip at the least shift, and few probes, or a lattice, will miss it. */
static inline bool has_hard_edges(const Cloud *cloud) {
    return cloud->style == STYLE_SOLID && steps_an_edge(cloud) < 2;
}

static inline int chord_count(Style style) { return is_refracted(style) ? CHORDS : 1; }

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
