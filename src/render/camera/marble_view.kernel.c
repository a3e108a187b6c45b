/* Intersects the camera's rays with one marble, and box-filters its outline analytically. */
#include "render/camera/marble_view.h"

#include "render/core/span_simd.h"

/* How far a point of the eye's film moves for one pixel along an axis of the real film. */
typedef struct {
    vfloat x, y;
} Stride;

SIMD Stride stride_along(Vec3 axis, vvec3 ray, const MarbleCamera *eye) {
    const vfloat per_depth = 1 / -ray.z, scale = -v3_dot(ray, v3_splat(eye->camera.z)) * per_depth;
    return (Stride){scale * ((float)axis.x + ray.x * per_depth * (float)axis.z),
                    scale * ((float)axis.y + ray.y * per_depth * (float)axis.z)};
}

/* How coverage falls across a marble's outline: from `height` to 0, half way at `radius`. */
typedef struct {
    vfloat radius, height;
} OutlineRamp;

/* A ramp of width w adds w^2 / 12 to the square of a disc's radius, which would brighten a small
 * marble that a lens blurs. So the ramp is drawn in, and lowered once it has reached the middle. */
SIMD OutlineRamp outline_ramp_of(float outline, vfloat width, PixelFilter filter) {
    if (filter.width <= 1) return (OutlineRamp){vsplat(outline), vsplat(1)};
    const vfloat added = width * width * ((1 - 1 / (filter.width * filter.width)) / 12);
    return (OutlineRamp){vsqrt(vmax(outline * outline - added, 3 * added)),
                         vmin(outline * outline / (4 * added + 1e-20F), vsplat(1))};
}

/* Coverage is worked out, not counted, so the outline is smooth with any number of samples. The
 * samples are then squeezed into the covered part, and all of them shade the marble. Rays that are
 * well inside the outline stay as they are, to the last bit. */
SIMD vfloat squeeze_onto_marble(vvec3 *ray, const MarbleCamera *eye, PixelFilter filter) {
    const float outline = (float)eye->radius, focal = (float)eye->focal_length;
    const vmask looks_away = vless(vsplat(-1e-4F), ray->z);
    *ray = v3_select(looks_away, v3_splat((Vec3){1, 0, -1e-4}), *ray);
    const vfloat scale = focal / -ray->z, x = ray->x * scale, y = ray->y * scale;
    const vfloat radius = vhypot(x, y) + 1e-20F;
    const Stride right = stride_along(eye->camera.x, *ray, eye),
                 up = stride_along(eye->camera.y, *ray, eye);
    const vfloat width =
        filter.width * (vhypot(x * right.x + y * right.y, x * up.x + y * up.y) + 1e-20F) / radius;
    const vfloat centre =
        vhypot(x + right.x * filter.x + up.x * filter.y, y + right.y * filter.x + up.y * filter.y);
    const vfloat most = (float)fmin(PI * square(eye->radius / filter.width), 1e20) /
                        (vabs(right.x * up.y - right.y * up.x) + 1e-9F);
    const OutlineRamp ramp = outline_ramp_of(outline, width, filter);
    const vfloat coverage =
        vwhere(vnot(looks_away),
               vmin(vsaturate((ramp.radius - centre) / width + 0.5F) * ramp.height, most));
    const vfloat squeezed =
        vclamp(radius - (radius - centre + width / 2) * (1 - coverage), 0, outline);

    const vmask moves = vless(squeezed, radius);
    const vvec3 moved =
        v3_normalize((vvec3){x * (squeezed / radius), y * (squeezed / radius), vsplat(-focal)});
    *ray = (vvec3){vselect(moves, moved.x, ray->x), vselect(moves, moved.y, ray->y),
                   vselect(moves, moved.z, ray->z)};
    return coverage;
}

/* With the ray at an angle a to the axis, the law of sines gives sin(incidence) = distance sin(a).
 * Building the hit from those two angles keeps its digits even for a far eye, where
 * origin + t * direction would cancel them. */
void KERNEL(intersect_marble)(MarbleHits *restrict hits, const MarbleCamera *eye,
                              const Span3 *directions, PixelFilter filter, int count) {
    const float distance = (float)eye->distance;
    /* No sample inside this is of a pixel on the outline. */
    const float inner_sine =
        (float)(1 / eye->distance * (1 - 1e-6) - (1 + fmax(filter.width, 1)) / eye->focal_length);
    const Rotation axes = eye->axes;
    hits->eye = eye;
    hits->count = count;
    for (int i = 0; i < count; i += LANES) {
        vvec3 ray = v3_load(directions, i);
        vfloat sin_ray = vsqrt(ray.x * ray.x + ray.y * ray.y), coverage = vsplat(1);
        if (vany(veither(vless(vsplat(inner_sine), sin_ray), vpositive(ray.z)))) {
            coverage = squeeze_onto_marble(&ray, eye, filter);
            sin_ray = vsqrt(ray.x * ray.x + ray.y * ray.y);
        }
        const vfloat sine = vmin(sin_ray * distance, vsplat(1)), cosine = vsqrt(1 - sine * sine);
        const vfloat length = -distance * ray.z - cosine;
        v3_store(&hits->direction, i, v3_rotate(&axes, ray));
        v3_store(&hits->point, i,
                 v3_rotate(&axes, (vvec3){ray.x * length, ray.y * length,
                                          sine * sin_ray - cosine * ray.z}));
        vstore(hits->sin_incidence + i, sine);
        vstore(hits->cos_incidence + i, cosine);
        vstore(hits->coverage + i, coverage);
    }
}
