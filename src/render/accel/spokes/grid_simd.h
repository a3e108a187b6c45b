/* Turns a spoke's plane coordinates into points and rays in the marble's axes, one spoke a lane. */
#pragma once

#include "render/accel/spokes/grid.h"
#include "render/interior/cloud/steps_simd.h"

/* How many of this instruction set's vectors make up a fan. */
enum { FAN_VECTORS = MAX_LANES / LANES };

/* Each lane's spoke plane, in the marble's axes: the radial direction, and that towards the
 * camera. */
typedef struct {
    vvec3 outward, back;
} SpokePlane;

SIMD SpokePlane spoke_plane(const Rotation *axes, const float *cosines, const float *sines) {
    return (SpokePlane){
        v3_along(v3_scale(v3_splat(axes->x), vload(cosines)), v3_splat(axes->y), vload(sines)),
        v3_splat(axes->z)};
}

SIMD vvec3 in_plane(const SpokePlane *plane, vfloat radial, vfloat axial) {
    return v3_along(v3_scale(plane->outward, radial), plane->back, axial);
}

SIMD vwords mean_of(vwords a, vwords b) { return (a >> 1) + (b >> 1); }

/* Adds SHARPENING times a second difference: that of a `middle` sample, whose two neighbours have
 * a `mean`. The result stops at the ends of 16 bits. */
SIMD vwords sharpened(vwords words, vwords middle, vwords mean) {
    const vwords gain = vsplat_word((uint16_t)(2 * SHARPENING * 65536));
    const vwords raised = ~vexcess(~words, vweigh(vexcess(middle, mean), gain));
    return vexcess(raised, vweigh(vexcess(mean, middle), gain));
}

SIMD MarchRay march_ray_of_rings(const Cloud *cloud, const SpokePlane *plane, const RingRays *rays,
                                 int lane) {
    const vvec3 entry =
        in_plane(plane, vload(rays->entry_radial + lane), vload(rays->entry_axial + lane));
    const vvec3 ray =
        in_plane(plane, vload(rays->direction_radial + lane), vload(rays->direction_axial + lane));
    return march_ray_from(cloud, cloud->style, entry, ray, vabs(v3_dot(entry, ray)));
}
