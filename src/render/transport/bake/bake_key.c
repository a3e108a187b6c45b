/* The bake's key in the cache: the bytes of all that it depends on. */
#include "render/transport/bake/bake.h"

typedef struct {
    char *bytes; /* NULL to count them only */
    size_t size;
} KeyWriter;

static void append(KeyWriter *key, const void *value, size_t size) {
    if (key->bytes) memcpy(key->bytes + key->size, value, size);
    key->size += size;
}

/* Only for values that have no padding. */
#define APPEND(key, value)                                                                         \
    append(key, &(value), sizeof(value)) // NOLINT(bugprone-sizeof-expression)

/* What is in a marble is made of assets, which their addresses stand for. The way in which a plain
 * ball has turned makes no difference. */
static void append_marble(KeyWriter *key, const Marble *marble) {
    const Interior *interior = &marble->interior;
    const Surface *surface = &marble->surface;
    APPEND(key, marble->ball);
    APPEND(key, marble->light_resolution);
    APPEND(key, marble->paint);
    APPEND(key, surface->optics);
    APPEND(key, surface->alpha);
    APPEND(key, surface->dispersion);
    APPEND(key, surface->bumps.ripples);
    APPEND(key, surface->bumps.wear);
    APPEND(key, surface->thin_film);
    APPEND(key, surface->decals);
    APPEND(key, surface->classic.metalness);
    APPEND(key, surface->classic.emission);
    APPEND(key, surface->classic.f0);
    APPEND(key, interior->cloud);
    APPEND(key, interior->scatterer.bounce);
    if (interior->scatterer.medium.kind) APPEND(key, marble->detail.surface);
    APPEND(key, interior->march_steps);
    APPEND(key, interior->shape_count);
    for (int i = 0; i < interior->shape_count; i++) APPEND(key, interior->shapes[i].data);
    APPEND(key, interior->medium_count);
    for (int i = 0; i < interior->medium_count; i++) APPEND(key, interior->media[i].data);
    const bool is_plain = interior->shape_count + interior->medium_count == 0 && !interior->cloud &&
                          !is_uneven(&surface->bumps) && surface->thin_film.variation == 0;
    APPEND(key, *(is_plain ? &NO_ROTATION : &marble->to_marble));
}

static void append_world(KeyWriter *key, const Bake *bake) {
    const World *world = bake->world;
    const Floor *floor = &world->floor;
    const bool is_accelerated = bake->accelerators, glows = floor->glow_gain > 0;
    APPEND(key, is_accelerated);
    APPEND(key, bake->far_lights);
    APPEND(key, world->environment.brightness);
    APPEND(key, bake->lighting.rest.words);
    APPEND(key, bake->lighting.rest.unit);
    APPEND(key, bake->lighting.count);
    for (const Lamp *lamp = bake->lighting.lamps;
         lamp < bake->lighting.lamps + bake->lighting.count; lamp++) {
        APPEND(key, lamp->direction);
        APPEND(key, lamp->radius);
        APPEND(key, lamp->color);
    }
    APPEND(key, floor->is_on);
    APPEND(key, floor->radius);
    APPEND(key, world->most_floor_texels);
    APPEND(key, floor->material.albedo);
    APPEND(key, floor->material.picture.tiling);
    APPEND(key, floor->material.picture.density);
    APPEND(key, floor->material.wall_color);
    APPEND(key, floor->material.is_catcher);
    APPEND(key, floor->walls.height);
    APPEND(key, floor->shadow_gain);
    APPEND(key, floor->caustic_gain);
    APPEND(key, glows);
    APPEND(key, bake->glow->maps.levels.words);
    APPEND(key, world->to_scene);
    for (int i = 0; i < world->count; i++) append_marble(key, &world->marbles[i]);
}

char *bake_key_create(size_t *size, const Bake *bake) {
    KeyWriter key = {0};
    append_world(&key, bake);
    key = (KeyWriter){malloc(key.size), 0};
    append_world(&key, bake);
    *size = key.size;
    return key.bytes;
}
