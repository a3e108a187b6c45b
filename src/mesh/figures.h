/* The built-in figures, which are modelled in code. Each adds its triangles to a mesh. */
#pragma once

#include "mesh/mesh.h"

typedef marbler_status BuildFigure(Mesh *mesh, marbler_error *error);

BuildFigure build_rabbit, build_firs, build_flower, build_drift;

/* ---- What they are made of ---- */

typedef struct {
    Vec3 point;
    Color color;
} SurfacePoint;

/* A surface, as a function of u and v, which each go from 0 to 1. Its front is the side from which
 * u runs right and v up. Where it closes on itself, it must give the very same points twice. */
typedef SurfacePoint Patch(double u, double v, const void *shape);

marbler_status add_patch(Mesh *mesh, Patch *patch, const void *shape, int columns, int rows,
                         marbler_error *error);

/* The point of the unit sphere at a longitude u and a latitude v. It suits a Patch. */
Vec3 point_on_sphere(double u, double v);

/* Adds the two triangles of a quadrilateral, whose points go anticlockwise as seen from its front.
 */
marbler_status add_quad(Mesh *mesh, const SurfacePoint points[4], marbler_error *error);
