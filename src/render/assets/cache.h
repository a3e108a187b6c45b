/* The cache of *assets*, which are all that is slow to make. This is memoisation: an asset is a
 * function of its *recipe*, a plain struct, and of nothing else. The cache knows a recipe by its
 * bytes, so a keyframe, a slider or a sweep redoes only what it touches.
 *
 * A recipe names another asset by its address. That is safe because an asset lives only while
 * some lease holds it, and that lease holds all that it was made from. */
#pragma once

#include "base/tasks.h"
#include "base/warnings.h"
#include "render/core/context.h"

#include <pthread.h>

/* Recipes are declared between these, which make padding an error: its bytes are undefined, so
 * equal recipes could compare as different. No member is aligned to more than a pointer's size, so
 * that a recipe with no padding here has none in WebAssembly, whose pointers take four bytes. */
#define BEGIN_RECIPES                                                                              \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpadded\"")                    \
        PACK_TO(__SIZEOF_POINTER__)
#define END_RECIPES _Pragma("pack(pop)") _Pragma("GCC diagnostic pop")
#define PACK_TO(bytes) PRAGMA(pack(push, bytes))

typedef struct {
    size_t size, recipe_size; /* in bytes, of the asset and of its recipe */
    /* The asset starts as zeros, and is freed even after a failure. */
    marbler_status (*make)(void *asset, const void *recipe, const Context *context,
                           marbler_error *error);
    void (*free)(void *asset); /* may be NULL */

    /* Large, and often new in each frame. Before one is made, those that only retired leases hold
     * are freed, and are made again at the same address if they are wanted after all. So no other
     * asset may keep a pointer to memory that this one owns. */
    bool is_bulky;

    /* For a bulky asset: an old one is not freed, but handed to `make` in place of zeros. Memory
     * that is new to the process can take longer to clear than the asset takes to make. */
    bool is_recycled;
} AssetKind;

/* The kind of an asset that is its own recipe. Caching a small struct like this gives equal structs
 * one address, by which other recipes can name them. */
#define VALUE_ASSET(type)                                                                          \
    { .recipe_size = sizeof(type) }

/* The `free` of any asset that starts with a Map, an Image, Voxels, a Bvh or a block of memory. */
void free_map_asset(void *map);
void free_image_asset(void *image);
void free_voxels_asset(void *voxels);
void free_bvh_asset(void *bvh);
void free_pointer_asset(void *pointer);

typedef struct CacheEntry CacheEntry;

enum { CACHE_BUCKETS = 1024 };

/* Any number of threads may share a cache. It is empty once every lease has ended. */
typedef struct {
    Context context;
    pthread_mutex_t lock;
    CacheEntry *buckets[CACHE_BUCKETS];
} Cache;

/* A hold on some assets, which keeps them alive until leases_end(). It starts as {cache}. Like a
 * stream, it keeps its first failure, so its user acquires all that is needed and then calls
 * lease_check() once. */
typedef struct {
    Cache *cache;
    Warnings *warnings; /* NULL if nobody listens */
    CacheEntry **held;
    int count, room;
    bool is_retired;
    marbler_status status;
    marbler_error error;
} Lease;

/* Finds or makes an asset. A failure's message starts with the scene key that is `blamed`. After
 * a failure, this and every later asset of the lease is all zeros. */
const void *lease_acquire(Lease *lease, const AssetKind *kind, const void *recipe,
                          const char *blamed);

/* The bytes by which the cache knows an asset. They are NULL if memory for them ran out. */
typedef struct {
    const void *bytes;
    size_t size;
} CacheKey;

/* For a recipe that is not a plain struct. The key must hold all that the asset depends on. */
const void *lease_acquire_by_key(Lease *lease, const AssetKind *kind, CacheKey key,
                                 const void *recipe, const char *blamed);

marbler_status lease_check(const Lease *lease, marbler_error *error);

/* Promises that the leases' assets will not be read through them again. They are still held, since
 * the next frame will probably want most of them. */
void leases_retire(Lease *leases, int count);

/* Ends leases on one cache in a single step, since an asset of one may name an asset of another by
 * its address. Between two steps, another thread could put a new asset at that address, and then
 * be given what was made from the old one. */
void leases_end(Lease *leases, int count);
