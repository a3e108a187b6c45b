#include "render/probes.h"

#include "render/cloud_simd.h"
#include "render/grid_simd.h"

typedef struct {
    vvec3 outward, back; /* the spoke's plane */
    vfloat radial, axial;
} Place;

SIMD vvec3 point_of(Place place) {
    return v3_along(v3_scale(place.outward, place.radial), place.back, place.axial);
}

/* Turns a place away from the axis by a small angle. */
SIMD Place turned(Place place, vfloat angle) {
    const vfloat cosine = 1 - angle * angle * 0.5F;
    return (Place){place.outward, place.back, place.radial * cosine + place.axial * angle,
                   place.axial * cosine - place.radial * angle};
}

SIMD vfloat between_angles(const Cloud *cloud, float scroll, Place place, float step) {
    const vfloat column = vatan2_turns(place.radial, place.axial) * (float)(2 * PI / step);
    const vfloat past = column - vfloor(column);
    return vmix(displaced_height(cloud, scroll, point_of(turned(place, -past * step))),
                displaced_height(cloud, scroll, point_of(turned(place, (1 - past) * step))), past);
}

SIMD vfloat between_slices(const Cloud *cloud, float scroll, Place place, Coarseness coarseness) {
    const vfloat radius = vsqrt(place.radial * place.radial + place.axial * place.axial) + 1e-12F;
    const vvec3 direction = v3_scale(point_of(place), 1 / radius);
    const vvec3 push = cloud_push(cloud, scroll, latlong_of(direction));
    const vfloat pull = cloud->strength / (radius + cloud->strength);
    const vfloat slice = (pull - coarseness.least_pull) / coarseness.pull_step;
    const vfloat past = slice - vfloor(slice), before = pull - past * coarseness.pull_step;
    return vmix(cloud_height(cloud, v3_mix(direction, push, before)),
                cloud_height(cloud, v3_mix(direction, push, before + coarseness.pull_step)), past);
}

SIMD vfloat coarse_height(const Cloud *cloud, float scroll, Place place, Coarseness coarseness) {
    if (coarseness.angle_step > 0)
        return between_angles(cloud, scroll, place, coarseness.angle_step);
    if (coarseness.pull_step > 0) return between_slices(cloud, scroll, place, coarseness);
    return displaced_height(cloud, scroll, point_of(place));
}

void KERNEL(march_probes)(float *volume, const Cloud *cloud, const Moment *moment,
                          const ProbeRays *rays, Coarseness coarseness) {
    for (int i = 0; i < PROBES; i += LANES) {
        Place place = {.outward = spoke_outward(moment, rays->cosines + i, rays->sines + i),
                       .back = v3_splat(moment->back)};
        vfloat sum = vsplat(0);
        for (int step = 0; step < cloud->steps; step++) {
            const float travelled = cloud->depth * step_progress(cloud, step);
            place.radial =
                vload(rays->entry_radial + i) + vload(rays->direction_radial + i) * travelled;
            place.axial =
                vload(rays->entry_axial + i) + vload(rays->direction_axial + i) * travelled;
            sum += step_fill(cloud, step, coarse_height(cloud, moment->scroll, place, coarseness));
        }
        vstore(volume + i, sum / (float)cloud->steps);
    }
}
