/* Shades the rays that hit the floor. Each step is a long chain of arithmetic, so it runs over the
 * whole span before the next. */
#include "render/transport/floor.h"
#include "render/materials/floor_simd.h"
#include "render/transport/floor_glow_simd.h"
#include "render/transport/floor_light_simd.h"
#include "render/transport/walls_simd.h"

/* How much of its light each ray takes from the sum, and not from the levels. */
SIMD vfloat share_summed(const FloorHit *hit, const Rays *rays, const FloorLevels *levels,
                         const FloorQuality *quality) {
    const vfloat throughput = v3_peak(v3_load(&rays->throughput, hit->start)) * hit->opacity;
    return vsaturate(throughput * (1 / quality->sums_above) - 1) *
           vsaturate(hit->width * (1 / (quality->sums_wider_than * levels->texel)) - 1);
}

SIMD void find_irradiance(vvec3 *irradiance, const FloorHit *hits, int count, const Rays *rays,
                          const TraceContext *trace) {
    const FloorLight *light = &trace->light->floor;
    const FloorQuality *quality = &trace->quality->floor;
    ShadowQuery points[SPAN / LANES];
    for (int v = 0; v < count; v++)
        points[v] = (ShadowQuery){hits[v].point, hits[v].width, vpositive(hits[v].opacity)};
    if (!light->levels.map.words) {
        sum_floor_light(irradiance, points, count, trace->world, light);
        return;
    }
    read_floor_levels(irradiance, points, count, light);

    /* The vectors that need the sum are packed at the front of `points`. */
    vfloat shares[SPAN / LANES];
    int vectors[SPAN / LANES], summed = 0;
    for (int v = 0; v < count; v++) {
        shares[summed] = share_summed(&hits[v], rays, &light->levels, quality);
        if (!vany(vpositive(shares[summed]))) continue;
        points[summed] = (ShadowQuery){hits[v].point, hits[v].width, vpositive(shares[summed])};
        vectors[summed++] = v;
    }
    if (summed == 0) return;
    vvec3 sums[SPAN / LANES];
    sum_floor_light(sums, points, summed, trace->world, light);
    for (int k = 0; k < summed; k++) {
        vvec3 *own = &irradiance[vectors[k]];
        *own = v3_select(points[k].is_wanted, v3_mix(*own, sums[k], shares[k]), *own);
    }
}

/* Starts the mirror ray of each sample that is strong enough to show one, and may find one. */
SIMD void aim_mirror_rays(FloorBounce *bounce, const FloorSample *samples, int count,
                          const Rays *rays, const TraceContext *trace) {
    const FloorMaterial *material = &trace->world->floor.material;
    const float weakest = trace->quality->floor.mirror_above;
    Rays *mirrored = &bounce->rays;
    for (const FloorSample *each = samples; each < samples + count; each++) {
        const FloorHit *hit = each->hit;
        const vvec3 ray = v3_load(&rays->direction, hit->start), up = {ray.x, vabs(ray.y), ray.z};
        const vfloat footprint = vload(rays->footprint + hit->start),
                     angle = footprint + rays->spread,
                     width = angle *
                             v3_length(v3_subtract(hit->point, v3_load(&rays->origin, hit->start)));
        /* This cone holds all of those that a wide lobe is traced as. */
        const BeamBounds lobe = {hit->point, up, vsplat(INFINITY), 0.5F * width,
                                 0.5F * angle + material->spread};
        const vmask heads_for_marbles = bounds_touch(&lobe, CONES, trace->world->bvh.nodes);
        if (!vany(heads_for_marbles)) continue;
        const vvec3 full =
            v3_scale(v3_load(&rays->throughput, hit->start),
                     floor_reflectance(material, vsaturate(-ray.y)) * hit->opacity * each->bare);
        const vfloat share =
            vwhere(heads_for_marbles, vsaturate(v3_peak(full) * (1 / weakest) - 1));
        if (!vany(vpositive(share))) continue;
        const int i = mirrored->count;
        bounce->starts[i / MIN_LANES] = hit->start;
        v3_store(&mirrored->origin, i, hit->point);
        v3_store(&mirrored->direction, i, up);
        v3_store(&mirrored->throughput, i,
                 v3_scale(full, vwhere(vless_int(vcount_from(hit->start), rays->count), share)));
        vstore(mirrored->footprint + i, footprint);
        vstore(bounce->mirror.widths + i, width);
        v3_store(&bounce->radiance, i, each->radiance);
        v3_store(&bounce->transmittance, i, each->transmittance);
        mirrored->count += LANES;
    }
}

void KERNEL(shade_floor)(Span3 *restrict light, Rays *restrict rays, FloorBounce *restrict bounce,
                         const TraceContext *trace) {
    const World *world = trace->world;
    const Floor *floor = &world->floor;
    const FloorGlow *glow = &trace->light->glow;
    FloorHit hits[SPAN / LANES];
    FloorSample samples[SPAN / LANES];
    vvec3 irradiance[SPAN / LANES];
    bounce->rays.count = 0;
    const int count = intersect_floor(hits, floor, rays, &trace->quality->floor);
    if (count == 0) return;
    find_irradiance(irradiance, hits, count, rays, trace);

    for (int v = 0; v < count; v++) {
        FloorSample *sample = &samples[v];
        sample->hit = &hits[v];
        sample->irradiance = irradiance[v];
        sample->transmittance =
            floor->material.is_catcher
                ? catch_light(&sample->irradiance, v3_color(trace->light->floor.unshadowed))
                : v3_grey(vsplat(0));
        sample->radiance = sample->irradiance;
        sample->bare = vsplat(1);
    }
    if (glow->maps.levels.words) add_glow(samples, count, world, glow);
    if (glow->maps.clearance.words) raise_walls(samples, count, world, glow, rays);
    for (FloorSample *each = samples; each < samples + count; each++)
        each->radiance =
            v3_multiply(each->radiance, albedo_at(floor, each->hit, rays, &trace->quality->floor));
    if (floor->material.reflection > 0) aim_mirror_rays(bounce, samples, count, rays, trace);

    for (const FloorSample *each = samples; each < samples + count; each++) {
        const FloorHit *hit = each->hit;
        const vvec3 throughput = v3_load(&rays->throughput, hit->start);
        v3_accumulate(light, hit->start,
                      v3_multiply(throughput, v3_scale(each->radiance, hit->opacity)));
        v3_store(
            &rays->throughput, hit->start,
            v3_multiply(throughput, v3_mix(v3_grey(vsplat(1)), each->transmittance, hit->opacity)));
    }
}

/* Where the floor mirrors a marble, it shows that much less of itself and of what is behind it. */
void KERNEL(add_mirror_images)(Span3 *restrict light, Rays *restrict rays,
                               const FloorBounce *bounce, const Span3 *mirrored) {
    for (int i = 0; i < bounce->rays.count; i += LANES) {
        const int start = bounce->starts[i / MIN_LANES];
        const vvec3 taken = v3_load(&bounce->mirror.shown, i);
        v3_accumulate(
            light, start,
            v3_subtract(v3_load(mirrored, i), v3_multiply(taken, v3_load(&bounce->radiance, i))));
        v3_store(&rays->throughput, start,
                 v3_subtract(v3_load(&rays->throughput, start),
                             v3_multiply(taken, v3_load(&bounce->transmittance, i))));
    }
}

void KERNEL(find_floor_shadows)(Span3 *restrict shadows, const Rays *rays,
                                const TraceContext *trace) {
    const vvec3 one = v3_grey(vsplat(1));
    FloorHit hits[SPAN / LANES];
    vvec3 irradiance[SPAN / LANES];
    for (int i = 0; i < rays->count; i += LANES) v3_store(shadows, i, one);
    if (!trace->world->floor.is_on) return;
    const int count = intersect_floor(hits, &trace->world->floor, rays, &trace->quality->floor);
    find_irradiance(irradiance, hits, count, rays, trace);
    for (int v = 0; v < count; v++)
        v3_store(shadows, hits[v].start,
                 v3_mix(one, light_ratio(irradiance[v], v3_color(trace->light->floor.unshadowed)),
                        hits[v].opacity));
}
