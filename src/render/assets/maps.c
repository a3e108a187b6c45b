/* The recipes for a marble's height, displacement and scratch maps. Each map is generated or
 * comes from an image, and is filtered down if it is much finer than the picture can show. */
#include "render/assets/assets.h"

#include "base/hash.h"
#include "image/resample.h"

/* A cloud's map up to this wide is never filtered down, which matches the original effect. */
enum { UNFILTERED_WIDTH = 2048 };

/* A blur is skipped if it is narrower than one texel of a map this wide. */
enum { FINEST_BLUR = 1024 };

enum { MOST_SCRATCH_WIDTH = 3072 };

/* The user is warned of a height map whose whole range is under FLAT_RANGE, or that has more
 * than CLIPPED_SHARE of its samples above 1. */
#define FLAT_RANGE 0.06
#define CLIPPED_SHARE 0.05

BEGIN_RECIPES
typedef struct {
    const Image *image; /* NULL if the map is generated */
    MapRecipe map;
    int blurred_width, shrunk_width; /* each is 0 if that step is left out */
} CloudMapRecipe;

typedef struct {
    const Image *image;      /* NULL if the scratches are generated */
    ScratchRecipe scratches; /* for an image, only the width is set: 0 keeps its size */
} ScratchMapRecipe;
END_RECIPES

typedef struct {
    Map map;
    bool is_flat;
    float clipped; /* the share of its samples above 1 */
} CloudMap;

/* Puts a smaller copy of an image in `work`, which may be that image. */
static marbler_status shrink(Image *work, const Image *image, int width, marbler_error *error) {
    const Size size = {min_int(image->width, width), min_int(image->height, width / 2)};
    return work == image ? image_resize(work, size.width, size.height, 0, error)
                         : image_resampled(work, image, size.width, size.height, 0, error);
}

/* Finds whether the heights are flat or clipped. An image of codes cannot be clipped, so the
 * scan of one stops as soon as it is known not to be flat. */
static void measure(CloudMap *cloud, const Image *image) {
    const size_t count = image_sample_count(image), step = (size_t)image->channels;
    float least = INFINITY, most = 0;
    size_t clipped = 0;
    for (size_t i = 0; i < count && (!image->codes || most - least < FLAT_RANGE); i += step) {
        const float sample = image_sample(image, i);
        least = sample < least ? sample : least;
        most = sample > most ? sample : most;
        clipped += sample > 1;
    }
    cloud->is_flat = most - least < FLAT_RANGE;
    cloud->clipped = (float)(clipped * step) / (float)count;
}

static marbler_status work_cloud_map(CloudMap *cloud, Image *work, const CloudMapRecipe *recipe,
                                     const Context *context, marbler_error *error) {
    TRY(recipe->image ? level_image(work, recipe->image, &recipe->map, context->isa, error)
                      : bake_map(work, &recipe->map, &context->is_cancelled, context->isa, error));
    const Image *image = work->width > 0 || !recipe->image ? work : recipe->image;
    if (recipe->map.channels == 1) measure(cloud, image);

    const int width = recipe->blurred_width ? recipe->blurred_width : recipe->shrunk_width;
    if (width > 0) TRY(shrink(work, image, width, error));
    /* A blur is made by shrinking. Doubling the size twice then smooths away the bilinear
     * facets. */
    for (int i = 0; recipe->blurred_width > 0 && i < 2; i++)
        TRY(image_resize(work, 2 * work->width, 2 * work->height, 0, error));
    return map_from_image(&cloud->map, width > 0 ? work : image, recipe->map.channels,
                          recipe->image ? POLES_CLAMP : POLES_CROSS, error);
}

static marbler_status make_cloud_map(void *cloud, const void *recipe, const Context *context,
                                     marbler_error *error) {
    Image work = {0};
    const marbler_status status = work_cloud_map(cloud, &work, recipe, context, error);
    image_free(&work);
    return status;
}

static const CloudMap *acquire_cloud_map(Lease *lease, MapRecipe map, const Image *image,
                                         double footprint, double blur, int most_width,
                                         const char *key) {
    static const AssetKind KIND = {sizeof(CloudMap), sizeof(CloudMapRecipe), make_cloud_map,
                                   .free = free_map_asset};
    if (!image && map.size.width > most_width) map.size = (Size){most_width, most_width / 2};
    const int own = image ? image->width : map.size.width, shown = texels_round(footprint);
    CloudMapRecipe recipe = {.image = image, .map = map};
    if (blur * min_int(own, FINEST_BLUR) > 2 * PI) {
        recipe.blurred_width = max_int((int)(2 * PI / blur), 8);
    } else if (own > max_int(UNFILTERED_WIDTH, 2 * shown)) {
        recipe.shrunk_width = shown;
    }
    return lease_acquire(lease, &KIND, &recipe, key);
}

static void warn_of_heights(Warnings *warnings, const CloudMap *heights, bool is_image) {
    if (heights->clipped > CLIPPED_SHARE) {
        warnings_add(warnings,
                     "maps.height: %.0f%% of it is above 1, and is clipped; set "
                     "maps.height.normalize to true",
                     100.0 * heights->clipped);
    } else if (heights->is_flat) {
        warnings_add(
            warnings, "maps.height comes out flat; %s",
            is_image ? "if its shape is in alpha or in another colour, set maps.height.channel, "
                       "and if it is faint or far from 0 to 1, set maps.height.normalize to true"
                     : "raise maps.height.contrast, or bring its bias and levels nearer to their "
                       "defaults");
    }
}

const Map *acquire_height_map(Lease *lease, const MarbleParams *marble, const Image *image,
                              double footprint, double blur, int most_width) {
    const CloudMap *heights = acquire_cloud_map(lease, height_recipe(marble), image, footprint,
                                                blur, most_width, "maps.height");
    if (lease->warnings && heights->map.words) warn_of_heights(lease->warnings, heights, image);
    return &heights->map;
}

const Map *acquire_displacement_map(Lease *lease, const MarbleParams *marble, const Image *image,
                                    double footprint, int most_width) {
    return &acquire_cloud_map(lease, displacement_recipe(marble), image, footprint, 0, most_width,
                              "maps.displacement")
                ->map;
}

static marbler_status make_scratch_map(void *map, const void *bytes, const Context *context,
                                       marbler_error *error) {
    const ScratchMapRecipe *recipe = bytes;
    if (recipe->image && recipe->scratches.width == 0)
        return map_from_image(map, recipe->image, VECTOR_WORDS, POLES_CLAMP, error);

    Image work = {0};
    marbler_status status =
        recipe->image ? shrink(&work, recipe->image, recipe->scratches.width, error)
                      : draw_scratches(&work, &recipe->scratches, &context->is_cancelled, error);
    if (status == MARBLER_OK) status = map_from_image(map, &work, VECTOR_WORDS, POLES_CLAMP, error);
    image_free(&work);
    return status;
}

const Map *acquire_scratch_map(Lease *lease, const MarbleParams *marble, const Image *image,
                               double footprint) {
    static const AssetKind KIND = {sizeof(Map), sizeof(ScratchMapRecipe), make_scratch_map,
                                   .free = free_map_asset};
    const int shown = texels_round(footprint);
    ScratchMapRecipe recipe = {.image = image};
    if (!image) {
        recipe.scratches =
            (ScratchRecipe){.seed = hash_text(marble->seed.chars) ^ hash_text("scratches"),
                            .length = marble->scratches_length,
                            .count = marble->scratches_count,
                            .width = min_int(shown, MOST_SCRATCH_WIDTH)};
    } else if (image->width > 2 * shown) {
        recipe.scratches.width = shown;
    }
    return lease_acquire(lease, &KIND, &recipe, "surface.scratches");
}
