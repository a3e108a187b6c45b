/* A *model* is a figure's mesh, with the tree of boxes by which rays find its triangles. */
#pragma once

#include "mesh/mesh.h"
#include "render/assets/cache.h"
#include "render/core/box_tree.h"
#include "scene/model/scene.h"

typedef struct {
    Mesh mesh;
    BoxTree boxes; /* a leaf's primitive is a triangle, and a long triangle has several leaves */
} FigureModel;

/* The snow of the `drift` filling. */
const FigureModel *acquire_drift_model(Lease *lease);

/* The model of a marble's figure.model, or NULL if it has no figure. */
const FigureModel *acquire_model(Lease *lease, const marbler_scene *marble);
