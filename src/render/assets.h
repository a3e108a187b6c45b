/* What takes long to make, and seldom changes. Each asset is known by a hash of what it was made
 * from, so a keyframe, a slider or a sweep redoes only what it touches. */
#pragma once

#include "light/lighting.h"
#include "render/march/spokes.h"
#include "render/shade/floor.h"
#include "scene/options.h"

/* The smallest angles that the picture can show, in radians. */
typedef struct {
    double surface;    /* as seen from the ball's centre */
    double reflection; /* between mirror rays */
    double scenery;    /* between the camera's rays */
} Detail;

typedef struct {
    const marbler_scene *now;
    Detail detail;
    Grid grid;
    Isa isa;
} AssetRequest;

enum { ASSET_COUNT = 8 };

/* It starts as {0}. An asset that a scene does not need is empty. */
typedef struct {
    Map height, displacement, scratches, glow;
    Surroundings surroundings;
    Gloss gloss;
    Caustic caustic;
    SpokePlan plan;
    uint64_t hashes[ASSET_COUNT];
    bool is_owned[ASSET_COUNT];
} Assets;

/* Borrows what it can from `shared`, which may be NULL. After a failure, some assets are empty. */
marbler_status assets_update(Assets *assets, const Assets *shared, const AssetRequest *request,
                             marbler_error *error);
void assets_free(Assets *assets);

/* A view of all of them. */
Assets assets_borrowed(const Assets *shared);

/* Stands for the height and displacement maps. */
uint64_t assets_cloud_hash(const AssetRequest *request);

/* The scene's cloud, with its maps. */
Cloud cloud_from(const Assets *assets, const marbler_scene *now);
