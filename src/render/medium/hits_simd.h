#pragma once

#include "render/medium/medium.h"
#include "render/span_simd.h"

SIMD vfloat spacing_of(const Hits *hits, int i) {
    return hits->eye ? vsplat((float)hits->eye->spacing) : vload(hits->spacing + i);
}

/* A faint ray's share is faint too, so that what it splits into is dropped sooner. */
SIMD vfloat weighed_by_hit(const Hits *hits, int i, vfloat share) {
    return hits->eye ? share : share * vload(hits->strength + i);
}

SIMD vvec3 v3_weighed_by_hit(const Hits *hits, int i, vvec3 share) {
    return hits->eye ? share : v3_scale(share, vload(hits->strength + i));
}
