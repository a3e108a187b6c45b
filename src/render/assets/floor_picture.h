/* The picture of floor.image, from a file or from a built-in surface, ready to be filtered. */
#pragma once

#include "image/tiling.h"
#include "render/assets/cache.h"
#include "scene/model/scene.h"

/* NULL if the floor shows no picture. `image` is NULL unless floor.image names a file, and `now`
 * holds the scene's keys at the instant. `footprint` is the angle between the camera's samples. */
const Tiling *acquire_floor_picture(Lease *lease, const marbler_scene *scene,
                                    const WorldParams *now, const Image *image, double footprint);
