#include "render/march/hits.h"

#include "render/span_simd.h"

/* Coverage is worked out, not counted, so the silhouette is smooth with any number of samples. The
 * samples are then squeezed into the covered part, and all of them shade the ball. */
SIMD vfloat squeeze_onto_ball(vfloat *radius, const Lens *lens, Aperture aperture, vfloat x,
                              float y) {
    const float ball = (float)lens->ball_radius;
    const float most = (float)clamp(PI * square(lens->ball_radius / aperture.width), 0, 1);
    x += aperture.x;
    y += aperture.y;
    const vfloat centre = vsqrt(x * x + y * y), inner = centre - aperture.width / 2;
    const vfloat coverage = vclamp((ball - centre) * (1 / aperture.width) + 0.5F, 0, most);
    *radius = vclamp(*radius - (*radius - inner) * (1 - coverage), 0, ball);
    return coverage;
}

/* With the ray at an angle a to the axis, the law of sines gives sin(incidence) = distance sin(a).
 * Building the hit from those two angles keeps its digits even for a far camera, where
 * origin + t * direction would cancel them. */
void KERNEL(cast_rays)(Hits *restrict hits, const Lens *lens, const Moment *moment, Samples samples,
                       Aperture aperture) {
    const vvec3 right = v3_splat(moment->camera.x), back = v3_splat(moment->camera.z);
    const vvec3 above = v3_splat(vec3_scale(moment->camera.y, samples.y));
    const float distance = (float)lens->distance, focal = (float)lens->focal_length;
    const float surely_covered = (float)lens->ball_radius - 2;

    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat x = samples_x(samples, i);
        vfloat radius = vsqrt(x * x + samples.y * samples.y), coverage = vsplat(1);
        vvec3 lateral = v3_along(above, right, x);
        if (vany(vless(vsplat(surely_covered), radius))) {
            const vfloat before = vmax(radius, vsplat(1e-20F));
            coverage = squeeze_onto_ball(&radius, lens, aperture, x, samples.y);
            radius = vmin(radius, before);
            lateral = v3_scale(lateral, radius / before);
        }
        const vfloat per_length = 1 / vsqrt(radius * radius + focal * focal);
        const vfloat sin_ray = radius * per_length, cos_ray = focal * per_length;
        const vfloat sine = vmin(sin_ray * distance, vsplat(1)), cosine = vsqrt(1 - sine * sine);
        const vvec3 outward = v3_scale(lateral, per_length);
        v3_store(&hits->direction, i, v3_along(outward, back, -cos_ray));
        v3_store(&hits->point, i,
                 v3_along(v3_scale(outward, distance * cos_ray - cosine), back,
                          cosine * cos_ray + sine * sin_ray));
        vstore(hits->sin_incidence + i, sine);
        vstore(hits->cos_incidence + i, cosine);
        vstore(hits->coverage + i, coverage);
    }
}
