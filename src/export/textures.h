/* A marble's maps and light, as images for a GPU. */
#pragma once

#include "render/lights/environment.h"
#include "render/materials/surface.h"

typedef enum {
    TEXTURE_HEIGHT,
    TEXTURE_DISPLACEMENT,
    TEXTURE_PICTURE,
    TEXTURE_SCRATCHES,
    TEXTURE_REFLECTION,
    TEXTURE_IRRADIANCE,
    TEXTURE_REFLECTANCE,
    TEXTURE_SCENERY,
    TEXTURE_COUNT
} Texture;

const char *texture_name(Texture texture);

/* Makes each texture as an image of floats, or leaves its width 0 if the marble has no use for it.
 * Light is baked at environment.brightness 1. The images start as {0}; free them even after a
 * failure. */
marbler_status bake_textures(Image textures[TEXTURE_COUNT], Lease *lease, const marbler_scene *now,
                             const MarbleImages *images, const Image *panorama,
                             marbler_error *error);

/* As an EXR of half floats, which any WebGL 2 can filter. */
marbler_status save_texture(const Image *texture, const char *path, marbler_error *error);
