/* Where the seed puts a marble's flakes. */
#pragma once

#include "render/core/bvh.h"
#include "render/interior/interior.h"

typedef struct {
    Bvh bvh;
    Float3 *normals; /* of each primitive in the tree */
} FlakeField;

const FlakeField *acquire_flake_field(Lease *lease, const InteriorSpec *spec);
