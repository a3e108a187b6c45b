/* Lays a picture on the floor. */
#include "render/materials/floor.h"

/* `axis` is the scene's axis that the coordinate runs along, in the world's axes. */
static FloorCoordinate coordinate_along(Vec3 axis, double repeat, int copies) {
    const double scale = 1 / (repeat * copies);
    return (FloorCoordinate){(float)(axis.x * scale), (float)(axis.z * scale),
                             0.5F / (float)copies};
}

void lay_floor_picture(FloorMaterial *material, const Tiling *tiling, double width,
                       Rotation to_scene) {
    if (!tiling || !tiling->map.words) return;
    const Rotation to_world = rotation_inverse(to_scene);
    const double depth = width * tiling->aspect,
                 texels = (double)tiling->map.width * tiling->map.height /
                          (tiling->copies_across * tiling->copies_down);
    material->albedo = tiling->mean;
    material->picture =
        (FloorPicture){tiling, coordinate_along(to_world.x, width, tiling->copies_across),
                       coordinate_along(to_world.z, depth, tiling->copies_down),
                       (float)sqrt(texels / (width * depth))};
}
