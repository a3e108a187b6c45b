/* One marble at one instant: a surface, an inside and a pose. In its own lengths, it is the unit
 * sphere. */
#pragma once

#include "light/spectrum.h"
#include "render/filling/fillings.h"
#include "render/spokes/spokes.h"

/* The smallest angles that a picture can show, in radians. */
typedef struct {
    double surface;    /* as seen from the marble's centre */
    double reflection; /* between mirror rays */
    double scenery;    /* between the camera's rays */
    int most_texels;   /* round a generated height map */
} Detail;

typedef struct {
    Ball ball;
    Rotation to_marble;
    Scroll scroll;
    Progress progress;
} Pose;

/* All that a marble is made from. */
typedef struct {
    const MarbleParams *params;
    const SceneImages *images;
    Environment environment; /* with no panorama, the marble can be marched but not shaded */
    bool shows_backdrop;     /* through its glass, in place of that environment */
    Pose pose;
    Detail detail;
} MarbleSpec;

typedef struct Marble Marble;

/* ---- Surfaces ---- */

/* Adds what some rays see once they have left the marble. It may change them. */
typedef struct Tracer {
    void (*trace)(Channels *sums, Rays *rays, const struct Tracer *tracer);
    const Context *context;
} Tracer;

/* What an inside has worked out for one eye, to answer its rays sooner. It may be empty. */
typedef struct {
    const PolarImage *polar_image;
    Pace pace;         /* of the direct march */
    bool divides_less; /* a pixel that holds the edge of a bubble */
} Shortcut;

/* A span on its way through a surface's shading. */
typedef struct {
    const Marble *marble;
    const Hits *hits;
    Shortcut shortcut;
    const Transport *transport; /* NULL if the inside follows its own paths */
    const Span3 *bumps;         /* what scratches and ripples add to each normal, or NULL */
} Shading;

/* Where the two parts of a marble's light are added. They may be one. */
typedef struct {
    Channels *reflection, *interior;
} Sums;

typedef struct {
    bool refracts;
    /* Takes the light that it needs, besides the reflection's. */
    void (*prepare)(Marble *marble, const MarbleSpec *spec, Lease *lease);
    void (*shade)(Sums sums, const Shading *shading, const Tracer *tracer);
} SurfaceModel;

enum { RIPPLES = 7 };

/* An uneven surface, as a sum of sine waves in space. */
typedef struct {
    float slope; /* of each; 0 if the surface is even */
    Float3 headings[RIPPLES];
    float cycles[RIPPLES], phases[RIPPLES];
} Ripples;

typedef struct {
    const SurfaceModel *model;
    Optics optics;
    float mirror_spread, refracted_spread; /* what roughness adds to a ray's width, in radians */
    float lit_gain, own_gain;              /* about how bright the inside's light of 1 looks: by the
                                              environment, and in the dark */
    Map reflection;
    float glint_blur; /* how much wider than a sample its filter is, lest a sun flicker; or 0 */
    Map scratches;    /* may be empty */
    float scratch_depth;
    Ripples ripples;

    struct {
        float metalness, emission;
        float f0; /* the reflectance, face on */
        Map irradiance;
        const Reflectance *reflectance;
    } classic;
    struct {
        Spectrum spectrum;
        Map refraction;
        bool shows_backdrop;
    } glass;
} Surface;

/* ---- Insides ---- */

typedef struct {
    bool (*is_in)(const MarbleParams *params, Optics optics); /* NULL for the last kind */
    /* These two may be NULL. */
    void (*prepare)(Marble *marble, const MarbleSpec *spec, Lease *lease);
    Shortcut (*take_shortcut)(Lease *lease, const Marble *marble, const Silhouette *eye,
                              Accuracy accuracy);
    void (*transmit)(Transport *transport, const Marble *marble, Shortcut shortcut,
                     const Hits *hits, const Context *context);
    /* An inside that turns rays aside has this too. It adds all the light that has been inside. */
    void (*follow)(Channels *sums, const Shading *shading, const Tracer *tracer);
} InsideKind;

typedef struct {
    const InsideKind *kind;
    Cloud cloud;
    CloudField field;
    bool has_hairlines; /* things thin enough to slip between the pixels of a lattice */

    Fillings fillings;
    int steps;       /* along a diameter, through them */
    float blur;      /* of their image by a rough surface, in radians */
    Color tint_bits; /* as in Optics: the hue that they give the light which gets through */
} Inside;

/* The rows of the two tables in marble.c. */
extern const SurfaceModel CLASSIC_SURFACE, GLASS_SURFACE;
extern const InsideKind FILLED_INSIDE, CLEAR_INSIDE, CLOUD_INSIDE;

/* ---- The whole ---- */

struct Marble {
    Ball ball;
    Rotation to_marble;
    Surface surface;
    Inside inside;
};

Marble take_marble(Lease *lease, const MarbleSpec *spec);

Shortcut take_shortcut(Lease *lease, const Marble *marble, const Silhouette *eye,
                       Accuracy accuracy);

/* The area over which the outline is smoothed: its width, and its centre from the sample. */
typedef struct {
    float width, x, y;
} PixelFilter;

/* The rays' directions are in the eye's own axes. */
DECLARE_KERNEL(meet_marble, Hits *hits, const Silhouette *eye, const Span3 *directions,
               PixelFilter filter, int count);

/* Adds the light that leaves the marble towards the eye. */
void shade_marble(Sums sums, const Marble *marble, const Hits *hits, Shortcut shortcut,
                  const Tracer *tracer);
