/* Value, simplex and cellular noise. Each is scaled to the mean of 0 and the deviation of 0.27
 * that Perlin noise has, so that one can stand in for another. */
#pragma once

#include "noise/perlin_simd.h"

SIMD vfloat node_value(LatticePoint at) { return vto_float((vint)node_hash(at.node)) * 0x1p-31F; }

SIMD vfloat value_noise(LatticePoint at) { return BLEND_CELL(node_value, at) * 0.68F; }

SIMD vfloat step_if_less(vfloat a, vfloat b) { return vselect(vless(a, b), vsplat(1), vsplat(0)); }

/* What one corner of a simplex adds. `steps` is 0 or 1 along each skewed axis. The corner's
 * weight falls to 0 before the far side of the simplex. */
SIMD vfloat simplex_corner(LatticePoint at, vvec3 steps) {
    const Node more =
        node_at((vuint)vtruncate(steps.x), (vuint)vtruncate(steps.y), (vuint)vtruncate(steps.z), 0);
    const vvec3 skewed = v3_subtract(at.offset, steps);
    const vvec3 offset =
        v3_subtract(skewed, v3_grey((skewed.x + skewed.y + skewed.z) * (1.0F / 6)));
    const vfloat near = vmax(0.5F - v3_dot(offset, offset), vsplat(0));
    const Node node = {at.node.x + more.x, at.node.y + more.y, at.node.z + more.z};
    return near * near * near * near * edge_gradient((LatticePoint){node, offset});
}

/* Perlin's simplex noise (2001). A skewed cube is six tetrahedra, and the order of a point's
 * coordinates says which one it is in. */
SIMD vfloat simplex_noise(vvec3 point, uint32_t seed) {
    point = v3_scale(point, vsplat(0.7F)); /* to match the size of Perlin noise's blobs */
    const LatticePoint at =
        lattice_point(v3_add(point, v3_grey((point.x + point.y + point.z) * (1.0F / 3))), seed);
    const vvec3 p = at.offset;
    const vfloat xy = step_if_less(p.y, p.x), yz = step_if_less(p.z, p.y),
                 xz = step_if_less(p.z, p.x);
    const vvec3 rank = {xy + xz, 1 - xy + yz, 2 - xz - yz};
    return 54 * (simplex_corner(at, v3_grey(vsplat(0))) +
                 simplex_corner(at, v3_saturate(v3_subtract(rank, v3_grey(vsplat(1))))) +
                 simplex_corner(at, v3_saturate(rank)) + simplex_corner(at, v3_grey(vsplat(1))));
}

/* Steven Worley's noise (1996): the distance to the nearest feature point, with one in each
 * cell. */
SIMD vfloat cellular_noise(LatticePoint at) {
    vfloat nearest = vsplat(3);
    for (int i = 0; i < 27; i++) {
        const LatticePoint other = from_node(at, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        const vint hash = (vint)(scramble(node_hash(other.node)) >> 2);
        const vvec3 inside = {vto_float(hash >> 20), vto_float(hash >> 10 & 1023),
                              vto_float(hash & 1023)};
        const vvec3 apart = v3_along(other.offset, inside, vsplat(-1.0F / 1024));
        nearest = vmin(nearest, v3_dot(apart, apart));
    }
    return (vsqrt(nearest) - 0.52F) * 1.55F;
}
