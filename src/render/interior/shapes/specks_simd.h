/* The volume round a beam in which a BVH is searched for specks, which are bubbles and flakes. */
#pragma once

#include "render/core/bvh_simd.h"
#include "render/interior/shape_simd.h"

/* A cylinder round the beam, or none in a lane whose length is 0. A beam that is wider than
 * `widest` would touch nearly every speck, so it is taken to be a bare ray. */
SIMD BeamBounds speck_bounds(const Beam *beam, vfloat length, vfloat widest) {
    const vfloat width = vmax(beam_width(beam, vsplat(0)), beam_width(beam, length));
    return (BeamBounds){beam->origin, beam->direction,
                        vselect(vpositive(length), length, vsplat(-1)),
                        .radius = vwhere(vless(width, widest), width)};
}
