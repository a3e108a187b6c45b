#include "render/hits.h"

#include "render/span_simd.h"

/* With the ray at an angle a to the axis, the law of sines gives sin(incidence) = distance sin(a).
 * Building the hit from those two angles keeps its digits even for a far camera, where
 * origin + t * direction would cancel them. */
void KERNEL(cast_rays)(Hits *restrict hits, const Lens *lens, const Moment *moment, Samples samples,
                       float footprint) {
    const vvec3 right = v3_splat(moment->right), back = v3_splat(moment->back);
    const vvec3 above = v3_splat(vec3_scale(moment->up, samples.y));
    const float distance = (float)lens->distance, focal = (float)lens->focal_length;
    const float ball = (float)lens->ball_radius, rim = ball - footprint / 2;
    const float most = (float)clamp(PI * square(lens->ball_radius / footprint), 0, 1);

    for (int i = 0; i < samples.count; i += LANES) {
        const vfloat x = samples_x(samples, i);
        vfloat radius = vsqrt(x * x + samples.y * samples.y);
        vvec3 lateral = v3_along(above, right, x);
        vstore(hits->coverage + i, vclamp((ball - radius) * (1 / footprint) + 0.5F, 0, most));
        if (vany(vless(vsplat(rim), radius))) {
            /* Shade the middle of the covered part. At the rim itself the glass is all mirror. */
            const vfloat inside = vclamp(vmin(radius, (radius + rim) * 0.5F), 0, ball);
            lateral = v3_scale(lateral, inside / vmax(radius, vsplat(1e-20F)));
            radius = inside;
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
    }
}
