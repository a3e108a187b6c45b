/* Resolves a scene and reads all its images and voxel grids, through the cache. A file is known
 * there by its path and its stamp, so it is read again only when it has changed. */
#include "render/assets/assets.h"

#include "base/features.h"
#include "base/file_bytes.h"
#include "image/image_file.h"
#include "light/panorama.h"
#include "light/rooms.h"
#include "scene/model/arrays.h"

/* No prefiltered environment is wider, so a panorama that only lights the scene need not be. */
enum { PREFILTERED_WIDTH = 4096 };

/* How many times to try loading a scene whose files change while they are read. */
enum { MOST_READS = 3 };

enum { MOST_FONT_MIB = 128 };

/* How to read a file. The flags stand for Image's keeps_alpha, is_light and keeps_sign. */
enum {
    AS_DATA = 0,
    WITH_ALPHA = 1,
    AS_LIGHT = 2,
    WITH_SIGN = 4,
    AS_PICTURE = AS_LIGHT | WITH_ALPHA
};

BEGIN_RECIPES
typedef struct {
    uint64_t stamp;
    Text path;
    int keyword, flags;
    int64_t most_width; /* of a panorama; 0 for any other image */
    const Array *array; /* pixels in memory that stand in for the file, or NULL */
} ImageRecipe;
END_RECIPES

/* The array's address is left out of the cache's key. Its checksum is the stamp, so an equal
 * array finds the same asset. */
enum { RECIPE_SIZE = offsetof(ImageRecipe, array) };

static marbler_status make_image(void *image, const void *bytes, const Context *context,
                                 marbler_error *error) {
    const ImageRecipe *recipe = bytes;
    const bool is_panorama = recipe->most_width > 0;
    if (is_panorama && recipe->keyword != FROM_FILE)
        return room_create(image, recipe->keyword, context->isa, error);
    *(Image *)image = (Image){.keeps_alpha = recipe->flags & WITH_ALPHA,
                              .is_light = recipe->flags & AS_LIGHT,
                              .keeps_sign = recipe->flags & WITH_SIGN};
    TRY(map_image_load(image, &(Source){.keyword = recipe->keyword, .path = recipe->path},
                       recipe->array, error));
    return is_panorama ? panorama_from_image(image, (int)recipe->most_width, error) : MARBLER_OK;
}

static marbler_status make_grid(void *voxels, const void *bytes, const Context *context,
                                marbler_error *error) {
    (void)context;
    const ImageRecipe *recipe = bytes;
    return recipe->array ? voxels_from_canvas(voxels, &recipe->array->canvas, error)
                         : voxels_load(voxels, recipe->path.chars, error);
}

static marbler_status make_font(void *font, const void *bytes, const Context *context,
                                marbler_error *error) {
    (void)context;
    const ImageRecipe *recipe = bytes;
    FileBytes file;
    marbler_status status = file_read(&file, recipe->path.chars, MOST_FONT_MIB, error);
    *(Font *)font = (Font){file.bytes, file.size};
    if (status != MARBLER_OK) return status;
    const Lettering trial = {"Ag1", *(Font *)font, .allows_missing_letters = true};
    status = HAS_TEXT ? lettering_measure(&(InkBox){0}, &trial, error) : LACKS_TEXT(error);
    if (status != MARBLER_OK) error_prefix(error, "cannot read '%s': ", recipe->path.chars);
    return status;
}

static const AssetKind FONT = {sizeof(Font), RECIPE_SIZE, make_font, .free = free_pointer_asset};
static const AssetKind IMAGE = {sizeof(Image), RECIPE_SIZE, make_image, .free = free_image_asset},
                       GRID = {sizeof(Voxels), RECIPE_SIZE, make_grid, .free = free_voxels_asset};

static const void *acquire_source(Lease *lease, const AssetKind *kind, const marbler_scene *scene,
                                  ParamIndex index, ImageRecipe recipe) {
    const Param *param = scene_param(index);
    const Source *source = (const Source *)((const char *)scene + param->offset);
    recipe.keyword = source->keyword;
    if (source->keyword == FROM_FILE) {
        recipe.array = scene_array(scene, source->path.chars);
        recipe.stamp = recipe.array ? recipe.array->checksum : source->stamp;
        memcpy(recipe.path.chars, source->path.chars, strlen(source->path.chars));
    }
    const Path blame = scene_blame(scene, param);
    return lease_acquire(lease, kind, &recipe, blame.chars);
}

/* NULL unless the key names a file, and is in use. */
static const void *acquire_file(Lease *lease, const AssetKind *kind, const marbler_scene *scene,
                                ParamIndex param, int flags) {
    return scene_file(scene, scene_param(param))
               ? acquire_source(lease, kind, scene, param, (ImageRecipe){.flags = flags})
               : NULL;
}

/* A panorama is kept no wider than the picture can show, at any field of view that it may have. */
static int panorama_width(const marbler_scene *scene) {
    const WorldParams *world = &scene->world;
    if (world->background_type != BACKGROUND_ENVIRONMENT ||
        world->environment_map.keyword != FROM_FILE)
        return PREFILTERED_WIDTH;
    const double fov =
        scene->tracks[PARAM_camera_fov] ? scene_param(PARAM_camera_fov)->min : world->camera_fov;
    const double footprint =
        2 * tan(radians(fov) / 2) / world->film_size.height / sqrt(world->film_samples);
    return max_int(texels_round(exp2(floor(log2(footprint)))), PREFILTERED_WIDTH);
}

static PictureFiles acquire_picture_files(Lease *lease, const marbler_scene *scene,
                                          ParamIndex image, ParamIndex font) {
    return (PictureFiles){acquire_file(lease, &IMAGE, scene, image, AS_PICTURE),
                          acquire_file(lease, &FONT, scene, font, AS_DATA)};
}

static MarbleImages acquire_marble_images(Lease *lease, const CompactMarble *compact) {
    marbler_scene whole;
    marble_expand(&whole, compact);
    const marbler_scene *scene = &whole;
    const MarbleParams *marble = &scene->marble;
    MarbleImages images = {0};
    if (marble->height_map.keyword != MAP_GENERATED)
        images.height = acquire_source(
            lease, &IMAGE, scene, PARAM_height_map,
            (ImageRecipe){.flags = WITH_ALPHA * (marble->height_channel == CHANNEL_ALPHA) |
                                   WITH_SIGN * marble->height_normalize});
    images.displacement = acquire_file(lease, &IMAGE, scene, PARAM_displacement_map, AS_DATA);
    images.cloud = acquire_file(lease, &IMAGE, scene, PARAM_volume_image, AS_LIGHT);
    images.core = acquire_file(lease, &IMAGE, scene, PARAM_core_image, AS_PICTURE);
    images.bands = acquire_file(lease, &IMAGE, scene, PARAM_bands_image, AS_PICTURE);
    images.inlay = acquire_picture_files(lease, scene, PARAM_inlay_image, PARAM_inlay_font);
    images.decals[0] = acquire_picture_files(lease, scene, PARAM_decal_image, PARAM_decal_font);
    images.decals[1] = acquire_picture_files(lease, scene, PARAM_decal_1_image, PARAM_decal_1_font);
    images.decals[2] = acquire_picture_files(lease, scene, PARAM_decal_2_image, PARAM_decal_2_font);
    images.figure = acquire_model(lease, scene);
    images.smoke = acquire_file(lease, &GRID, scene, PARAM_smoke_grid, AS_DATA);
    if (scene->world.film_pass == PASS_VOLUME) return images;

    images.scratches = acquire_file(lease, &IMAGE, scene, PARAM_scratches_map, AS_DATA);
    return images;
}

static WorldImages acquire_world_images(Lease *lease, const marbler_scene *scene) {
    WorldImages images = {0};
    if (scene->world.film_pass == PASS_VOLUME) return images;

    images.walls = acquire_file(lease, &IMAGE, scene, PARAM_walls_map, AS_DATA);
    images.floor = acquire_file(lease, &IMAGE, scene, PARAM_floor_image, AS_PICTURE);
    if (scene->world.background_type == BACKGROUND_IMAGE)
        images.plate = acquire_file(lease, &IMAGE, scene, PARAM_background_image, AS_PICTURE);
    images.panorama =
        acquire_source(lease, &IMAGE, scene, PARAM_environment_map,
                       (ImageRecipe){.flags = AS_LIGHT, .most_width = panorama_width(scene)});
    return images;
}

static marbler_status load(LoadedScene *loaded, const marbler_scene *scene, marbler_error *error) {
    const Resolved *resolved = &loaded->resolved;
    TRY(scene_resolve(&loaded->resolved, scene, &loaded->warnings, error));
    loaded->scene = resolved->scene;
    loaded->images = calloc((size_t)resolved->count, sizeof *loaded->images);
    if (!loaded->images) return NO_MEMORY(error);
    for (int i = 0; i < resolved->count; i++)
        loaded->images[i] = acquire_marble_images(&loaded->lease, &resolved->marbles[i]);
    loaded->world_images = acquire_world_images(&loaded->lease, resolved->scene);
    TRY(lease_check(&loaded->lease, error));
    loaded->inputs = input_digest_of(resolved->scene);
    return MARBLER_OK;
}

/* The digest of the inputs reads each file a second time. If a file changes meanwhile, the
 * digest would not match the images, so the scene is loaded again. */
marbler_status loaded_scene_create(LoadedScene *loaded, const marbler_scene *scene, Cache *cache,
                                   marbler_error *error) {
    for (int reads = 1;; reads++) {
        *loaded = (LoadedScene){.lease = {.cache = cache}};
        const uint64_t stamps = marbler_scene_stamp(scene);
        const marbler_status status = load(loaded, scene, error);
        if (marbler_scene_stamp(scene) == stamps) return status;
        if (reads == MOST_READS)
            return BAD_INPUT(error, "the scene's files keep changing while they are read");
        loaded_scene_free(loaded);
    }
}

void loaded_scene_free(LoadedScene *loaded) {
    leases_end(&loaded->lease, 1);
    resolved_free(&loaded->resolved);
    free(loaded->images);
}
