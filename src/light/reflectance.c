/* Integrates the split sum's table of scale and bias (Karis, 2013), by sampling GGX's visible
 * normals on a Fibonacci lattice. */
#include "light/reflectance.h"

#include "base/maths.h"
#include "base/tasks.h"

enum { KNOTS = 64, SAMPLES = 610 };

typedef struct {
    double scale, bias;
} SplitSum;

typedef struct {
    double cosine, sine;
} Azimuth;

/* 1 + 2 Lambda, where Lambda is Smith's masking term for GGX. */
static double masking(double cosine, double alpha) {
    return sqrt(1 + square(alpha) * (1 / square(cosine) - 1));
}

/* A microfacet normal that a view can see, by the spherical caps of Dupuy and Benyoub (2023).
 * `stretched` is that view in the space where alpha is 1. */
static Vec3 visible_normal(Vec3 stretched, double alpha, double height, Azimuth azimuth) {
    const double z = mix(-stretched.z, 1, height), radius = sqrt(1 - z * z);
    return vec3_normalize((Vec3){(radius * azimuth.cosine + stretched.x) * alpha,
                                 radius * azimuth.sine * alpha, z + stretched.z});
}

/* The scale and bias for a view whose cosine to the normal is `facing`. With visible normals, a
 * sample weighs F * G2 / G1: F is Schlick's Fresnel term, G2 is the height-correlated masking
 * and shadowing, and G1 is the masking of the view alone. */
static SplitSum integrate(double facing, double alpha, const Azimuth azimuths[SAMPLES]) {
    const Vec3 view = {sqrt(1 - square(facing)), 0, facing},
               stretched = vec3_normalize((Vec3){view.x * alpha, 0, view.z});
    const double from_view = masking(facing, alpha);
    SplitSum sum = {0, 0};
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 normal = visible_normal(stretched, alpha, (i + 0.5) / SAMPLES, azimuths[i]);
        const double incidence = vec3_dot(view, normal), light = 2 * incidence * normal.z - facing;
        if (light <= 0) continue;
        const double weight = (1 + from_view) / (from_view + masking(light, alpha)) / SAMPLES;
        const double grazing = square(square(1 - incidence)) * (1 - incidence);
        sum.scale += weight * (1 - grazing);
        sum.bias += weight * grazing;
    }
    return sum;
}

/* Knots are even in the square root of the cosine, since the curves bend most at grazing angles. */
void reflectance_integrate(Reflectance *reflectance, double alpha) {
    Azimuth azimuths[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const double angle = 2 * PI * (i * GOLDEN_FRACTION);
        azimuths[i] = (Azimuth){cos(angle), sin(angle)};
    }
    SplitSum knots[KNOTS + 1];
    PARALLEL
    for (int i = 0; i <= KNOTS; i++) {
        knots[i] = integrate(fmax(square((double)i / KNOTS), 1e-5), alpha, azimuths);
    }
    for (int i = 0; i <= REFLECTANCE_STEPS; i++) {
        const double place = sqrt((double)i / REFLECTANCE_STEPS) * KNOTS;
        const int knot = min_int((int)place, KNOTS - 1);
        const SplitSum a = knots[knot], b = knots[knot + 1];
        reflectance->scale_and_bias[i][0] = (uint16_t)(mix(a.scale, b.scale, place - knot) * 65535);
        reflectance->scale_and_bias[i][1] = (uint16_t)(mix(a.bias, b.bias, place - knot) * 65535);
    }
}
