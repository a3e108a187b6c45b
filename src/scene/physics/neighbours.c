/* Keeps a list of the bodies that each body might touch (Verlet lists). A body's list is renewed
 * only when it strays from its *anchor*, by a search of a hashed grid of all the anchors. */
#include "scene/physics/simulation.h"

#include <stdint.h>
#include <stdlib.h>

/* An anchor's radius, in those of its body. */
#define REACH (1 + LEASH + CONTACT_MARGIN)

/* Cells are too small for up to this many of the largest bodies. Those share one more bucket, which
 * every search looks in. So a giant does not crowd all the others into a few cells. */
enum { MOST_GIANTS = 8 };

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A cell is twice as wide as an anchor, so a search spans two cells along each axis. */
bool grid_create(Simulation *simulation) {
    const int count = simulation->count;
    double *radii = calloc((size_t)count, sizeof *radii);
    simulation->bucket_count = 4 * count + 1;
    simulation->buckets = calloc((size_t)simulation->bucket_count + 1, sizeof(int));
    const bool has_memory = radii && simulation->buckets;
    if (has_memory) {
        for (int i = 0; i < count; i++) radii[i] = simulation->bodies[i].radius;
        qsort(radii, (size_t)count, sizeof *radii, by_size);
        simulation->cell = 4 * REACH * radii[max_int(count - 1 - MOST_GIANTS, 0)];
        for (int i = 0; i <= simulation->bucket_count; i++) simulation->buckets[i] = NOBODY;
    }
    free(radii);
    return has_memory;
}

/* `place` is in cells. The primes are those of Teschner et al., "Optimized Spatial Hashing". */
static int bucket_at(const Simulation *simulation, Vec3 place) {
    const uint32_t x = (uint32_t)(int64_t)floor(place.x), y = (uint32_t)(int64_t)floor(place.y),
                   z = (uint32_t)(int64_t)floor(place.z);
    return (int)((x * 73856093U ^ y * 19349663U ^ z * 83492791U) %
                 (uint32_t)simulation->bucket_count);
}

static void move_to_bucket(Simulation *simulation, int index, int bucket) {
    Body *body = &simulation->bodies[index];
    if (body->bucket == bucket) return;
    if (body->bucket != NOBODY) {
        int *link = &simulation->buckets[body->bucket];
        while (*link != index) link = &simulation->bodies[*link].next_in_bucket;
        *link = body->next_in_bucket;
    }
    body->bucket = bucket;
    body->next_in_bucket = simulation->buckets[bucket];
    simulation->buckets[bucket] = index;
}

static bool anchors_overlap(const Body *a, const Body *b) {
    return length_squared(vec3_subtract(a->anchor.centre, b->anchor.centre)) <
           square(a->anchor.radius + b->anchor.radius);
}

static Neighbour *find_neighbour(const Body *body, int other) {
    for (int i = 0; i < body->neighbour_count; i++) {
        if (body->neighbours[i].body == other) return &body->neighbours[i];
    }
    return NULL;
}

static void forget(Body *body, int other) {
    Neighbour *neighbour = find_neighbour(body, other);
    if (neighbour) *neighbour = body->neighbours[--body->neighbour_count];
}

static bool remember(Body *body, int other) {
    if (body->neighbour_count == body->neighbour_room) {
        const int room = 2 * body->neighbour_room + 4;
        Neighbour *more = realloc(body->neighbours, (size_t)room * sizeof *more);
        if (!more) return false;
        body->neighbours = more;
        body->neighbour_room = room;
    }
    body->neighbours[body->neighbour_count++] = (Neighbour){.body = other};
    return true;
}

static void search_bucket(Simulation *simulation, int index, int bucket) {
    Body *body = &simulation->bodies[index];
    for (int i = simulation->buckets[bucket]; i != NOBODY;
         i = simulation->bodies[i].next_in_bucket) {
        Body *other = &simulation->bodies[i];
        if (i == index || !anchors_overlap(body, other) || (body->is_guided && other->is_guided) ||
            find_neighbour(body, i))
            continue;
        simulation->lacks_memory |= !remember(body, i) || !remember(other, index);
    }
}

void drop_anchor(Simulation *simulation, int index, Vec3 centre) {
    Body *body = &simulation->bodies[index];
    body->anchor = (Ball){centre, REACH * body->radius};
    for (int i = body->neighbour_count; i-- > 0;) {
        const int other = body->neighbours[i].body;
        if (anchors_overlap(body, &simulation->bodies[other])) continue;
        forget(&simulation->bodies[other], index);
        forget(body, other);
    }

    const int giants = simulation->bucket_count;
    const bool is_giant = 4 * REACH * body->radius > simulation->cell;
    const Vec3 place = vec3_scale(centre, 1 / simulation->cell);
    move_to_bucket(simulation, index, is_giant ? giants : bucket_at(simulation, place));
    search_bucket(simulation, index, giants);
    for (int i = 0; i < (is_giant ? giants : 8); i++) {
        const Vec3 corner = {(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2 & 1) - 0.5};
        search_bucket(simulation, index,
                      is_giant ? i : bucket_at(simulation, vec3_add(place, corner)));
    }
}
