/* The quality policy: every threshold at which the renderer trades accuracy for time.
 *
 * A ray's *throughput* is the share of the light that it finds which reaches the pixel, in its
 * strongest channel. Most thresholds are throughputs, and most fade in over a range rather than
 * switch, so that nothing pops as a marble moves. Lengths are in radii of the marble at hand. */
#pragma once

#include "scene/model/scene.h"

#include <stdbool.h>

/* A transmittance under this is darker than 16 bits can show, so a march may stop there. */
#define NEGLIGIBLE_TRANSMITTANCE 1e-5F

/* A march that is on a budget estimates a chord from the first one if its throughput is under this.
 * Only a tiny lamp is bright enough to show in such a ray, as a false glint. */
#define ESTIMATE_CHORDS_BELOW 1e-4F

/* A key light of less than the first radius is a sun. Its glint on a classic marble flickers if
 * mirror rays lie further apart than the second. Both are in radians. */
#define SUN_RADIUS 0.08
#define FLICKERING_ANGLE 0.015

/* A ray stops once the floor's walls have hidden all but this share of it. */
#define HIDDEN_BY_WALLS 0.002F

/* A line narrower than this many samples could slip between the pixels that adaptive shading tries.
 */
#define HAIRLINE 3

/* About the width of a tube of light in a room, in radians. */
#define THINNEST_LAMP 0.03

/* A picture of this many rows or more is *large*. */
#define LARGE_PICTURE_ROWS 700

/* Only in a large picture is a caustic or a wisp of smoke wide enough for adaptive shading to take
 * a coarse look. That look has this many times the tolerance. A bend grows fourfold at twice the
 * spacing, so the test is still the stricter of the two. */
#define COARSE_TOLERANCE 1.25F

/* With motion blur, a block of pixels takes only the middle instant if that is within this share of
 * adaptive shading's tolerance at every pixel that is tried. */
#define STEADY_TOLERANCE 0.2F

/* What moves no more pixels than this while the shutter is open may be in such a block. */
#define STEADY_TRAVEL 0.75

/* Bloom's samples lie no more pixels apart than this. A wider sample would dim a glint to below the
 * threshold, so no quality may take one. */
enum { WIDEST_BLOOM_STRIDE = 4 };

/* The radiance on the film that one of those samples may add to bloom and yet be left out. Spread
 * over the glow, it comes to about one 8-bit code on black. */
#define NEGLIGIBLE_BLOOM 0.03

/* More film.bloom than this would show what a shortcut misses, so it is made as at exact quality.
 */
#define STRONG_BLOOM 0.4

/* Smoke is smooth from step to step only while a step's optical depth is under this. */
#define DEEPEST_SMOOTH_STEP 1.1

/* With fewer steps than this along a diameter, a march misses a generated smoke's thin sheets. */
enum { FEWEST_SMOOTH_STEPS = 64 };

/* Past this optical depth of one step, a medium's colour depends on where the steps fall. */
#define DEEPEST_MEDIUM_STEP 0.7

/* The fewest steps that a budget must leave across a cloud's soft edge. */
#define STEPS_AN_EDGE 4.0

/* A limit on the work of marching one ray through a marble. {0} is no limit. */
typedef struct {
    int steps; /* the most along the first chord */
    int knots; /* if not 0, the cloud's displacement is read at this many intervals along a chord,
                * and a spline stands in for it between them */
} StepBudget;

/* For paths inside a glass marble. */
typedef struct {
    /* The throughput under which a reflection is not followed, and its light goes on with the
     * refracted ray instead. Paint and media hide faint reflections anyway. Each bubble splits a
     * path in two, so in a froth the cut-off must be high to hold the number of paths down. */
    float reflection_cutoff_in_clear, reflection_cutoff_in_matter, reflection_cutoff_in_froth;

    /* Where small bubbles divide many beams, a part also drops a reflection whose throughput times
     * its share of the sample is under this. */
    float reflection_cutoff_of_parts;

    float weak_below;            /* throughput under which a path skips small shapes */
    float weak_step;             /* how many times as long a weak path's steps through media are */
    float longer_steps_below;    /* throughput under which those steps grow, up to twofold */
    float smooth_step;           /* as weak_step, for any path in a medium that is smooth */
    int most_steps_a_light_read; /* of the light that a medium scatters: 1, 2 or 4 */
    float undivided_below;       /* throughput under which a beam is never divided at an edge */

    /* The smallest share of a sample that a beam is divided into: at a line, such as a vane's fold
     * or the waterline, and at the outline of a bubble. A weak path stops one division sooner. */
    float finest_at_line, finest_at_outline;

    /* The camera's own beams in clear glass are divided no finer than this at a line. They are only
     * a pixel wide, whereas the few parts of a wider beam would show as copies of the edge. This
     * does not hold in a marble with many edges, whose errors would add up, nor for bubbles'
     * outlines. */
    float finest_when_sharp;

    /* A small bubble is a strong lens that spreads a beam wide. These are the widths past which a
     * beam is too blurred to show an edge, the flakes beside its axis, and a further reflection. */
    float widest_divided, widest_with_flakes, widest_reflected;
} PathQuality;

/* How many marbles one ray may graze in turn. */
enum { MOST_GRAZES = 6 };

/* For rays that leave one marble and may hit another. */
typedef struct {
    int most_marbles; /* that a ray is followed into after the first; further ones are proxies */

    float skip_below; /* throughput under which a ray ignores other marbles */

    /* The throughput under which it sees proxies, and goes no further past a marble that it grazes.
     * Real marbles fade in by twice this. */
    float proxy_below;

    float coarse_angle; /* a ray this wide, in radians, doubles that, since its image is small */

    /* Among very many marbles, a ray of throughput 1 looks this many of the largest marble's radii
     * ahead. Anything further off would be a faint speck. For this and the thresholds above, a ray
     * that heads for a bright light counts as stronger. */
    float sight_distance;
    float exposure; /* multiplies that light, since only the picture says how bright it is */

    float strong_above; /* throughput that earns the larger budget */
    StepBudget strong_budget, weak_budget;
} NeighbourQuality;

typedef struct {
    float skip_below;   /* throughput under which a ray passes the floor and sees the environment */
    float blur_below;   /* throughput under which a ray reads the floor's maps ever more blurred */
    float mirror_above; /* throughput that a mirror ray needs; it fades in by twice this */

    /* A mirror map's texels across the blur of the floor's roughness. A strong mirror has the most,
     * and so does an image that fills the picture. */
    struct {
        float least, most;
    } texels_a_lobe;

    /* The floor's light is baked into maps if they need no more texels than this for each sample of
     * the picture. Otherwise each ray sums it over the lamps and the marbles. */
    float texels_a_sample;

    /* The floor's light is summed over lamps and marbles, or read from its baked levels. The coarse
     * levels blur a caustic or a shadow's edge too much, so a wide ray's error there grows with its
     * throughput. These are the throughput and the width, in texels of the finest level, from which
     * a ray takes the sum. It fades in by twice each. */
    float sums_above, sums_wider_than;

    /* The most taps of floor.image along a footprint. One that is longer than this many of its
     * widths is blurred sideways. */
    float most_taps;
    float fewer_taps_below; /* throughput under which that number falls in proportion, down to 1 */
} FloorQuality;

/* A lens is sampled in levels, of about 1, 4, 16 and 64 views. */
enum { MAX_LENS_LEVELS = 4 };

/* For a camera with an aperture: see frame/lens_grid.h. Tolerances are in 8-bit codes. */
typedef struct {
    int views;        /* of the last level, unless film.samples is more */
    bool is_adaptive; /* if not, every pixel takes the last level */

    /* A node of the grid takes each level after the second where the level before changed the nodes
     * round it by this much. */
    float node_tolerance[MAX_LENS_LEVELS - 2];

    /* A traced pixel takes each level after the first where that changed the nodes by this much. */
    float pixel_tolerance[MAX_LENS_LEVELS - 1];

    float interpolate_above;   /* the least radius of blur that is interpolated, in grid spacings */
    float curvature_tolerance; /* how far a node may be from the mean of its neighbours there */
    float share_of_bends; /* where the picture is blurred, adaptive_tolerance is divided by this */
} LensQuality;

typedef struct {
    /* What the march of a cloud aims at against the exact march, in dB: over the whole picture, and
     * over each marble however small it is. The first is above what the docs promise, because it is
     * met by estimates and because adaptive shading adds an error of its own. */
    double frame_psnr, marble_psnr;

    /* How far from linear, in 8-bit codes, the picture may be where adaptive shading interpolates
     * it. 0 shades every pixel. */
    double adaptive_tolerance;

    /* The instants of a shutter share their baked light while no marble's surface moves further
     * than this. */
    double shared_light_travel;

    /* Whether bloom takes all of its samples, and without quality_for_bloom()'s shortcuts. */
    bool has_careful_bloom;

    bool shows_dispersion, shows_scratches;
    PathQuality paths;
    NeighbourQuality neighbours;
    FloorQuality floor;
    LensQuality lens;
} Quality;

/* `level` is film.quality: QUALITY_DRAFT, QUALITY_NORMAL or QUALITY_EXACT. */
const Quality *quality_of(int level);

/* A large picture has a smaller share of its pixels on edges, so it can take more shortcuts.
 * `covered` is the share of it that the `marbles` have. */
Quality quality_for_picture(const WorldParams *params, int marbles, double covered);

typedef struct {
    bool has_cloud;
    double covered;      /* its share of the picture */
    double floor_albedo; /* in the strongest channel */
} LoneMarble;

/* The underside of a lone marble of glass or metal reflects its own image in the floor, where even
 * a faint ray may find a lamp. Such rays are followed further where that shows most: in a large
 * marble, and over a dark floor. So they are with a cloud, whose march leaves little error to
 * spare. */
Quality quality_for_lone_marble(const Quality *usual, LoneMarble marble);

/* The thresholds suit a floor whose shadows are not much darker than the rest. Under a harsh lamp,
 * even a faint ray finds enough light on it to show in the dark, and so does the baked levels' blur
 * of a shadow's edge, and a stray glint's bloom. `lit` and `shadowed` are the floor's radiances,
 * after the exposure. */
Quality quality_for_floor(const Quality *usual, double lit, double shadowed);

/* For one of that many `views` of a lens. Together they divide a pixel's beam already, which is
 * enough in a large picture. */
Quality quality_for_views(const Quality *whole, int views, int height);

/* For the small copy of a picture that bloom is made from. It is blurred, so no edge need be sharp.
 * Strong beams are still divided, since a whole one misjudges how much of it the paint stops. */
Quality quality_for_bloom(const Quality *whole);

/* ---- Baked light ---- */

/* For the bake's wide rays, to which every neighbour is a proxy, and for its beams from lamps. */
extern const Quality BAKE_QUALITY, PHOTON_QUALITY;

/* How many times light is passed round: between a marble and the floor, and among marbles. */
enum { BOUNCES_WITH_FLOOR = 2, BOUNCES_AMONG_MARBLES = 3 };

/* A ray with less of its beam's light than this is not kept as a photon. */
#define FAINTEST_PHOTON 0.002F

/* A lamp of less than this radius, in radians, casts shadows that are too sharp for the paint's
 * grids. */
#define SHARP_LAMP 0.12

/* How finely one marble's light is baked. */
typedef struct {
    int least_beams, most_beams; /* from each lamp; a small lamp needs more */
    int patch_side;              /* the most texels across its caustic on the floor */
    int arrival_side;            /* texels across the caustics that others cast on it */
    int floor_gather_side;       /* points across the floor from which it is looked at */
    int surface_width, surface_gather_width; /* texels round its surface: for lamps, and the rest */
    int paint_bundles, paint_lines;          /* directions across its paint, and lines in each */
    int paint_cells, lamp_cells; /* along each side of the paint's grids, and a lamp's volume */
} BakeResolution;

/* For one of `count` marbles, whose outline has at most that radius in pixels. */
const BakeResolution *bake_resolution_of(int level, double radius, int count);
