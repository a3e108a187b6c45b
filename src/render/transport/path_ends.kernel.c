/* Packs the exits at the ends of paths' segments into full vectors. See paths.h. */
#include "render/transport/paths.h"

#include "render/core/span_simd.h"

/* Appends the lanes in the mask, of the vector that starts at index `i`. */
SIMD void append(PathEnds *restrict queue, const PathEnds *ends, int i, vmask mask) {
    if (!vany(mask)) return;
    Rays *to = &queue->exits.rays;
    const Rays *from = &ends->exits.rays;
    const vint order = vset_lanes(mask);
    const int place = to->count;
    v3_move(&to->origin, place, &from->origin, i, order);
    v3_move(&to->direction, place, &from->direction, i, order);
    v3_move(&to->throughput, place, &from->throughput, i, order);
    vmove(to->footprint + place, from->footprint + i, order);
    vmove(queue->exits.bounces + place, ends->exits.bounces + i, order);
    vmove(queue->sum + place, ends->sum + i, order);
    vmove(queue->area + place, ends->area + i, order);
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
    v3_move(&rays->origin, i, &rays->origin, i, order);
    v3_move(&rays->direction, i, &rays->direction, i, order);
    vmove(rays->footprint + i, rays->footprint + i, order);
    vmove(exits->bounces + i, exits->bounces + i, order);
    v3_store(&rays->throughput, i,
             v3_select(is_real, v3_load(&rays->throughput, i), v3_grey(vsplat(0))));
}
