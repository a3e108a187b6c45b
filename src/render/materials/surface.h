/* A marble's outer surface: the classic metal-roughness material, or a dielectric. Either may have
 * bumps and a thin film. A material says what becomes of light that it is given, and knows no lamp
 * and no world. */
#pragma once

#include "light/reflectance.h"
#include "light/spectrum.h"
#include "render/assets/assets.h"
#include "render/core/hits.h"
#include "render/core/optics.h"
#include "render/core/rays.h"
#include "render/materials/decals.h"
#include "render/materials/thin_film.h"
#include "render/materials/wear.h"

/* A GGX lobe's visible width, as a multiple of its alpha. */
#define LOBE_WIDTH 3

enum { RIPPLES = 7 };

/* The unevenness of handmade glass, as a sum of sine waves in space. */
typedef struct {
    float slope; /* the steepest of each wave; 0 if the surface is even */
    Float3 headings[RIPPLES];
    float cycles[RIPPLES], phases[RIPPLES];
} Ripples;

typedef struct {
    Map scratches; /* a tangent-space normal map; may be empty */
    float scratch_depth;
    Ripples ripples;
    Wear wear;
} Bumps;

/* A GGX reflection over a Lambert term, whose base colour the cloud gives. */
typedef struct {
    float metalness;
    float emission; /* the share of the base colour that it gives off */
    float f0;       /* the reflectance, face on */
    const Reflectance *reflectance;
} ClassicMaterial;

typedef struct {
    Optics optics;
    double alpha; /* of the GGX distribution: the square of the roughness */
    float reflection_spread, refraction_spread; /* what roughness adds to a ray's angle */
    Bumps bumps;
    ThinFilm thin_film;
    const Decals *decals;    /* NULL if it has none, or refracts: then they are in the interior */
    ClassicMaterial classic; /* unused if the surface refracts */
    double dispersion;       /* these two are unused if it does not */
    Spectrum spectrum;
} Surface;

/* The split sum's table for a GGX lobe. */
const Reflectance *acquire_reflectance(Lease *lease, double alpha);

/* Only the optics, which is all that a pass without light needs. */
Surface bare_surface(const MarbleParams *params);

/* `drift` is as in Progress. */
Surface acquire_surface(Lease *lease, const MarbleParams *params, const MarbleImages *images,
                        Detail detail, const double drift[2]);

/* Whether anything but scratches tilts the normal. */
static inline bool is_uneven(const Bumps *bumps) {
    return bumps->ripples.slope > 0 || bumps->wear.chip_count > 0;
}

/* Whether a classic surface has *marks*: decals or frost, which lie over its base colour. */
static inline bool has_marks(const Surface *surface) {
    return !surface->optics.refracts && (surface->decals || surface->bumps.wear.frost > 0);
}

static inline bool is_metallic(const Surface *surface) {
    return !surface->optics.refracts && surface->classic.metalness > 0;
}

static inline bool has_scratches(const Surface *surface) { return surface->bumps.scratches.words; }

/* About how wide the surface's narrowest feature is, in radii. */
static inline double thinnest_on_surface(const Surface *surface) {
    if (has_scratches(surface) || surface->bumps.wear.frost > 0) return 0;
    return surface->decals ? surface->decals->thinnest : INFINITY;
}

/* How much roughness spreads a ray that crosses two faces, for each unit that it spreads a mirror
 * ray. A facet's tilt turns the first by sqrt(2) (ior - 1) times as much, and the second by twice.
 */
static inline double spread_through(double ior) { return (ior - 1) / M_SQRT2; }

/* Hits on a surface, with the normals that shade them. */
typedef struct {
    const Surface *surface;
    const MarbleHits *hits;
    const Span3 *bumps; /* what scratches, ripples and chips add to each normal, or NULL */
    const Rotation *to_marble;
    const float *covers; /* the share of each hit that lies under marks, or NULL if none does */
} SurfacePoints;

/* Finds what `bumps` add to the normal at each hit. */
DECLARE_KERNEL(find_bumps, Span3 *offsets, const Bumps *bumps, bool with_scratches,
               const Rotation *to_marble, const MarbleHits *hits);

/* Lays a classic surface's marks over its base colours, and finds the share that they cover. */
DECLARE_KERNEL(lay_marks, Span3 *base_colors, float *covers, const SurfacePoints *points);

/* Starts the mirror ray of each hit, with all but its throughput and its environment. Its footprint
 * is made `widening` times as large as the samples' spacing calls for. */
DECLARE_KERNEL(aim_reflections, Rays *reflected, const SurfacePoints *points, float widening);

/* Gives those rays the throughput that a dielectric reflects. */
DECLARE_KERNEL(reflect_from_dielectric, Rays *reflected, const SurfacePoints *points);

/* The same for the classic material. It also adds what that material scatters diffusely and the
 * share `emission` of its base colour. `irradiance` is a latitude-longitude map of irradiance / pi,
 * by the normal, or is empty in the dark. */
DECLARE_KERNEL(reflect_from_classic, Span3 *light, Rays *reflected, const SurfacePoints *points,
               const Span3 *base_colors, const Map *irradiance, float emission);
