/* The two figures of a snow globe: fir trees, and the drift of snow that they stand on. The drift
 * fills the bottom of the unit ball, and the trees stand inside that ball. The numbers were chosen
 * by eye. */
#include "mesh/figures.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/rotation.h"

static const Color SNOW = {{0.9F, 0.92F, 0.95F}}, NEEDLES = {{0.035F, 0.17F, 0.06F}},
                   OLD_NEEDLES = {{0.008F, 0.045F, 0.025F}}, BARK = {{0.07F, 0.035F, 0.018F}};

typedef struct {
    double x, z, height;
} Fir;

static const Fir FIRS[] = {{-0.1, -0.05, 1.12},
                           {0.4, 0.16, 0.72},
                           {-0.52, 0.2, 0.52},
                           {0.28, -0.46, 0.8},
                           {-0.5, -0.38, 0.62}};

#define DRIFT_RADIUS 0.985
#define DRIFT_LEVEL (-0.47)

/* Wind has left long dunes, and snow has piled round each tree. */
static double snow_height(double x, double z) {
    double height = DRIFT_LEVEL - 0.07 * z + 0.035 * sin(4.3 * x + 2 * z + 1) +
                    0.018 * sin(9 * z - 5 * x + 2 * sin(6 * x)) +
                    0.005 * sin(23 * x + 3 * sin(13 * z));
    for (const Fir *fir = FIRS; fir < FIRS + LENGTH_OF(FIRS); fir++)
        height += 0.06 * fir->height * smoothstep(0.36, 0, length_of(x - fir->x, z - fir->z));
    return height;
}

/* From the bottom of the ball up its side to the snow's edge, and then in to the middle. */
static SurfacePoint drift_at(double u, double v, const void *shape) {
    (void)shape;
    const double bowl = 0.25;
    const Vec3 outward = point_on_sphere(u, 0.5);
    const double edge = snow_height(0.85 * outward.x, 0.85 * outward.z) - 0.04,
                 edge_radius = sqrt(square(DRIFT_RADIUS) - square(edge));
    if (v <= bowl)
        return (SurfacePoint){
            vec3_scale(point_on_sphere(u, v / bowl * acos(-edge / DRIFT_RADIUS) / PI),
                       DRIFT_RADIUS),
            SNOW};
    const double out = (1 - v) / (1 - bowl), x = outward.x * out * edge_radius,
                 z = outward.z * out * edge_radius;
    return (SurfacePoint){{x, mix(snow_height(x, z), edge, square(smoothstep(0.8, 1, out))), z},
                          SNOW};
}

typedef struct {
    Vec3 root;
    double heading, length; /* the heading is in radians about +Y */
    double droop;           /* of the tip, as a share of the length */
    double snow;            /* the thickness of its cap of snow, as a share of the length */
    bool is_cap;
    uint64_t seed;
} Bough;

/* A bough is a flat, drooping spindle, with a ragged edge of twigs. Its cap is a plump one. */
static SurfacePoint bough_at(double u, double v, const void *shape) {
    const Bough *bough = shape;
    const Vec3 round = point_on_sphere(u, v);
    const double along = bough->is_cap ? mix(0.3, 0.9, (round.y + 1) / 2) : v,
                 twig = bough->is_cap ? 0.6
                        : (int)(v * 12 + 0.5) % 2
                            ? mix(0.95, 1.35, hash_unit(bough->seed, (int)(v * 12 + 0.5)))
                            : 0.55,
                 across = round.x * 0.27 * twig * mix(0.7, 1.15, along),
                 up = bough->is_cap ? 0.03 - round.z * bough->snow : -round.z * 0.055;
    const Vec3 own = {
        across, up - bough->droop * along * (1.5 - 0.5 * along * along) - 1.6 * square(across),
        along + (bough->is_cap ? 0 : 0.35 * fabs(across))};
    return (SurfacePoint){
        vec3_along(bough->root, rotate(rotation_about_y(bough->heading), own), bough->length),
        bough->is_cap ? SNOW : color_mix(OLD_NEEDLES, NEEDLES, square(along) * twig)};
}

/* The trunk, and the dark cone of inner twigs that stops the tree from being seen through. */
static SurfacePoint heart_at(double u, double v, const void *shape) {
    const Fir *fir = shape;
    const double radius = fir->height * (v < 0.15 ? 0.022 : 0.13 * (1 - v));
    const Vec3 out = vec3_scale(point_on_sphere(u, 0.5), radius);
    return (SurfacePoint){{fir->x + out.x,
                           snow_height(fir->x, fir->z) + fir->height * (1.04 * v - 0.03),
                           fir->z + out.z},
                          v < 0.15 ? BARK : OLD_NEEDLES};
}

/* Boughs go up the trunk in a spiral, by the golden angle. They are closer together near the top.
 */
static marbler_status add_fir(Mesh *mesh, const Fir *fir, uint64_t seed, marbler_error *error) {
    const int boughs = (int)(30 + 50 * fir->height);
    TRY(add_patch(mesh, heart_at, fir, 10, 10, error));
    for (int i = 0; i < boughs; i++) {
        const uint64_t own = hash_at(seed, i);
        const double share = (double)i / boughs, up = mix(0.2, 0.97, share * (0.85 + 0.15 * share));
        Bough bough = {{fir->x, snow_height(fir->x, fir->z) + up * fir->height, fir->z},
                       2 * PI * (i * GOLDEN_FRACTION + 0.06 * hash_unit(own, 20)),
                       fir->height * (0.035 + 0.33 * (1 - up)) * mix(0.82, 1.1, hash_unit(own, 21)),
                       mix(0.25, 0.55, hash_unit(own, 22)),
                       mix(0.05, 0.11, hash_unit(own, 23)),
                       .seed = own};
        TRY(add_patch(mesh, bough_at, &bough, 4, 12, error));
        bough.is_cap = true;
        if (hash_unit(own, 24) < 0.7) TRY(add_patch(mesh, bough_at, &bough, 10, 6, error));
    }
    return MARBLER_OK;
}

marbler_status build_firs(Mesh *mesh, marbler_error *error) {
    for (size_t i = 0; i < LENGTH_OF(FIRS); i++)
        TRY(add_fir(mesh, &FIRS[i], hash_mix(i + 1), error));
    return MARBLER_OK;
}

marbler_status build_drift(Mesh *mesh, marbler_error *error) {
    return add_patch(mesh, drift_at, NULL, 72, 36, error);
}
