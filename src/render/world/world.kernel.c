/* Intersects rays with the world. Each ray is a cone, so a marble's outline is filtered by the
 * share of the cone that the marble covers. */
#include "render/world/world.h"

#include "light/radiance_map_simd.h"
#include "render/core/bvh_simd.h"
#include "render/world/floor_simd.h"

/* No cone is wider than this angle. A ray has some width already as it leaves a marble, so its tip
 * is taken to lie this many radii inside. */
#define WIDEST_CONE 0.6F
#define TIP_DEPTH 0.3

/* Among this many marbles, a ray looks twice as far as it does among very many. */
#define FEW_MARBLES 50.0

/* A marble that covers less of a cone than this is missed. */
#define LEAST_COVERAGE 0.004F

/* The nearest hit so far of a vector of rays. Its distance is the length of the rays' bounds. */
typedef struct {
    vfloat after;     /* the distance beyond which marbles count */
    vfloat per_sight; /* 1 over the distance at which marbles have faded out */
    vfloat marble, coverage, width, distance;
} NearestHit;

SIMD void intersect_leaf(NearestHit *nearest, BeamBounds *bounds, const BvhNode *leaf) {
    const vvec3 to_centre = v3_subtract(v3_float3(leaf->centre), bounds->origin);
    const vfloat along = v3_dot(to_centre, bounds->direction);
    const vvec3 aside = v3_along(to_centre, bounds->direction, -along);
    const vfloat aside_squared = v3_dot(aside, aside),
                 width = 2 * (bounds->radius + bounds->slope * vabs(along)) + 1e-9F;
    /* An edge through the cone covers part of it, and a small marble no more than its own area. */
    const vfloat coverage = vsaturate((leaf->radius - vsqrt(aside_squared)) / width + 0.5F) *
                            vmin(vsquare(2 * leaf->radius / width), vsplat(1)) *
                            vsaturate(3 - 3 * along * nearest->per_sight);
    const vfloat distance =
        along - vsqrt(vmax(leaf->radius * leaf->radius - aside_squared, vsplat(0)));
    const vmask is_nearer =
        vboth(vboth(vless(vsplat(LEAST_COVERAGE), coverage), vpositive(along)),
              vboth(vless(nearest->after, distance), vless(distance, nearest->distance)));
    nearest->distance = vselect(is_nearer, distance, nearest->distance);
    nearest->marble = vselect(is_nearer, vsplat((float)leaf->primitive), nearest->marble);
    nearest->coverage = vselect(is_nearer, coverage, nearest->coverage);
    nearest->width = vselect(is_nearer, width, nearest->width);
    bounds->length = vselect(is_nearer, vmax(distance, vsplat(0)), bounds->length);
}

/* Marbles mostly lie in one layer, which a cone soon leaves. This is how far it goes until then. */
SIMD vfloat distance_among_marbles(const World *world, const BeamBounds *cone) {
    const vfloat rise = cone->direction.y;
    const vfloat room =
        vselect(vpositive(rise), world->highest - cone->origin.y, cone->origin.y - world->lowest);
    return (vabs(room) + cone->radius) / vmax(vabs(rise) - cone->slope, vsplat(1e-9F));
}

/* A faint ray that heads for a window would show a false glint if it overlooked a marble in the
 * way. So a ray counts as so many times stronger as the light beyond it, once exposed, is brighter
 * than white. */
SIMD vfloat brightness_beyond(const Rays *rays, int i, float exposure) {
    enum { SOFT_MIP = 2 };
    const Map *beyond = rays->environment;
    if (!beyond || !beyond->words) return vsplat(1);
    const LatLong at = latlong_of_unit(v3_load(&rays->direction, i));
    Cell cell;
    if (beyond->mips > SOFT_MIP) {
        map_find_in_mip(&cell, beyond, RADIANCE_WORDS, at, mip_of(beyond, (vint){0} + SOFT_MIP));
    } else {
        map_find(&cell, beyond, RADIANCE_WORDS, at);
    }
    return vmax(v3_peak(map_read_radiance(beyond, &cell)) * exposure, vsplat(1));
}

void KERNEL(intersect_marbles)(WorldHits *restrict hits, const Rays *rays, const World *world,
                               WorldQuery query) {
    const float tip = query.source == NO_MARBLE
                          ? 0
                          : (float)(TIP_DEPTH * world->marbles[query.source].ball.radius);
    const float full_sight = (float)(query.sight_distance * world->largest_radius *
                                     (1 + square(FEW_MARBLES / world->count)));
    BeamBounds cones[SPAN / LANES];
    NearestHit nearest[SPAN / LANES];
    unsigned searching = 0;
    for (int i = 0, v = 0; i < rays->count; i += LANES, v++) {
        const vmask is_open = vboth(vless(vload(hits->distance + i), vsplat(INFINITY)),
                                    vless_int(vcount_from(i), rays->count));
        nearest[v].marble = vsplat(NO_MARBLE);
        if (!vany(is_open)) continue;
        const vfloat throughput = v3_peak(v3_load(&rays->throughput, i));
        if (!vany(vpositive(throughput))) continue;
        const bool is_first_search = hits->distance[i] == -INFINITY;
        if (is_first_search)
            vstore(hits->brightness + i, brightness_beyond(rays, i, query.exposure));
        const vfloat importance = throughput * vload(hits->brightness + i);
        const vmask goes = vboth(is_open, vless(vsplat(query.skip_below), importance));
        if (!vany(goes)) continue;
        searching |= 1U << v;
        const vfloat sight = importance * full_sight + 1e-9F,
                     slope = 0.5F *
                             vmin(vload(rays->footprint + i) + rays->spread, vsplat(WIDEST_CONE));
        cones[v] = (BeamBounds){
            v3_load(&rays->origin, i), v3_load(&rays->direction, i),
            .radius = query.widths ? 0.5F * vload(query.widths + i) : slope * tip, .slope = slope};
        cones[v].length =
            vselect(goes, vmin(sight, distance_among_marbles(world, &cones[v])), vsplat(-1e10F));
        nearest[v] = (NearestHit){vload(hits->distance + i), 1 / sight, vsplat(NO_MARBLE),
                                  .distance = cones[v].length};
    }

    BvhTraversal traversal;
    bvh_start(&traversal, world->bvh, cones, searching);
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, CONES));) {
        if (leaf->primitive == query.source) continue;
        FOR_EACH_BIT(v, traversal.touching) intersect_leaf(&nearest[v], &cones[v], leaf);
    }

    hits->has_any = false;
    for (int i = 0, v = 0; i < rays->count; i += LANES, v++) {
        const vmask is_hit = vless(vsplat(NO_MARBLE), nearest[v].marble);
        vstore(hits->marble + i, nearest[v].marble);
        vstore(hits->distance + i, vsplat(INFINITY));
        if (!vany(is_hit)) continue;
        hits->has_any = true;
        vstore(hits->distance + i, vselect(is_hit, nearest[v].distance, vsplat(INFINITY)));
        vstore(hits->coverage + i, nearest[v].coverage);
        vstore(hits->width + i, nearest[v].width);
    }
}

/* A ray on the outline is moved to the middle of the part of its cone that is covered. */
void KERNEL(find_marble_hits)(MarbleHits *restrict hits, const Rays *rays, const float *widths,
                              const Ball *ball) {
    const float per_radius = (float)(1 / ball->radius);
    hits->eye = NULL;
    hits->count = rays->count;
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 direction = v3_normalize(v3_load(&rays->direction, i)),
                    origin =
                        v3_scale(v3_subtract(v3_load(&rays->origin, i), v3_splat(ball->centre)),
                                 vsplat(per_radius)),
                    aside = v3_along(origin, direction, -v3_dot(origin, direction));
        const vfloat miss = v3_length(aside) + 1e-20F, width = vload(widths + i) * per_radius;
        const vfloat sine = vsaturate(vmin(miss, (miss - width * 0.5F + 1) * 0.5F)),
                     cosine = vsqrt(1 - sine * sine);
        v3_store(&hits->point, i, v3_along(v3_scale(aside, sine / miss), direction, -cosine));
        v3_store(&hits->direction, i, direction);
        vstore(hits->sin_incidence + i, sine);
        vstore(hits->cos_incidence + i, cosine);
        vstore(hits->spacing + i, vclamp(width, 1e-7F, 1));
        vstore(hits->angle + i, vload(rays->footprint + i) + rays->spread + 1e-6F);
        vstore(hits->throughput + i, v3_peak(v3_load(&rays->throughput, i)));
    }
}

void KERNEL(move_rays_to_world)(Rays *restrict rays, const Ball *ball) {
    for (int i = 0; i < rays->count; i += LANES)
        v3_store(&rays->origin, i,
                 v3_along(v3_splat(ball->centre), v3_load(&rays->origin, i),
                          vsplat((float)ball->radius)));
}

void KERNEL(find_floor)(float *restrict distances, float *restrict opacities, const Rays *rays,
                        const Floor *floor, const FloorQuality *quality) {
    for (int i = 0; i < rays->count; i += LANES) {
        const vvec3 point = plane_hit(rays, i, quality).point;
        const vfloat share = share_descending(rays, i, quality),
                     distance = v3_length(v3_subtract(point, v3_load(&rays->origin, i)));
        vstore(distances + i, vselect(vpositive(share), distance, vsplat(1e4F)));
        vstore(opacities + i, share * opacity_at(floor, point));
    }
}
