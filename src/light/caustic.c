/* Photons go through the ball in rings about the light's axis. They are evenly spaced, not random,
 * and the light's size then blurs them together, so there is no noise. */
#include "light/caustic.h"

#include "base/error.h"
#include "base/rotation.h"
#include "base/tasks.h"
#include "image/blur.h"
#include "light/radiance_map.h"

enum { SIDE = 384, RINGS = 480, PHOTONS_A_RING = 600 };

/* The map spans this many of the shadow's radii each way from its centre. */
#define REACH 1.8

static double fresnel(double outside, double inside, double ior) {
    return (square((outside - ior * inside) / (outside + ior * inside)) +
            square((inside - ior * outside) / (inside + ior * outside))) /
           2;
}

static void splat(float *texels, const Caustic *caustic, Vec3 place, double power) {
    const double u = vec3_dot(caustic->along, place), v = vec3_dot(caustic->across, place);
    const double out = 2 * length_of(u - 0.5, v - 0.5), x = u * SIDE - 0.5, y = v * SIDE - 0.5;
    if (!(out < 0.98)) return;
    power *= smoothstep(0.98, 0.5, out);
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)x + corner % 2, row = (int)y + corner / 2;
        texels[row * SIDE + column] +=
            (float)(power * (1 - fabs(x - column)) * (1 - fabs(y - row)));
    }
}

/* A ray that enters at an incidence i, and is bent to t, leaves 2t - i round from the far pole and
 * turned towards the axis by 2 (i - t). Only half the ring is cast: the other is its mirror image.
 */
static void cast_ring(float *texels, const Caustic *caustic, const Rotation *axes, int ring,
                      double ior, double height) {
    const double sine = (ring + 0.5) / RINGS, incidence = asin(sine), bent = asin(sine / ior);
    const double leaves = 2 * bent - incidence, turned = 2 * (incidence - bent);
    const double area = 2 * PI * sine / RINGS / PHOTONS_A_RING, texel = square(2 * REACH / SIDE);
    const double power = square(1 - fresnel(cos(incidence), cos(bent), ior)) * area / texel;
    const Vec3 step = {cos(2 * PI / PHOTONS_A_RING), sin(2 * PI / PHOTONS_A_RING), 0};
    const Vec3 exit = {sin(leaves), 0, -cos(leaves)}, heading = {-sin(turned), 0, -cos(turned)};
    const double stagger = 2 * PI / PHOTONS_A_RING * -fract(ring * GOLDEN_FRACTION);
    Vec3 out = rotate(*axes, (Vec3){sin(stagger), -cos(stagger), 0});
    for (int i = 0; i < PHOTONS_A_RING / 2; i++) {
        out = vec3_along(vec3_scale(out, step.x), vec3_cross(axes->z, out), step.y);
        const Vec3 from = vec3_along(vec3_scale(out, exit.x), axes->z, exit.z);
        const Vec3 ray = vec3_along(vec3_scale(out, heading.x), axes->z, heading.z);
        if (ray.y >= 0) continue;
        const Vec3 lands = vec3_along(from, ray, (-height - from.y) / ray.y);
        splat(texels, caustic, (Vec3){lands.x, 1, lands.z}, power);
    }
}

static void add_band(Image *image, const float *texels, Color share) {
    float *rgb = image->floats;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float power = texels[y * SIDE + x] + texels[(SIDE - 1 - y) * SIDE + x];
            for (int c = 0; c < 3; c++) *rgb++ += power * share.rgb[c];
        }
    }
}

static marbler_status draw(Image *image, Image *bands, Caustic *caustic, const KeyLight *key,
                           const Spectrum *spectrum, double height, Isa isa, marbler_error *error) {
    const Rotation axes = rotation_towards(key->direction);
    /* Both axes are at right angles to the light, so the shadow is a unit disc in them. */
    caustic->along = vec3_scale((Vec3){axes.y.x, REACH - height * axes.y.y, axes.y.z}, 0.5 / REACH);
    caustic->across = vec3_scale((Vec3){axes.x.x, REACH, axes.x.z}, 0.5 / REACH);
    TRY(image_make_floats(image, error));
    TRY(image_make_floats(bands, error));
    PARALLEL
    for (int band = 0; band < spectrum->count; band++) {
        for (int ring = 0; ring < RINGS; ring++)
            cast_ring(bands->floats + image_index(bands, 0, band * SIDE, 0), caustic, &axes, ring,
                      spectrum->bands[band].ior, height);
    }
    for (int band = 0; band < spectrum->count; band++)
        add_band(image, bands->floats + image_index(bands, 0, band * SIDE, 0),
                 spectrum->bands[band].share);
    /* A disc's deviation is half its radius, and the floor is height / y away along the light. */
    const double sigma =
        fmax(key->radius / 2 * height / key->direction.y * SIDE / (2 * REACH), 1.2);
    TRY(image_blur(image, fmin(sigma, SIDE / 14.0), fmin(sigma, SIDE / 14.0), isa, error));
    return radiance_map_create(&caustic->map, image, POLES_CLAMP, isa, error);
}

marbler_status caustic_create(Caustic *caustic, const KeyLight *key, const Spectrum *spectrum,
                              double height, Isa isa, marbler_error *error) {
    Image image = {SIDE, SIDE, .channels = 3},
          bands = {SIDE, SIDE * spectrum->count, .channels = 1};
    const marbler_status status = draw(&image, &bands, caustic, key, spectrum, height, isa, error);
    image_free(&bands);
    image_free(&image);
    return status;
}
