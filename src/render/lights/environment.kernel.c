/* Trilinear lookups of the environment, at the blur that suits each ray. */
#include "render/lights/environment.h"

#include "light/radiance_map_simd.h"
#include "render/core/span_simd.h"

typedef struct {
    Cell sharper, softer;
    vfloat softness;
    vvec3 weight;
    int start; /* in the span */
} Lookup;

/* A mip's own filter is about two of its texels wide, so it suits a footprint of a little more
 * than one. */
SIMD void find_lookup(Lookup *lookup, const Map *map, LatLong at, vfloat footprint) {
    lookup->softness = vsplat(0);
    if (map->mips == 1) {
        map_find(&lookup->sharper, map, RADIANCE_WORDS, at);
        return;
    }
    const vfloat texels = footprint * ((float)map->width / (float)(2 * PI * 1.3));
    const vfloat mip = mip_for(map, texels);
    const vint sharper = vtruncate(mip);
    lookup->softness = mip - vto_float(sharper);
    map_find_in_mip(&lookup->sharper, map, RADIANCE_WORDS, at, mip_of(map, sharper));
    if (vany(vless(vsplat(0), lookup->softness)))
        map_find_in_mip(&lookup->softer, map, RADIANCE_WORDS, at, mip_of(map, sharper + 1));
}

/* Most rays that have bounced inside the glass are too faint to need looking up. */
void KERNEL(add_environment)(Span3 *restrict light, const Rays *rays) {
    const Map copy = *rays->environment, *map = &copy;
    Lookup lookups[SPAN / LANES];
    vvec3 directions[SPAN / LANES];
    int count = 0;
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 weight = v3_load(&rays->throughput, i);
        const vmask shows = vless(vsplat(map->least_weight), v3_peak(weight));
        if (!vany(shows)) continue;
        lookups[count].weight = v3_scale(weight, vselect(shows, vsplat(1), vsplat(0)));
        lookups[count].start = i;
        directions[count++] = v3_load(&rays->direction, i);
    }
    LatLong places[SPAN / LANES];
    latlongs_of(places, directions, count, AIM_FINELY);
    for (int i = 0; i < count; i++) {
        find_lookup(&lookups[i], map, places[i], vload(rays->footprint + lookups[i].start));
        map_prefetch(map, &lookups[i].sharper, 2);
    }
    for (const Lookup *lookup = lookups; lookup < lookups + count; lookup++) {
        vvec3 seen = map_read_radiance(map, &lookup->sharper);
        if (vany(vless(vsplat(0), lookup->softness)))
            seen = v3_mix(seen, map_read_radiance(map, &lookup->softer), lookup->softness);
        v3_accumulate(light, lookup->start, v3_multiply(seen, lookup->weight));
    }
}
