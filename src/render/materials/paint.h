/* Paint: the matt, two-sided material of every thin shape inside a marble. */
#pragma once

#include "scene/model/scene.h"

/* The keys of `paint` say what these mean. */
typedef struct {
    float shade, sheen, translucency, stain;
} PaintMaterial;

static inline PaintMaterial paint_material_of(const MarbleParams *params) {
    return (PaintMaterial){(float)params->paint_shade, (float)params->paint_sheen,
                           (float)params->paint_translucency, (float)params->paint_stain};
}
