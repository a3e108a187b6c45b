/* Collects a mesh's triangles, and fits them into the unit cube. */
#include "mesh/mesh.h"

#include "base/error.h"
#include "mesh/adjacency.h"

#include <stdlib.h>

marbler_status check_triangle_count(double count, marbler_error *error) {
    return count > MOST_TRIANGLES
               ? BAD_INPUT(error, "the model is past the limit of %d triangles; decimate it",
                           MOST_TRIANGLES)
               : MARBLER_OK;
}

marbler_status mesh_add(Mesh *mesh, const Triangle *triangle, marbler_error *error) {
    const Vec3 area = doubled_area(triangle);
    if (!isfinite(vec3_length(area)))
        return BAD_INPUT(error, "the model has a point that is not a finite number");
    if (vec3_length(area) == 0) return MARBLER_OK;
    TRY(check_triangle_count(mesh->count + 1, error));
    if (mesh->count == mesh->room) {
        const int room = min_int(2 * mesh->room + 1024, MOST_TRIANGLES);
        Triangle *triangles = realloc(mesh->triangles, (size_t)room * sizeof *triangles);
        if (!triangles) return NO_MEMORY(error);
        mesh->triangles = triangles, mesh->room = room;
    }
    mesh->triangles[mesh->count] = *triangle;
    mesh->triangles[mesh->count++].normal = float3_of(vec3_normalize(area));
    return MARBLER_OK;
}

static void fit_into_cube(Mesh *mesh) {
    Vec3 low = {INFINITY, INFINITY, INFINITY}, high = vec3_scale(low, -1);
    for (int i = 0; i < 3 * mesh->count; i++) {
        const Float3 at = mesh->triangles[i / 3].points[i % 3];
        low = (Vec3){lesser(low.x, at.x), lesser(low.y, at.y), lesser(low.z, at.z)};
        high = (Vec3){greater(high.x, at.x), greater(high.y, at.y), greater(high.z, at.z)};
    }
    const Vec3 size = vec3_subtract(high, low), centre = vec3_along(low, size, 0.5);
    mesh->own_centre = centre;
    mesh->own_size = greater(greater(size.x, size.y), size.z);
    const double scale = 1 / mesh->own_size;
    for (int i = 0; i < 3 * mesh->count; i++) {
        Float3 *at = &mesh->triangles[i / 3].points[i % 3];
        *at = float3_of(vec3_scale(vec3_subtract(vec3_of(*at), centre), scale));
    }
    mesh->half_size = vec3_scale(size, scale / 2);
}

marbler_status mesh_finish(Mesh *mesh, marbler_error *error) {
    if (mesh->count == 0)
        return BAD_INPUT(error, "the model has no faces; points and lines alone cannot be shown");
    fit_into_cube(mesh);
    return join_triangles(mesh, error);
}

void mesh_free(Mesh *mesh) {
    free(mesh->triangles);
    for (int i = 0; i < mesh->texture_count; i++) map_free(&mesh->textures[i]);
}
