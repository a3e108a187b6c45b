/* Takes a marble's maps and prefiltered light from the renderer's assets, and saves them as EXR. */
#include "export/textures.h"

#include "base/features.h"
#include "base/whole_file.h"
#include "image/exr.h"
#include "light/radiance_map.h"

/* The angle that a texel spans, in radians. A page may be of any size, so these suit a marble that
 * fills a screen while keeping the files small. */
#define SURFACE_ANGLE (2 * PI / 2048)
#define SCRATCH_ANGLE (2 * PI / MOST_WIDTH)
#define REFLECTION_ANGLE (2 * PI / 1024)
enum { MOST_WIDTH = 4096, REFLECTANCE_WIDTH = 257 };

const char *texture_name(Texture texture) {
    static const char *const NAMES[TEXTURE_COUNT] = {"height",      "displacement", "picture",
                                                     "scratches",   "reflection",   "irradiance",
                                                     "reflectance", "scenery"};
    return NAMES[texture];
}

static marbler_status unpack(Image *image, const Map *map, Texture texture, marbler_error *error) {
    *image = (Image){map->width, map->height, .channels = texture == TEXTURE_HEIGHT ? 1 : 3};
    TRY(image_make_floats(image, error));
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            for (int c = 0; c < image->channels; c++)
                image->floats[image_index(image, x, y, c)] =
                    texture >= TEXTURE_REFLECTION ? radiance_at(map, x, y, c)
                                                  : (float)map_texel(map, x, y)[c] * map->unit;
        }
    }
    return MARBLER_OK;
}

static marbler_status tabulate(Image *image, const Reflectance *reflectance, marbler_error *error) {
    *image = (Image){REFLECTANCE_WIDTH, 1, .channels = 3};
    TRY(image_make_floats(image, error));
    for (int x = 0; x < image->width; x++) {
        const int step = x * REFLECTANCE_STEPS / (REFLECTANCE_WIDTH - 1);
        for (int c = 0; c < 2; c++)
            image->floats[image_index(image, x, 0, c)] =
                (float)reflectance->scale_and_bias[step][c] / UINT16_MAX;
    }
    return MARBLER_OK;
}

marbler_status bake_textures(Image textures[TEXTURE_COUNT], Lease *lease, const marbler_scene *now,
                             const MarbleImages *images, const Image *panorama,
                             marbler_error *error) {
    const MarbleParams *marble = &now->marble;
    const Environment environment = {panorama, 1};
    const double alpha = square(marble->surface_roughness);
    Map maps[TEXTURE_COUNT] = {
        [TEXTURE_HEIGHT] =
            *acquire_height_map(lease, marble, images->height, SURFACE_ANGLE, 0, MOST_WIDTH),
        [TEXTURE_DISPLACEMENT] = *acquire_displacement_map(lease, marble, images->displacement,
                                                           SURFACE_ANGLE, MOST_WIDTH),
        [TEXTURE_REFLECTION] =
            acquire_prefiltered(lease, environment, alpha, REFLECTION_ANGLE, WITHOUT_MIPS),
        [TEXTURE_IRRADIANCE] = acquire_prefiltered(lease, environment, 1, 0, WITHOUT_MIPS)};
    if (images->cloud)
        maps[TEXTURE_PICTURE] =
            *acquire_round_picture(lease, images->cloud, SURFACE_ANGLE, "volume.image");
    if (marble->scratches_map.keyword != MAP_NONE)
        maps[TEXTURE_SCRATCHES] =
            *acquire_scratch_map(lease, marble, images->scratches, SCRATCH_ANGLE);
    if (now->world.background_type == BACKGROUND_ENVIRONMENT)
        maps[TEXTURE_SCENERY] = acquire_scenery(lease, environment, SURFACE_ANGLE, 0);
    const Reflectance *reflectance = acquire_reflectance(lease, alpha);
    TRY(lease_check(lease, error));

    for (Texture each = 0; each < TEXTURE_COUNT; each++) {
        if (maps[each].words) TRY(unpack(&textures[each], &maps[each], each, error));
    }
    return tabulate(&textures[TEXTURE_REFLECTANCE], reflectance, error);
}

marbler_status save_texture(const Image *texture, const char *path, marbler_error *error) {
    const ExrLayer layer = {
        .letters = exr_letters(texture->channels), texture->floats, .as_half = true};
    const ExrPicture picture = {texture->width, texture->height, &layer, .count = 1};
    WholeFile file;
    TRY(whole_file_open(&file, path, error));
    return whole_file_close(
        &file, HAS_EXR ? write_exr(file.stream, &picture, error) : LACKS_EXR(error), error);
}
