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

/* The two table entries on either side of a place, and how far it is from the first to the second.
 */
SIMD vfloat straddle_angles(vvec3 sides[2], Place place, float step) {
    const vfloat column = vatan2_turns(place.radial, place.axial) * (float)(2 * PI / step);
    const vfloat past = column - vfloor(column);
    sides[0] = point_of(turned(place, -past * step));
    sides[1] = point_of(turned(place, (1 - past) * step));
    return past;
}

SIMD vfloat straddle_slices(vvec3 sides[2], Place place, float strength, Coarseness coarseness) {
    const vfloat radius = vsqrt(place.radial * place.radial + place.axial * place.axial) + 1e-12F;
    const vfloat pull = strength / (radius + strength);
    const vfloat slice = (pull - coarseness.least_pull) / coarseness.pull_step;
    const vfloat past = slice - vfloor(slice);
    for (int side = 0; side < 2; side++) {
        const vfloat side_pull =
            vclamp(pull + ((float)side - past) * coarseness.pull_step, 1e-9F, 0.999999F);
        sides[side] = v3_scale(point_of(place), (strength / side_pull - strength) / radius);
    }
    return past;
}

static void coarse_heights(vfloat *heights, const Cloud *cloud, float scroll, const Place *places,
                           int count, Coarseness coarseness) {
    const bool is_exact =
        coarseness.angle_step == 0 && (coarseness.pull_step == 0 || cloud->strength == 0);
    vvec3 points[BATCH];
    vfloat pasts[BATCH / 2];
    for (ptrdiff_t i = 0; i < count; i++) {
        if (is_exact) {
            points[i] = point_of(places[i]);
        } else if (coarseness.angle_step > 0) {
            pasts[i] = straddle_angles(&points[2 * i], places[i], coarseness.angle_step);
        } else {
            pasts[i] = straddle_slices(&points[2 * i], places[i], cloud->strength, coarseness);
        }
    }
    displaced_heights_at(heights, cloud, scroll, points, is_exact ? count : 2 * count);
    for (ptrdiff_t i = 0; !is_exact && i < count; i++)
        heights[i] = vmix(heights[2 * i], heights[2 * i + 1], pasts[i]);
}

SIMD Place place_along(const Moment *moment, const ProbeRays *rays, int i, float distance) {
    return (Place){spoke_outward(moment, rays->cosines + i, rays->sines + i),
                   v3_splat(moment->back),
                   vload(rays->entry_radial + i) + vload(rays->direction_radial + i) * distance,
                   vload(rays->entry_axial + i) + vload(rays->direction_axial + i) * distance};
}

void KERNEL(march_probes)(float *volume, const Cloud *cloud, const Moment *moment,
                          const ProbeRays *rays, Coarseness coarseness) {
    for (int ray = 0; ray < PROBES; ray += LANES) {
        vfloat sum = vsplat(0);
        for (int first = 0; first < cloud->steps; first += BATCH / 2) {
            const int count = min_int(BATCH / 2, cloud->steps - first);
            Place places[BATCH / 2];
            vfloat heights[BATCH];
            for (int i = 0; i < count; i++)
                places[i] = place_along(moment, rays, ray, step_distance(cloud, first + i));
            coarse_heights(heights, cloud, moment->scroll, places, count, coarseness);
            for (int i = 0; i < count; i++) sum += step_fill(cloud, first + i, heights[i]);
        }
        vstore(volume + ray, sum / (float)cloud->steps);
    }
}
