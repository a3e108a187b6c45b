/* Reads what MarbleHits stores in one way for an eye's rays and in another for all other rays. */
#pragma once

#include "render/core/hits.h"
#include "render/core/span_simd.h"

SIMD vfloat spacing_of(const MarbleHits *hits, int i) {
    return hits->eye ? vsplat((float)hits->eye->spacing) : vload(hits->spacing + i);
}

/* How wide a sample's beam is at its hit: the spacing, and in quadrature a lens's cone. */
SIMD vfloat width_at_hit(const MarbleHits *hits, int i) {
    const MarbleCamera *eye = hits->eye;
    if (!eye) return vload(hits->spacing + i);
    const double cone = eye->lens_width + eye->lens_slope * (eye->distance - 1);
    return vsplat((float)length_of(eye->spacing, cone * eye->share_inside));
}

/* The throughput of a ray that takes a `share` of a hit's light. */
SIMD vfloat times_throughput(const MarbleHits *hits, int i, vfloat share) {
    return hits->eye ? share : share * vload(hits->throughput + i);
}

SIMD vvec3 v3_times_throughput(const MarbleHits *hits, int i, vvec3 share) {
    return hits->eye ? share : v3_scale(share, vload(hits->throughput + i));
}

/* How much the angle of incidence changes from one sample to the next. That is spacing / cosine,
 * but bounded at the rim, where one sample's width takes in the last of the turn. */
SIMD vfloat incidence_step(const MarbleHits *hits, int i) {
    const vfloat cosine = vload(hits->cos_incidence + i), spacing = spacing_of(hits, i);
    return spacing / vsqrt(cosine * cosine + spacing);
}

/* The angle between the rays that leave a ball from two neighbouring samples. `turn_rate` is how
 * fast the ball turns a ray as its angle of incidence grows: 2 for a mirror ray. The angle is
 * made `widening` times as large.
 *
 * A lens's cone adds to that in quadrature, as independent blurs do. The cone keeps its own slope,
 * which the ball's turn may cancel: then what is seen in the ball is in focus. */
SIMD vfloat exit_angle(const MarbleHits *hits, int i, vfloat turn_rate, float widening) {
    const vfloat of_pixel = vabs(turn_rate) * widening * incidence_step(hits, i);
    const MarbleCamera *eye = hits->eye;
    if (!eye || eye->lens_width == 0) return of_pixel;
    const float width = (float)(eye->lens_width + eye->lens_slope * eye->distance);
    const vfloat step =
        width / vsqrt(vsquare(vload(hits->cos_incidence + i)) + fabsf(width) + 1e-9F);
    return vhypot(of_pixel, (float)eye->lens_slope - turn_rate * step);
}
