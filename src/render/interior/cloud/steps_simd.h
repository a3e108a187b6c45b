/* Where a ray's steps lie, and what each would add if it were full of cloud. None of this
 * depends on the maps, so the spoke march plans it once for each ring. Throughout, `per_step` is
 * 1 over the chord's number of steps. */
#pragma once

#include "render/core/chord_simd.h"
#include "render/interior/cloud/cloud_simd.h"

typedef struct {
    Chord chord;
    vfloat reflectance;
    vvec3 throughput; /* of light that starts along this chord, not counting the cloud */
} MarchRay;

typedef struct {
    vfloat cutoff;
    vfloat log2_transmittance; /* in glass: of the step, if it is full of cloud */
    vvec3 color;
} CloudStep;

SIMD MarchRay march_ray_from(const Cloud *cloud, CloudStyle style, vvec3 entry, vvec3 direction,
                             vfloat cos_incidence) {
    if (!is_refracted(style)) return (MarchRay){.chord = {entry, direction, vsplat(cloud->depth)}};
    const Chord chord = chord_into(entry, direction, cos_incidence, cloud->optics.ior);
    return (MarchRay){chord, fresnel_from_air(cos_incidence, cloud->optics.ior),
                      v3_grey(vsplat(1))};
}

SIMD MarchRay next_chord(const Cloud *cloud, MarchRay ray) {
    const vvec3 left =
        v3_scale(glass_transmittance(&cloud->optics, ray.chord.length), ray.reflectance);
    return (MarchRay){chord_reflected(ray.chord), ray.reflectance,
                      v3_multiply(ray.throughput, left)};
}

SIMD vfloat step_distance(const Cloud *cloud, const MarchRay *ray, int step, float per_step) {
    return ray->chord.length * (((float)step + cloud->phase) * per_step);
}

SIMD vvec3 step_point(const Cloud *cloud, const MarchRay *ray, int step, float per_step) {
    return v3_along(ray->chord.from, ray->chord.direction,
                    step_distance(cloud, ray, step, per_step));
}

SIMD vfloat classic_cutoff(const Cloud *cloud, int step) {
    return vsplat(1 - 1 / (float)cloud->steps * ((float)step + cloud->phase));
}

SIMD vfloat step_cutoff(const Cloud *cloud, CloudStyle style, const MarchRay *ray, int step,
                        float per_step) {
    if (!is_refracted(style)) return classic_cutoff(cloud, step);
    /* A chord's ends are on the unit sphere. So by the intersecting chords theorem, a point at
     * radius r has 1 - r^2 equal to the product of its distances from the two ends. */
    const vfloat gone = step_distance(cloud, ray, step, per_step);
    return cutoff_at(cloud, vsqrt(vmax(1 - gone * (ray->chord.length - gone), vsplat(0))));
}

SIMD CloudStep step_of(const Cloud *cloud, CloudStyle style, const MarchRay *ray, int step,
                       float per_step, vfloat cutoff) {
    if (!is_refracted(style))
        return (CloudStep){cutoff, .color = style == STYLE_LAYERS ? ramp_at(&cloud->ramp, cutoff)
                                                                  : v3_grey(vsplat(1))};
    const vvec3 left =
        glass_transmittance(&cloud->optics, step_distance(cloud, ray, step, per_step));
    return (CloudStep){
        cutoff, ray->chord.length * (per_step * cloud->density * (float)-M_LOG2E),
        v3_multiply(ramp_at(&cloud->ramp, cutoff), v3_multiply(ray->throughput, left))};
}
