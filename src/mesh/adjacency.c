/* Joins a soup of triangles into a surface. Corners that have the very same point make one
 * *vertex*, and are linked into a ring. A corner's number is 3 times its triangle's, plus 0, 1 or
 * 2. */
#include "mesh/adjacency.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/tasks.h"

#include <stdlib.h>

/* Faces that meet at more than 40 degrees have a crease between them, which is not smoothed. */
#define CREASE_COSINE 0.766

/* Shading normals or colours that differ by more than this along an edge make a visible line. */
#define VISIBLE_STEP 0.1

/* The most corners of a ring that are looked at, so that the tip of a fine cone does not take long.
 */
enum { MOST_IN_RING = 48 };

static Float3 point_of(const Mesh *mesh, int corner) {
    return mesh->triangles[corner / 3].points[corner % 3];
}

static bool are_equal(Float3 a, Float3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* Adding 0 makes -0 hash as 0 does. */
static uint64_t hash_point(Float3 point) {
    uint32_t bits[3];
    memcpy(bits, (float[]){point.x + 0.0F, point.y + 0.0F, point.z + 0.0F}, sizeof bits);
    return hash_mix(hash_mix((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
}

/* Sets each corner's `next` in its ring. `slots` is an open hash table, of the number of each
 * vertex's latest corner plus 1. */
static void link_rings(int *next, int *slots, size_t slot_count, const Mesh *mesh) {
    for (int corner = 0; corner < 3 * mesh->count; corner++) {
        const Float3 point = point_of(mesh, corner);
        size_t slot = (size_t)(hash_point(point) % slot_count);
        while (slots[slot] && !are_equal(point_of(mesh, slots[slot] - 1), point))
            slot = (slot + 1) % slot_count;
        const int latest = slots[slot] ? slots[slot] - 1 : corner;
        next[corner] = slots[slot] ? next[latest] : corner;
        next[latest] = corner;
        slots[slot] = corner + 1;
    }
}

/* The mean of the faces round a corner, by their areas, as far as no crease parts them from it. */
static Vec3 smooth_normal(const Mesh *mesh, const int *next, int corner) {
    const Triangle *own = &mesh->triangles[corner / 3];
    Vec3 sum = vec3_along(doubled_area(own), vec3_of(own->normal), 1e-30);
    for (int other = next[corner], seen = 1; other != corner; other = next[other]) {
        const Triangle *face = &mesh->triangles[other / 3];
        if (++seen > MOST_IN_RING) return vec3_of(own->normal);
        if (vec3_dot(vec3_of(face->normal), vec3_of(own->normal)) > CREASE_COSINE)
            sum = vec3_add(sum, doubled_area(face));
    }
    return sum;
}

static void set_normal(Mesh *mesh, const int *next, int corner) {
    Triangle *own = &mesh->triangles[corner / 3];
    Float3 *normal = &own->corners[corner % 3].normal;
    const double length = vec3_length(vec3_of(*normal));
    const Vec3 unit = vec3_normalize(
        length > 0 && isfinite(length) ? vec3_of(*normal) : smooth_normal(mesh, next, corner));
    *normal = float3_of(vec3_scale(unit, vec3_dot(unit, vec3_of(own->normal)) < 0 ? -1 : 1));
}

/* Whether two triangles look alike at a vertex that they share. */
static bool look_alike(const Mesh *mesh, int corner, int other, double winding) {
    const Triangle *a = &mesh->triangles[corner / 3], *b = &mesh->triangles[other / 3];
    const Corner *own = &a->corners[corner % 3], *theirs = &b->corners[other % 3];
    double step = vec3_length(vec3_along(vec3_of(own->normal), vec3_of(theirs->normal), -winding));
    for (int c = 0; c < 3; c++)
        step = greater(step, fabsf(own->color.rgb[c] - theirs->color.rgb[c]));
    return a->texture == b->texture && step < VISIBLE_STEP;
}

/* What Triangle.neighbours holds for the edge that starts at a corner. A neighbour that is wound
 * the other way has its normal turned round. */
static Float3 neighbour_from(const Mesh *mesh, const int *next, int corner) {
    const Float3 end = mesh->triangles[corner / 3].points[(corner + 1) % 3];
    for (int other = next[corner], seen = 1; other != corner && seen < MOST_IN_RING;
         other = next[other], seen++) {
        const Triangle *face = &mesh->triangles[other / 3];
        const double winding = are_equal(face->points[(other + 2) % 3], end)   ? 1
                               : are_equal(face->points[(other + 1) % 3], end) ? -1
                                                                               : 0;
        if (winding != 0 && look_alike(mesh, corner, other, winding))
            return float3_of(vec3_scale(vec3_of(face->normal), winding));
    }
    return (Float3){0};
}

marbler_status join_triangles(Mesh *mesh, marbler_error *error) {
    const int corners = 3 * mesh->count;
    const size_t slot_count = 2 * (size_t)corners;
    int *next = allocate_zeros((size_t)corners + slot_count, sizeof *next);
    if (!next) return NO_MEMORY(error);
    link_rings(next, next + corners, slot_count, mesh);
    PARALLEL
    for (int corner = 0; corner < corners; corner++) set_normal(mesh, next, corner);
    PARALLEL
    for (int corner = 0; corner < corners; corner++)
        mesh->triangles[corner / 3].neighbours[(corner + 2) % 3] =
            neighbour_from(mesh, next, corner);
    free(next);
    return MARBLER_OK;
}
