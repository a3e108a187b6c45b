/* Makes the floor's picture as a cached asset, and chooses how finely to draw a built-in one. */
#include "render/assets/floor_picture.h"

#include "base/tasks.h"
#include "noise/surfaces.h"

/* Limits on the picture's side, in texels. A built-in surface has up to USUAL_SIDE, or MOST_SIDE
 * on a film of more than USUAL_ROWS. A picture from a file may always have MOST_SIDE. */
enum { USUAL_SIDE = 2048, MOST_SIDE = 4096, USUAL_ROWS = 1440 };

BEGIN_RECIPES
typedef struct {
    const Image *image;
    Color matte;
    int most_side;
} PhotographRecipe;

typedef struct {
    int keyword, side;
} BuiltInRecipe;
END_RECIPES

static marbler_status make_photograph(void *tiling, const void *bytes, const Context *context,
                                      marbler_error *error) {
    (void)context;
    const PhotographRecipe *recipe = bytes;
    return tiling_from_picture(tiling, recipe->image, recipe->matte, recipe->most_side, error);
}

static marbler_status make_built_in(void *asset, const void *bytes, const Context *context,
                                    marbler_error *error) {
    const BuiltInRecipe *recipe = bytes;
    Tiling *tiling = asset;
    TRY(tiling_create(tiling, recipe->side, recipe->side, error));
    PARALLEL
    for (int y = 0; y < recipe->side; y++)
        RUN_KERNEL(context->isa, draw_surface_row, &tiling->map, recipe->keyword, y);
    tiling_finish(tiling);
    return MARBLER_OK;
}

static const AssetKind PHOTOGRAPH = {sizeof(Tiling), sizeof(PhotographRecipe), make_photograph,
                                     .free = free_map_asset},
                       BUILT_IN = {sizeof(Tiling), sizeof(BuiltInRecipe), make_built_in,
                                   .free = free_map_asset};

/* The distance from the camera to the floor at the bottom of the frame. A camera that does not
 * look down still sees the floor in the marbles, so it counts as looking down by 15 degrees. */
static double nearest_floor(const WorldParams *params, double pixel_angle) {
    const Vec3 back = vec3_subtract(params->camera_position, params->camera_target);
    const double pitch = atan2(back.y, hypot(back.x, back.z)),
                 below_axis =
                     atan(pixel_angle * params->film_size.height * (0.5 + params->camera_shift.y));
    return fmax(params->camera_position.y + 1, 1e-3) /
           sin(clamp(pitch + below_axis, radians(15), PI / 2));
}

/* The side at which to draw a built-in surface: about a texel to a pixel where the floor is
 * nearest. A change of side would show as a jump in the grain, so an animation that can zoom
 * gets the largest side throughout. */
static int built_in_side(const marbler_scene *scene, double footprint) {
    static const ParamIndex ZOOMING[] = {PARAM_camera_position, PARAM_camera_target,
                                         PARAM_camera_fov, PARAM_camera_shift,
                                         PARAM_floor_image_size};
    const WorldParams *params = &scene->world;
    const int most = params->film_size.height > USUAL_ROWS ? MOST_SIDE : USUAL_SIDE;
    for (size_t i = 0; i < LENGTH_OF(ZOOMING); i++) {
        if (scene->tracks[ZOOMING[i]]) return most;
    }
    const double pixel_angle = footprint * sqrt(params->film_samples),
                 pixels =
                     params->floor_image_size / (pixel_angle * nearest_floor(params, pixel_angle));
    return (int)exp2(ceil(log2(clamp(pixels, LEAST_SURFACE_SIDE, most))));
}

const Tiling *acquire_floor_picture(Lease *lease, const marbler_scene *scene,
                                    const WorldParams *now, const Image *image, double footprint) {
    const int keyword = now->floor_image.keyword;
    if (keyword == FLOOR_PLAIN || now->floor_catcher) return NULL;
    if (!image)
        return lease_acquire(lease, &BUILT_IN,
                             &(BuiltInRecipe){keyword, built_in_side(scene, footprint)},
                             "floor.image");
    /* An opaque picture is not remade when floor.color changes. */
    const Color matte = image->channels == 4 ? now->floor_color : (Color){0};
    return lease_acquire(lease, &PHOTOGRAPH, &(PhotographRecipe){image, matte, MOST_SIDE},
                         "floor.image");
}
