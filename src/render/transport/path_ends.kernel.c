/* What becomes of paths at the ends of their segments: their exits are packed into full vectors,
 * and their light is summed. See paths.h. */
#include "render/transport/paths.h"

#include "render/core/span_simd.h"

void KERNEL(add_exactly)(ExactSum *restrict sums, const Span3 *light, const PathEnds *ends) {
    typedef double Sum __attribute__((vector_size(sizeof(ExactSum)), aligned(8), may_alias));
    typedef float Term __attribute__((vector_size(4 * sizeof(float))));
    /* Adding this and taking it away rounds a term to a multiple of 2^-29. */
    const float rounder = 1.0F / 64;
    const int count = ends->exits.rays.count;
    for (int i = 0; i < count; i += LANES) {
        const vvec3 found = v3_load(light, i);
        const vmask has_light = vpositive(vabs(found.x) + vabs(found.y) + vabs(found.z));
        unsigned lanes = vbits(vboth(has_light, vless_int(vcount_from(i), count)));
        if (!lanes) continue;
        const vvec3 terms =
            v3_subtract(v3_along(v3_grey(vsplat(rounder)), found, vload(ends->area + i)),
                        v3_grey(vsplat(rounder)));
        float planes[3][LANES];
        Indices places;
        vstore(planes[0], terms.x), vstore(planes[1], terms.y), vstore(planes[2], terms.z);
        vstore_indices(&places, vtruncate(vload(ends->sum + i)));
        for (; lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            *(Sum *)sums[places.lanes[lane]] += __builtin_convertvector(
                (Term){planes[0][lane], planes[1][lane], planes[2][lane]}, Sum);
        }
    }
}

SIMD void move_plane(float *to, const float *from, vint order) {
    vstore(to, vpermute(vload(from), order));
}

SIMD void move_planes(Span3 *to, int place, const Span3 *from, int i, vint order) {
    move_plane(to->x + place, from->x + i, order);
    move_plane(to->y + place, from->y + i, order);
    move_plane(to->z + place, from->z + i, order);
}

/* Appends the lanes in the mask, of the vector that starts at index `i`. */
SIMD void append(PathEnds *restrict queue, const PathEnds *ends, int i, vmask mask) {
    if (!vany(mask)) return;
    Rays *to = &queue->exits.rays;
    const Rays *from = &ends->exits.rays;
    const vint order = vset_lanes(mask);
    const int place = to->count;
    move_planes(&to->origin, place, &from->origin, i, order);
    move_planes(&to->direction, place, &from->direction, i, order);
    move_planes(&to->throughput, place, &from->throughput, i, order);
    move_plane(to->footprint + place, from->footprint + i, order);
    move_plane(queue->exits.bounces + place, ends->exits.bounces + i, order);
    move_plane(queue->sum + place, ends->sum + i, order);
    move_plane(queue->area + place, ends->area + i, order);
    to->count = place + __builtin_popcount(vbits(mask));
}

void KERNEL(queue_exits)(PathEnds queues[2], int *taken, const PathEnds *ends) {
    const Rays *rays = &ends->exits.rays;
    const vfloat first_bounces = vsplat(queues->exits.see_backdrop ? 1 : 0);
    int i = *taken;
    for (; i < rays->count && !is_full(&queues[0]) && !is_full(&queues[1]); i += LANES) {
        const vmask leaves = vboth(vpositive(v3_peak(v3_load(&rays->throughput, i))),
                                   vless_int(vcount_from(i), rays->count)),
                    is_first = vless(vload(ends->exits.bounces + i), first_bounces);
        append(&queues[0], ends, i, vboth(leaves, is_first));
        append(&queues[1], ends, i, vboth(leaves, vnot(is_first)));
    }
    *taken = i;
}

void KERNEL(pad_exits)(Exits *exits) {
    Rays *rays = &exits->rays;
    const int i = rays->count / LANES * LANES;
    if (i == rays->count) return;
    const vmask is_real = vless_int(vcount_from(i), rays->count);
    const vint order = vset_lanes(is_real);
    move_planes(&rays->origin, i, &rays->origin, i, order);
    move_planes(&rays->direction, i, &rays->direction, i, order);
    move_plane(rays->footprint + i, rays->footprint + i, order);
    move_plane(exits->bounces + i, exits->bounces + i, order);
    v3_store(&rays->throughput, i,
             v3_select(is_real, v3_load(&rays->throughput, i), v3_grey(vsplat(0))));
}
