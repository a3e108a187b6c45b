/* Shades the rays that hit the floor. Each step is a long chain of arithmetic, so it runs over the
 * whole span before the next. */
#include "render/transport/floor_light_simd.h"
#include "render/transport/floor_mirror_simd.h"
#include "render/transport/trace.h"
#include "render/transport/walls_simd.h"

/* Adds the glow and the absorption map. */
static void add_glow(FloorSample *samples, int count, const Floor *floor, const FloorLight *light) {
    const Map *map = &light->maps.glow;
    Cell sharper[SPAN / LANES], softer[SPAN / LANES];
    vvec3 grounds[SPAN / LANES];
    unsigned blended = 0;
    for (int i = 0; i < count; i++) {
        FloorSample *sample = &samples[i];
        sample->map_point = v3_rotate(&light->to_glow, sample->hit->point);
        sample->mip = mip_for(map, sample->hit->width * ((float)map->width / 2 / floor->radius));
    }
    for (int i = 0; i < count; i++) {
        find_glow(&sharper[i], map, floor, samples[i].map_point,
                  mip_of(map, vtruncate(samples[i].mip)));
        map_prefetch(map, &sharper[i], 4);
        blended |= (unsigned)vany(vpositive(vfract(samples[i].mip))) << i;
    }
    FOR_EACH_BIT(i, blended)
        find_glow(&softer[i], map, floor, samples[i].map_point,
                  mip_of(map, vtruncate(samples[i].mip) + 1));
    for (int i = 0; i < count; i++) grounds[i] = map_read_vector(map, &sharper[i]);
    FOR_EACH_BIT(i, blended)
        grounds[i] = v3_mix(grounds[i], map_read_vector(map, &softer[i]), vfract(samples[i].mip));
    for (int i = 0; i < count; i++) {
        FloorSample *sample = &samples[i];
        const vvec3 ground = v3_scale(grounds[i], vsplat(map->unit));
        sample->radiance =
            v3_multiply(v3_along(sample->irradiance, sample->glow, ground.x),
                        v3_mix(v3_grey(vsplat(1)), v3_color(floor->material.wall_color), ground.y));
    }
}

void KERNEL(trace_floor)(Span3 *restrict light, Rays *restrict rays, const Floor *floor,
                         const FloorLight *floor_light, const FloorMirror *mirror,
                         const FloorQuality *quality) {
    FloorHit hits[SPAN / LANES];
    FloorSample samples[SPAN / LANES];
    const int count = intersect_floor(hits, floor, rays, quality);
    if (count == 0) return;
    for (int i = 0; i < count; i++) samples[i].hit = &hits[i];
    light_floor_samples(samples, count, floor, floor_light, rays->spread);

    const vvec3 unshadowed =
        v3_add(v3_color(floor_light->key.direct), v3_color(floor_light->key.ambient));
    for (FloorSample *each = samples; each < samples + count; each++) {
        each->transmittance =
            floor->material.is_catcher ? catch_light(&each->irradiance, unshadowed) : vsplat(0);
        each->radiance = each->irradiance;
        each->bare = vsplat(1);
    }
    if (floor_light->maps.glow.words) add_glow(samples, count, floor, floor_light);
    if (floor_light->maps.clearance.words) raise_walls(samples, count, floor, floor_light, rays);
    for (FloorSample *each = samples; each < samples + count; each++)
        each->radiance = v3_multiply(each->radiance, albedo_at(floor, each->hit, rays, quality));
    if (mirror) add_reflections(samples, count, floor, mirror, rays);

    for (const FloorSample *each = samples; each < samples + count; each++) {
        const FloorHit *hit = each->hit;
        const vvec3 throughput = v3_load(&rays->throughput, hit->start);
        v3_accumulate(light, hit->start,
                      v3_multiply(throughput, v3_scale(each->radiance, hit->opacity)));
        v3_store(&rays->throughput, hit->start,
                 v3_scale(throughput, vmix(vsplat(1), each->transmittance, hit->opacity)));
    }
}
