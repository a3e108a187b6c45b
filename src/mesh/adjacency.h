/* Finds which of a mesh's triangles touch. */
#pragma once

#include "mesh/mesh.h"

/* Along the triangle's normal, and twice as long as its area. */
static inline Vec3 doubled_area(const Triangle *triangle) {
    const Vec3 first = vec3_of(triangle->points[0]);
    return vec3_cross(vec3_subtract(vec3_of(triangle->points[1]), first),
                      vec3_subtract(vec3_of(triangle->points[2]), first));
}

/* Sets each triangle's `neighbours`, and gives each corner a unit normal on the triangle's front.
 */
marbler_status join_triangles(Mesh *mesh, marbler_error *error);
