/* Chips and frost at a point of a marble's surface, in the marble's axes. `width` is always the
 * footprint's, in radii. The numbers were chosen by eye. */
#pragma once

#include "noise/perlin_simd.h"
#include "render/core/beam_simd.h"
#include "render/materials/wear.h"

__attribute__((noinline, unused)) static vfloat wear_noise(vvec3 point, float frequency,
                                                           uint32_t seed) {
    return perlin(lattice_point(v3_scale(point, vsplat(frequency)), seed));
}

/* Where a point lies in a chip. */
typedef struct {
    vfloat coverage;
    vfloat out;    /* 0 at the centre, and 1 on the ragged rim */
    vvec3 outward; /* from the centre, in the chip's radii */
} ChipPoint;

/* False if no lane is in the chip. */
SIMD bool find_in_chip(ChipPoint *at, const Wear *wear, int index, vvec3 point, vfloat width) {
    const Chip *chip = &wear->chips[index];
    at->outward = v3_scale(v3_subtract(point, v3_float3(chip->centre)), vsplat(1 / chip->radius));
    const vfloat distance = v3_length(at->outward);
    const vmask is_near = vless(distance, vsplat(2));
    if (!vany(is_near)) return false;
    at->out = distance * (1 + 0.45F * wear_noise(at->outward, 1.1F, wear->seed + (uint32_t)index));
    at->coverage = vwhere(is_near, share_above(1 - at->out, width * (3 / chip->radius)));
    return true;
}

/* What the chips add to the normal. Glass breaks in a shell's shape: a dish, with ribs round it. */
SIMD vvec3 chip_slope(const Wear *wear, vvec3 point, vfloat width) {
    vvec3 slope = v3_grey(vsplat(0));
    ChipPoint at;
    for (int i = 0; i < wear->chip_count; i++) {
        if (!find_in_chip(&at, wear, i, point, width)) continue;
        const vfloat ribs = vsin_turns(3.3F * at.out * at.out) *
                            vsaturate(1 - width * (24 / wear->chips[i].radius));
        slope = v3_along(slope, at.outward, -at.coverage * (0.2F + 0.04F * ribs));
    }
    return slope;
}

/* The coverage of tiny balls, of up to that radius, in a `share` of the cells of a lattice. */
SIMD vfloat specks_at(vvec3 point, vfloat width, float cells, float radius, vfloat share,
                      uint32_t seed) {
    const LatticePoint at = lattice_point(v3_scale(point, vsplat(cells)), seed);
    const vuint hash = scramble(node_hash(at.node)), more = scramble(hash + 1);
    const vvec3 centre = v3_along(v3_grey(vsplat(0.25F)),
                                  (vvec3){vlow_half(hash), vhigh_half(hash), vlow_half(more)},
                                  vsplat(0.5F / UINT16_MAX));
    const vfloat size = vsaturate(1 - vhigh_half(more) / (UINT16_MAX * share + 1e-3F)) * radius,
                 blur = vmin(width, vsplat(0.3F / cells)), spread = vmax(size, 0.6F * blur),
                 distance = v3_length(v3_subtract(at.offset, centre)) / cells;
    /* A speck that is smaller than the footprint is drawn wider and fainter. */
    return share_above(spread - distance, blur) * vsquare(size / vmax(size, 0.6F * width));
}

/* The coverage of lines that are `thickness` wide, at a distance from the nearest. */
SIMD vfloat line_at_distance(vfloat distance, float thickness, vfloat width) {
    return share_above(thickness / 2 - distance, width) -
           share_above(-thickness / 2 - distance, width);
}

/* Patches of pits and short scratches, where the marble has been knocked and rubbed. */
SIMD vfloat scuffs_at(const Wear *wear, vvec3 point, vfloat width) {
    static const Float3 HEADINGS[] = {{21, 9, 4}, {-7, 18, 13}, {6, -11, 17}};
    const vfloat patch =
        vsaturate(1.6F * wear_noise(point, 1.9F, wear->seed + 11) + wear->frost - 0.3F);
    vfloat sum =
        specks_at(point, width, 42, 0.0055F, wear->frost * (0.1F + patch), wear->seed + 12);
    for (uint32_t i = 0; i < LENGTH_OF(HEADINGS); i++) {
        const vvec3 heading = v3_float3(HEADINGS[i]);
        const vfloat place = v3_dot(point, heading), line = vfloor(place + 0.5F),
                     coverage = line_at_distance(vabs(place - line) / v3_length(heading), 0.0016F,
                                                 vmin(width, vsplat(0.02F)));
        if (!vany(vpositive(coverage * patch))) continue;
        const vfloat stretch =
            wear_noise(v3_add(point, v3_grey(line * 0.37F)), 5, wear->seed + 13 + i);
        sum += coverage * patch * vsaturate(4 * stretch + wear->frost - 1.7F);
    }
    return sum;
}

/* Motes, and a few curled fibres, which are short pieces of a noise's contour. */
SIMD vfloat dust_at(const Wear *wear, vvec3 point, vfloat width) {
    const vfloat motes = specks_at(point, width, 13, 0.009F, vsplat(wear->frost), wear->seed + 21),
                 has_fibre = vsaturate(20 * wear_noise(point, 6.3F, wear->seed + 22) - 13 +
                                       3 * wear->frost);
    if (!vany(vpositive(has_fibre))) return motes;
    return motes + has_fibre * line_at_distance(vabs(wear_noise(point, 8, wear->seed + 23)) / 8,
                                                0.002F, width);
}

/* The share of a footprint that frost covers. A chip's rim is crushed, and so is frosted too. */
SIMD vfloat frost_at(const Wear *wear, vvec3 point, vfloat width) {
    vfloat sum = 0.6F * scuffs_at(wear, point, width) + 0.7F * dust_at(wear, point, width);
    ChipPoint at;
    for (int i = 0; i < wear->chip_count; i++) {
        if (find_in_chip(&at, wear, i, point, width))
            sum += at.coverage * 0.35F * vsquare(vsquare(vsquare(vmin(at.out, vsplat(1)))));
    }
    return vsaturate(sum * (wear->frost < 0.1F ? 10 * wear->frost : 1));
}
