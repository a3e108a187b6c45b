/* Cuts parametric surfaces into triangles. */
#include "mesh/figures.h"

#include "base/error.h"

#include <stdlib.h>

Vec3 point_on_sphere(double u, double v) {
    const double angle = 2 * PI * fract(u), out = v > 0 && v < 1 ? sin(PI * v) : 0;
    return (Vec3){out * sin(angle), -cos(PI * v), out * cos(angle)};
}

marbler_status add_quad(Mesh *mesh, const SurfacePoint points[4], marbler_error *error) {
    for (int half = 0; half < 2; half++) {
        Triangle triangle = {.texture = NO_TEXTURE};
        for (int i = 0; i < 3; i++) {
            const SurfacePoint *at = &points[i == 0 ? 0 : i + half];
            triangle.points[i] = float3_of(at->point);
            triangle.corners[i].color = at->color;
        }
        TRY(mesh_add(mesh, &triangle, error));
    }
    return MARBLER_OK;
}

marbler_status add_patch(Mesh *mesh, Patch *patch, const void *shape, int columns, int rows,
                         marbler_error *error) {
    const int width = columns + 1;
    SurfacePoint *grid = calloc((size_t)width * (size_t)(rows + 1), sizeof *grid);
    if (!grid) return NO_MEMORY(error);
    for (int y = 0; y <= rows; y++) {
        for (int x = 0; x <= columns; x++)
            grid[y * width + x] = patch((double)x / columns, (double)y / rows, shape);
    }
    marbler_status status = MARBLER_OK;
    for (int i = 0; i < columns * rows && status == MARBLER_OK; i++) {
        const SurfacePoint *at = &grid[i + i / columns];
        status = add_quad(mesh, (SurfacePoint[]){at[0], at[1], at[width + 1], at[width]}, error);
    }
    free(grid);
    return status;
}
