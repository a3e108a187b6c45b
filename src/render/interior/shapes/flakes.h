/* The places and facings of a marble's flakes at one instant, in a BVH that beams search. */
#pragma once

#include "render/core/bvh.h"
#include "render/interior/interior.h"

typedef struct {
    Bvh bvh;
    Float3 *normals; /* of each flake, by its index in the BVH */

    /* A beam reports only a few flakes, so it gains nothing by a filter that holds many more. This
     * is the widest that it uses. */
    float widest_filter;
} FlakeField;

const FlakeField *acquire_flake_field(Lease *lease, const InteriorSpec *spec);
