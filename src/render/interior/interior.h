/* What a marble holds at one instant, unlit and in the marble's own axes and radii.
 *
 * The docs' "fillings" are of two sorts here. A *shape* has a surface that a beam hits, and a
 * *medium* fills a volume that a beam is marched through. Each kind is a row of a table, shapes.def
 * or media.def, and no code outside its own file knows it by name. */
#pragma once

#include "render/assets/assets.h"
#include "render/interior/cloud/cloud.h"

/* How far things have moved since second 0. In a loop, each of these comes back to its start. */
typedef struct {
    Scroll scroll;            /* of the cloud's displacement */
    double drift[2];          /* of smoke, along a line or round a circle, in turns */
    double turn;              /* of a galaxy or a vortex, in turns */
    double seconds, loop;     /* the time, and the loop's length or 0 if there is none */
    double fallen, loop_fall; /* how far flakes have fallen: so far, and in a whole loop */
} Progress;

/* All that an interior is made from. */
typedef struct {
    const MarbleParams *params;
    const MarbleImages *images;
    Optics optics;
    Rotation to_marble; /* from the world's axes */
    Progress progress;
    Detail detail;
    const Vec3 *to_key_light; /* in the world's axes; NULL in a pass that has no light */
} InteriorSpec;

typedef struct Interior Interior;

/* Returns a shape's or a medium's own data, or NULL if the marble has none of that kind. The data
 * is a cached asset, so its address stands for its content in other recipes. The function also
 * records in `interior` whatever the rest of the renderer must allow for. */
typedef const void *AcquireFilling(Lease *lease, const InteriorSpec *spec, Interior *interior);

/* These hold vectors, so only kernels see inside them: in shape_simd.h and medium_simd.h. */
typedef struct ShapeQuery ShapeQuery;
typedef struct SurfaceHits SurfaceHits;
typedef struct Segment Segment;
typedef struct Haze Haze;
typedef struct MediumSteps MediumSteps;
typedef struct MediumProbe MediumProbe;

/* An ellipsoid about the marble's centre and its y axis, by its semi-axes in radii. A flat shape
 * may give 0 for one of them. */
typedef struct {
    float radius, height;
} ShapeBounds;

/* The smallest bounds round an upright cylinder, by its radius and half of its height. */
static inline ShapeBounds bounds_round_cylinder(float radius, float half_height) {
    return (ShapeBounds){fminf(radius * (float)M_SQRT2, 1), fminf(half_height * (float)M_SQRT2, 1)};
}

/* A shape is either paint or an interface. */
typedef struct {
    AcquireFilling *acquire;

    /* For thin paint, which a beam may pass through but is not bent by: adds each hit. */
    void (*intersect)(SurfaceHits *hits, const void *shape, const ShapeQuery *query);

    /* For an interface that reflects or refracts: ends the segment there if it is the nearest. */
    void (*clip)(Segment *segment, const void *shape, const ShapeQuery *query);

    /* For interfaces that rough glass blurs past making out: adds them to the segment's haze. */
    void (*add_haze)(Haze *haze, const void *shape, const ShapeQuery *query,
                     const SurfaceHits *paint);

    /* An ellipsoid that holds all the shape's paint. The light on the paint is baked in a grid
     * of that size, so a tight one gives sharper light. If this is NULL, it is the whole ball. */
    ShapeBounds (*bounds)(const void *shape);

    /* Paint that is too fine to cast a shadow, or for a weak path to show. */
    bool is_fine;
} ShapeKind;

typedef struct {
    AcquireFilling *acquire;

    /* Adds the medium's coefficients at a batch of steps. `state` is one vector of the medium's
     * own, and lasts from one batch of a segment to the next. */
    void (*sample)(MediumSteps *steps, const void *medium, void *state);

    /* For a medium that leaves much of the marble empty: lowers the probe's clearance to how far
     * along its ray the medium is surely absent. A march then leaps that far. */
    void (*find_clearance)(MediumProbe *probe, const void *medium);

    /* The same everywhere and with no extinction, so that it does not hold a leap back. */
    bool is_uniform;
} MediumKind;

typedef struct {
    const ShapeKind *kind;
    const void *data;
    ShapeBounds bounds;
    int grid; /* its place among the shapes of paint that is not fine */
} Shape;

typedef struct {
    const MediumKind *kind;
    const void *data;
} Medium;

enum {
#define SHAPE(name, most_hits) SHAPE_ROW_##name,
#include "render/interior/shapes.def"
#undef SHAPE
    SHAPE_KINDS
};

/* The table of shapes sizes the list of hits, so a new row makes room for itself. */
enum {
#define SHAPE(name, most_hits) MOST_HITS_##name = (most_hits),
#include "render/interior/shapes.def"
#undef SHAPE
    MOST_HITS = 0
#define SHAPE(name, most_hits) +(most_hits) // NOLINT(bugprone-macro-parentheses): terms of one sum
#include "render/interior/shapes.def"
#undef SHAPE
};

enum {
#define MEDIUM(name) MEDIUM_ROW_##name,
#include "render/interior/media.def"
#undef MEDIUM
    MEDIUM_KINDS
};

BEGIN_RECIPES
/* A medium that scatters light from outside, which must be baked for it. */
typedef struct {
    Medium medium; /* its kind is NULL if there is none */
    Color albedo;  /* on average */
    float bounce;  /* how much multiple scattering to add, from 0 to 1 */
} Scatterer;
END_RECIPES

struct Interior {
    Shape shapes[SHAPE_KINDS];
    Medium media[MEDIUM_KINDS];
    int shape_count, medium_count;

    /* The cloud, or NULL. In glass it is also one of the media. */
    const CloudVolume *cloud;
    Scatterer scatterer;

    int march_steps;       /* that the media need along a diameter */
    int fewest_steps;      /* to which the quality may lower that; 0 if it may not */
    double grid_cells;     /* of its generated smoke, which each frame may make anew */
    float peak_extinction; /* of its smoke, in one radius */
    float media_ceiling;   /* the height, along the world's y, below which media lie */
    Color
        submerged_log2_transmittance; /* of one radius under that height, besides the glass's own */
    int coarse_count;                 /* of its shapes of paint that is not fine */
    bool has_fine_paint;
    double thinnest;       /* about how wide its narrowest feature is, in radii, but for flakes */
    double thinnest_flake; /* likewise. A path can tell where these are, so they are kept apart */
    bool has_waterline;    /* a lamp's glint along it may be any width, and a path can tell where */
    float froth;           /* about how many interfaces split a path along one chord */
    bool has_many_edges; /* that no filter smooths, so that they may take up much of the picture */
    bool has_small_lenses; /* which spread a beam too wide to show a further reflection */
    float blur;    /* the angle by which the glass's rough surface widens a beam, in radians */
    bool has_haze; /* whether that blur turns some shape into a haze */
    float metal_roughness; /* of its metal paint, or 0 if it has none */
};

/* The cloud alone, which is all that a classic marble holds. */
const CloudVolume *acquire_cloud(Lease *lease, const InteriorSpec *spec, Interior *interior);

Interior acquire_interior(Lease *lease, const InteriorSpec *spec);

static inline bool has_coarse_paint(const Interior *interior) { return interior->coarse_count > 0; }

static inline bool has_flakes(const Interior *interior) {
    return interior->thinnest_flake < INFINITY;
}

/* Whether nothing but the cloud, if that, is in the glass. */
static inline bool has_only_cloud(const Interior *interior) {
    return interior->shape_count == 0 && interior->medium_count <= (interior->cloud != NULL);
}

/* What holds all of its coarse paint, and its fine paint too if that is asked for. */
ShapeBounds paint_bounds(const Interior *interior, bool with_fine);

/* A shape's `acquire` calls this with the width of its narrowest line or gap, in radii, or 0 if
 * that is unknown. Adaptive shading is turned off where it could skip over such a line. */
static inline void note_feature(Interior *interior, double width) {
    interior->thinnest = lesser(interior->thinnest, width);
}

/* The side of a cubic grid over the marble whose cells are each about `samples` wide in the
 * picture. It is whole vectors, at least two of them, and no more than `most` calls for. */
int cube_side(Detail detail, double samples, int most);
