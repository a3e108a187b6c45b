/* One marble at one instant: where it is, its surface, and what it holds. It is an instance of the
 * unit sphere, so all that is in it is measured in its own radii. It knows no light. */
#pragma once

#include "render/core/quality.h"
#include "render/interior/interior.h"
#include "render/materials/paint.h"
#include "render/materials/surface.h"

typedef struct {
    Ball ball;
    Rotation to_marble; /* from the world's axes to the marble's own */
    Detail detail;
    const BakeResolution *light_resolution;
    Surface surface;
    PaintMaterial paint; /* of the shapes in its interior */
    Interior interior;
} Marble;

static inline bool has_cloud_in_glass(const Marble *marble) {
    return marble->interior.cloud && marble->surface.optics.refracts;
}
