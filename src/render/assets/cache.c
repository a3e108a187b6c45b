/* The asset cache: a chained hash table from recipes to assets, with reference counts. One lock
 * guards the table, and each entry has another that is held while its asset is made. */
#include "render/assets/cache.h"

#include "base/checksum.h"
#include "image/map.h"
#include "image/voxels.h"
#include "render/core/bvh.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

/* The size of the block of zeros that stands in for any asset after a failure. */
enum { LARGEST_ASSET = 1 << 15 };

struct CacheEntry {
    CacheEntry *next; /* in its bucket */
    CacheEntry **bucket;
    const AssetKind *kind;
    int holders;
    int readers;     /* those holders that have not retired */
    bool is_lasting; /* once it is wanted again after all have retired, it is never freed early */
    pthread_mutex_t making;
    bool is_made;
    size_t key_size;
    alignas(max_align_t) char bytes[]; /* the asset, and then its key */
};

void free_map_asset(void *map) { map_free(map); }
void free_image_asset(void *image) { image_free(image); }
void free_voxels_asset(void *voxels) { voxels_free(voxels); }
void free_bvh_asset(void *bvh) { bvh_free(bvh); }
void free_pointer_asset(void *pointer) { free(*(void **)pointer); }

static bool is_entry_for(const CacheEntry *entry, const AssetKind *kind, CacheKey key) {
    return entry->kind == kind && entry->key_size == key.size &&
           memcmp(entry->bytes + kind->size, key.bytes, key.size) == 0;
}

static CacheEntry *add_entry(CacheEntry **bucket, const AssetKind *kind, CacheKey key) {
    CacheEntry *entry = calloc(1, sizeof *entry + kind->size + key.size);
    if (!entry) return NULL;
    *entry = (CacheEntry){.next = *bucket,
                          .bucket = bucket,
                          .kind = kind,
                          .making = PTHREAD_MUTEX_INITIALIZER,
                          .key_size = key.size};
    memcpy(entry->bytes + kind->size, key.bytes, key.size);
    return *bucket = entry;
}

static void empty_entry(CacheEntry *entry) {
    if (entry->kind->free) entry->kind->free(entry->bytes);
    memset(entry->bytes, 0, entry->kind->size);
    entry->is_made = false;
}

/* Makes room for a new bulky entry, which inherits the first old asset if its kind is recycled. */
static void empty_unread(Cache *cache, CacheEntry *newcomer) {
    const AssetKind *kind = newcomer->kind;
    bool inherits = kind->is_recycled;
    for (int i = 0; i < CACHE_BUCKETS; i++) {
        for (CacheEntry *entry = cache->buckets[i]; entry; entry = entry->next) {
            if (entry->kind != kind || entry->readers > 0 || entry->is_lasting) continue;
            if (inherits && entry->is_made) {
                memcpy(newcomer->bytes, entry->bytes, kind->size);
                memset(entry->bytes, 0, kind->size);
                inherits = false;
            }
            empty_entry(entry);
        }
    }
}

static CacheEntry *hold_entry(Cache *cache, const AssetKind *kind, CacheKey key) {
    CacheEntry **bucket = &cache->buckets[checksum_crc64(0, key.bytes, key.size) % CACHE_BUCKETS];
    pthread_mutex_lock(&cache->lock);
    CacheEntry *entry = *bucket;
    while (entry && !is_entry_for(entry, kind, key)) entry = entry->next;
    const bool is_new = !entry;
    if (is_new) {
        entry = add_entry(bucket, kind, key);
    } else {
        entry->is_lasting |= entry->readers == 0;
    }
    if (entry) entry->holders++, entry->readers++;
    if (entry && is_new && kind->is_bulky) empty_unread(cache, entry);
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

/* The first thread to ask makes the asset, and any others wait for it. */
static marbler_status fill_entry(CacheEntry *entry, const void *recipe, const Context *context,
                                 marbler_error *error) {
    marbler_status status = MARBLER_OK;
    pthread_mutex_lock(&entry->making);
    if (!entry->is_made) {
        status = context_check(context, error);
        if (status == MARBLER_OK && entry->kind->make)
            status = entry->kind->make(entry->bytes, recipe, context, error);
        if (status == MARBLER_OK) status = context_check(context, error);
        if (status != MARBLER_OK) empty_entry(entry);
        entry->is_made = status == MARBLER_OK;
    }
    pthread_mutex_unlock(&entry->making);
    return status;
}

static bool make_room(Lease *lease) {
    if (lease->count < lease->room) return true;
    const int room = 2 * lease->room + 32;
    CacheEntry **held = realloc((void *)lease->held, (size_t)room * sizeof(CacheEntry *));
    if (held) lease->held = held, lease->room = room;
    return held;
}

const void *lease_acquire_by_key(Lease *lease, const AssetKind *kind, CacheKey key,
                                 const void *recipe, const char *blamed) {
    static const max_align_t nothing[LARGEST_ASSET / sizeof(max_align_t)] = {0};
    assert(kind->size <= sizeof nothing);
    if (lease->status != MARBLER_OK) return nothing;

    CacheEntry *entry = key.bytes && make_room(lease) ? hold_entry(lease->cache, kind, key) : NULL;
    if (entry) lease->held[lease->count++] = entry;
    lease->status = entry ? fill_entry(entry, recipe, &lease->cache->context, &lease->error)
                          : NO_MEMORY(&lease->error);
    if (entry && lease->status == MARBLER_OK) return entry->bytes;
    if (lease->status != MARBLER_CANCELLED) error_prefix(&lease->error, "%s: ", blamed);
    return nothing;
}

const void *lease_acquire(Lease *lease, const AssetKind *kind, const void *recipe,
                          const char *blamed) {
    return lease_acquire_by_key(lease, kind, (CacheKey){recipe, kind->recipe_size}, recipe, blamed);
}

marbler_status lease_check(const Lease *lease, marbler_error *error) {
    if (lease->status == MARBLER_OK) return MARBLER_OK;
    return FAIL(lease->status, error, "%s", lease->error.message);
}

void leases_retire(Lease *leases, int count) {
    for (Lease *lease = leases; lease < leases + count; lease++) {
        if (!lease->held || lease->is_retired) continue;
        pthread_mutex_lock(&lease->cache->lock);
        for (int i = 0; i < lease->count; i++) lease->held[i]->readers--;
        pthread_mutex_unlock(&lease->cache->lock);
        lease->is_retired = true;
    }
}

static void release_entry(CacheEntry *entry) {
    if (--entry->holders > 0) return;
    CacheEntry **link = entry->bucket;
    while (*link != entry) link = &(*link)->next;
    *link = entry->next;
    empty_entry(entry);
    free(entry);
}

void leases_end(Lease *leases, int count) {
    leases_retire(leases, count);
    Cache *locked = NULL;
    for (Lease *lease = leases; lease < leases + count; lease++) {
        if (!lease->held) continue;
        if (!locked) {
            locked = lease->cache;
            pthread_mutex_lock(&locked->lock);
        }
        while (lease->count > 0) release_entry(lease->held[--lease->count]);
        free((void *)lease->held);
        lease->held = NULL, lease->room = 0, lease->is_retired = false;
    }
    if (locked) pthread_mutex_unlock(&locked->lock);
}
