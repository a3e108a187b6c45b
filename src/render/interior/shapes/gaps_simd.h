/* Tells when a beam surely crosses a shell between its threads. */
#pragma once

#include "render/interior/shapes/gaps.h"
#include "render/interior/shapes/spindle_simd.h"

/* How far a winding is from the nearest end of its gap. It is negative outside the gap. */
SIMD vfloat room_in_gap(const Gaps *gaps, vfloat winding) {
    const vfloat turns = vfract(winding);
    const vuint sector = (vuint)vtruncate(turns * GAP_SECTORS);
    return vmin(turns - vlook_up16(gaps->starts, sector), vlook_up16(gaps->ends, sector) - turns);
}

/* Whether a beam's footprint on a spindle reaches less far than `room` to either side, in winding.
 *
 * A footprint's side is at most 1 + sec(incidence) times as long as the beam's own, so half of it
 * is at most sec(incidence) times. The winding changes along it by no more than its gradient. All
 * of that is compared in squares, with the denominators multiplied out. */
SIMD vmask fits_in(vfloat room, const Spindle *spindle, const Beam *beam, vfloat distance,
                   vvec3 point) {
    const Footprint section = beam_section(beam, distance);
    const vvec3 outward = to_unit_space(spindle, to_unit_space(spindle, point));
    const vfloat off_axis = vsquare(point.x) + vsquare(point.z),
                 sides = v3_dot(section.sides[0], section.sides[0]) +
                         v3_dot(section.sides[1], section.sides[1]),
                 gradient = PER_TURN * PER_TURN + spindle->winding * spindle->winding * off_axis;
    return vboth(vpositive(room),
                 vless(sides * gradient * v3_dot(outward, outward),
                       vsquare(room * v3_dot(outward, beam->direction)) * off_axis));
}
