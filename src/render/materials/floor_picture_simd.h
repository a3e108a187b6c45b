/* Filters the floor's picture over a ray's footprint, which is an ellipse. The ellipse's width
 * picks the mips, and a line of bilinear taps covers its length, as in Feline (McCormack, Perry,
 * Farkas and Jouppi, 1999). The coarser mip needs only half as many taps as the finer.
 *
 * Taps and mips fade in from a weight of 0, so nothing pops. One that no lane needs is skipped,
 * which leaves each lane with the very bits that it would have had. */
#pragma once

#include "image/map_simd.h"
#include "render/materials/floor.h"

/* Bilinear reads blur too, so a mip is chosen for this share of the footprint's width. */
#define MIP_BIAS 0.85F

/* Two mips are blended over this share of each octave. Over the rest, one is read alone. */
#define MIP_BLEND 0.5F

/* In texels. A bilinear tap is two texels wide at its foot, so taps this far apart overlap. */
#define TAP_SPACING 1.4F

/* How far the taps go each way, in lengths of the footprint. It is over a half, as they taper. */
#define TAP_REACH 0.6F

/* The ellipse in which a ray's cone meets the floor, in the world's axes and lengths. */
typedef struct {
    vfloat x, z;
    vfloat heading_x, heading_z; /* along its long axis; of any length */
    vfloat width, length;
} FloorFootprint;

/* The line along which the taps lie. */
typedef struct {
    vfloat u, v;           /* its middle, in widths and heights of the map */
    vfloat step_u, step_v; /* one texel of the first mip along it */
    vfloat length;         /* in those texels */
    vfloat most_pairs;     /* of taps; not a whole number, so that it can change smoothly */
} TapLine;

SIMD vvec3 read_tap(const Map *map, const TapLine *line, Mip mip, vfloat offset) {
    Cell cell;
    find_cell(&cell, vfract(line->u + line->step_u * offset) * mip.width + 0.5F,
              vfract(line->v + line->step_v * offset) * mip.height + (mip.top + 0.5F), VECTOR_WORDS,
              map->row_words);
    return map_read_vector(map, &cell);
}

/* The mean of one mip along the line. Each half of the line is cut into pieces from the middle
 * outwards, and a tap stands for each piece. A piece's weight is its area under a parabola
 * (Epanechnikov's kernel), which lets through far less of a fine stripe than even weights do. */
SIMD vvec3 filter_mip(const Map *map, const TapLine *line, vint level) {
    const Mip mip = mip_of(map, level);
    const vfloat texel = (vfloat)((127 + level) << 23);
    /* A tap's own blur covers a part of the length. Variances add, so squares are subtracted. */
    const vfloat reach =
        TAP_REACH * vsqrt(vmax(vsquare(line->length) - vsquare(TAP_SPACING * texel), vsplat(0)));
    if (!vany(vpositive(reach))) return read_tap(map, line, mip, vsplat(0));

    const vfloat spacing = vmax(TAP_SPACING * texel, reach / line->most_pairs);
    vvec3 mean = {0};
    vfloat from = vsplat(0), weight = vsplat(0);
    for (bool is_first = true; vany(vless(from, reach)); is_first = false) {
        const vfloat to = vmin(from + spacing, reach), offset = 0.5F * (from + to);
        const vvec3 pair =
            v3_scale(v3_add(read_tap(map, line, mip, offset), read_tap(map, line, mip, -offset)),
                     vsplat(0.5F));
        const vfloat total = to * (3 * reach * reach - to * to);
        mean = is_first ? pair : v3_mix(mean, pair, (total - weight) / (total + 1e-20F));
        weight = total;
        from = to;
    }
    return mean;
}

/* Lanes that are not `wanted` ask for no taps. They may hold anything, and still read in bounds. */
SIMD vvec3 filter_floor_picture(const FloorPicture *picture, const FloorFootprint *footprint,
                                vfloat most_taps, vmask wanted) {
    const Map *map = &picture->tiling->map;
    const vfloat x = vwhere(wanted, footprint->x), z = vwhere(wanted, footprint->z),
                 heading_x = vwhere(wanted, footprint->heading_x),
                 heading_z = vwhere(wanted, footprint->heading_z);
    const vfloat to_texel = 1 / (picture->density * vhypot(heading_x, heading_z) + 1e-12F);
    const vfloat length = vwhere(wanted, vmin(footprint->length * picture->density, vsplat(1e5F)));
    const vfloat taps = vselect(wanted, most_taps, vsplat(1)),
                 width = vmax(vwhere(wanted, footprint->width * picture->density), length / taps);
    const TapLine line = {x * picture->u.per_x + z * picture->u.per_z + picture->u.at_origin,
                          x * picture->v.per_x + z * picture->v.per_z + picture->v.at_origin,
                          (heading_x * picture->u.per_x + heading_z * picture->u.per_z) * to_texel,
                          (heading_x * picture->v.per_x + heading_z * picture->v.per_z) * to_texel,
                          length,
                          0.5F * taps};

    const vfloat octave = mip_for(map, width * MIP_BIAS) + (1 - MIP_BLEND) / 2,
                 coarser = vmax((vfract(octave) - (1 - MIP_BLEND)) * (1 / MIP_BLEND), vsplat(0));
    const vint level = vtruncate(octave);
    vvec3 codes = filter_mip(map, &line, level);
    if (vany(vpositive(coarser))) {
        const vint next = level + vtruncate(vwhere(vpositive(coarser), vsplat(1)));
        codes = v3_mix(codes, filter_mip(map, &line, next), coarser);
    }
    return v3_scale(codes, vsplat(map->unit));
}
