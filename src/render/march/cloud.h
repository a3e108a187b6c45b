/* The volume inside the ball, and the direct march through it. */
#pragma once

#include "image/map.h"
#include "render/march/hits.h"
#include "render/march/ramp.h"

/* The scene's modes, and then the glass model, which has a march of its own. */
typedef enum { STYLE_MIST, STYLE_LAYERS, STYLE_SOLID, STYLE_GLASS } Style;

_Static_assert((int)STYLE_LAYERS == MODE_LAYERS && (int)STYLE_SOLID == MODE_SOLID,
               "a mode is its style");

/* A ray is followed this many times across glass. What is left then leaves with the last. */
enum { CHORDS = 4 };

/* What multiplies the cloud's colour: ambient + color * level, times `scale`. */
typedef struct {
    const uint16_t *levels; /* see inner_light.h; NULL if there is no inner light */
    bool is_on;
    Color color;
    float ambient, scale;
} InnerLight;

typedef struct {
    Map height, displacement; /* borrowed */
    Style style;
    int steps;
    float per_step; /* 1 / steps */
    float depth;
    float sharpness; /* 1 / smoothing */
    float strength;  /* of the displacement */
    float solidity;
    float density, ior;
    Color tint_bits; /* log2 of what is left after one radius of glass */
    Ramp ramp;
    InnerLight light;
} Cloud;

/* Takes the march's settings from the scene, and leaves out the maps. */
Cloud cloud_of(const marbler_scene *scene);

/* What a march finds, each from 0 to 1:
 *
 *   V       the share of the steps in cloud; how high a solid peak is; the first chord's opacity
 *   COLOR   three planes: the slices' colours; a mist's or solid's inner light; glass's emission
 *   LATER   the opacity of the whole path up to the end of each later chord */
enum { PLANE_V, PLANE_COLOR, PLANE_LATER = PLANE_COLOR + 3, MAX_PLANES = PLANE_LATER + CHORDS - 1 };

typedef struct {
    alignas(64) float planes[MAX_PLANES][SPAN];
} Volume;

static inline int opacity_plane(int chord) {
    return chord == 0 ? PLANE_V : PLANE_LATER + chord - 1;
}

static inline int plane_count(const Cloud *cloud) {
    if (cloud->style == STYLE_GLASS) return MAX_PLANES;
    return cloud->style == STYLE_LAYERS || cloud->light.is_on ? PLANE_LATER : 1;
}

/* The original effect, which has a path of its own through each kernel. */
static inline bool is_plain_mist(const Cloud *cloud) {
    return cloud->style == STYLE_MIST && !cloud->light.is_on;
}

static inline bool cloud_is_empty(const Cloud *cloud) {
    return cloud->style == STYLE_GLASS && cloud->density == 0;
}

static inline int chord_count(Style style) { return style == STYLE_GLASS ? CHORDS : 1; }

/* Later chords carry little light, and take fewer steps. */
static inline int chord_steps(const Cloud *cloud, int chord) {
    return chord == 0 ? cloud->steps : divide_up(cloud->steps, chord == 1 ? 4 : 12);
}

static inline int total_steps(const Cloud *cloud) {
    int steps = 0;
    for (int chord = 0; chord < chord_count(cloud->style); chord++)
        steps += chord_steps(cloud, chord);
    return steps;
}

/* Marches every step of the rays whose sine of incidence is below `most_sine`, and leaves the
 * others' planes alone. */
DECLARE_KERNEL(march_directly, Volume *volume, const Cloud *cloud, const Moment *moment,
               const Hits *hits, int count, float most_sine);
