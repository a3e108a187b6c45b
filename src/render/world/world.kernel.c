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

/* How far a vector of rays has got in its search. */
typedef struct {
    vfloat importance;
    vfloat per_sight; /* 1 over the distance at which marbles have faded out */
    vfloat end; /* the distance of the nearest hit that stops the ray, or of its bounds' end */
    int ranks;  /* that some lane has a hit in */
} HitSearch;

/* One hit in each lane. A lane with none has an infinite distance. */
typedef struct {
    vfloat marble, distance, coverage, width;
} ConeHit;

SIMD ConeHit load_hit(const RankedHits *hits, int i) {
    return (ConeHit){vload(hits->marble + i), vload(hits->distance + i), vload(hits->coverage + i),
                     vload(hits->width + i)};
}

SIMD void store_hit(RankedHits *hits, int i, ConeHit hit) {
    vstore(hits->marble + i, hit.marble);
    vstore(hits->distance + i, hit.distance);
    vstore(hits->coverage + i, hit.coverage);
    vstore(hits->width + i, hit.width);
}

SIMD ConeHit select_hit(vmask mask, ConeHit a, ConeHit b) {
    return (ConeHit){vselect(mask, a.marble, b.marble), vselect(mask, a.distance, b.distance),
                     vselect(mask, a.coverage, b.coverage), vselect(mask, a.width, b.width)};
}

/* An insertion sort in each lane, which drops the furthest hit if there are too many. */
SIMD void insert_hit(WorldHits *hits, int i, HitSearch *search, ConeHit hit) {
    for (RankedHits *rank = hits->ranks; rank < hits->ranks + search->ranks; rank++) {
        const ConeHit held = load_hit(rank, i);
        const vmask is_nearer = vless(hit.distance, held.distance);
        store_hit(rank, i, select_hit(is_nearer, hit, held));
        hit = select_hit(is_nearer, held, hit);
    }
    if (search->ranks < MOST_GRAZES && vany(vless(hit.distance, vsplat(INFINITY))))
        store_hit(&hits->ranks[search->ranks++], i, hit);
}

/* Shortens the bounds to a hit that stops the ray, since no marble behind it matters. */
SIMD void intersect_leaf(WorldHits *hits, int i, HitSearch *search, BeamBounds *bounds,
                         const BvhNode *leaf, float stop_below) {
    const vvec3 to_centre = v3_subtract(v3_float3(leaf->centre), bounds->origin);
    const vfloat along = v3_dot(to_centre, bounds->direction);
    const vvec3 aside = v3_along(to_centre, bounds->direction, -along);
    const vfloat aside_squared = v3_dot(aside, aside),
                 width = 2 * (bounds->radius + bounds->slope * vabs(along)) + 1e-9F;
    /* An edge through the cone covers part of it, and a small marble no more than its own area. */
    const vfloat coverage = vsaturate((leaf->radius - vsqrt(aside_squared)) / width + 0.5F) *
                            vmin(vsquare(2 * leaf->radius / width), vsplat(1)) *
                            vsaturate(3 - 3 * along * search->per_sight);
    const vfloat distance =
        along - vsqrt(vmax(leaf->radius * leaf->radius - aside_squared, vsplat(0)));
    const vmask is_hit = vboth(vboth(vless(vsplat(LEAST_COVERAGE), coverage), vpositive(along)),
                               vless(distance, search->end));
    if (!vany(is_hit)) return;
    insert_hit(hits, i, search,
               (ConeHit){vsplat((float)leaf->primitive),
                         vselect(is_hit, distance, vsplat(INFINITY)), coverage, width});
    const vmask stops =
        vboth(is_hit, vnot(vless(vsplat(stop_below), search->importance * (1 - coverage))));
    search->end = vselect(stops, distance, search->end);
    bounds->length = vselect(stops, vmax(distance, vsplat(0)), bounds->length);
}

/* Marks what each lane has not hit, or has too little importance left to reach. Returns how many
 * ranks keep some hit. */
SIMD int end_search(WorldHits *hits, int i, const HitSearch *search, float stop_below) {
    vfloat left = search->importance;
    vmask goes_on = vpositive(left);
    for (int k = 0; k < search->ranks; k++) {
        const ConeHit hit = load_hit(&hits->ranks[k], i);
        const vmask is_hit = vboth(goes_on, vless(hit.distance, vsplat(INFINITY)));
        if (!vany(is_hit)) return k;
        vstore(hits->ranks[k].marble + i, vselect(is_hit, hit.marble, vsplat(NO_MARBLE)));
        left *= 1 - hit.coverage;
        goes_on = vboth(is_hit, vless(vsplat(stop_below), left));
    }
    return search->ranks;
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
    HitSearch searches[SPAN / LANES];
    unsigned searching = 0;
    for (int i = 0, v = 0; i < rays->count; i += LANES, v++) {
        const vfloat throughput =
            vwhere(vless_int(vcount_from(i), rays->count), v3_peak(v3_load(&rays->throughput, i)));
        if (!vany(vpositive(throughput))) continue;
        vstore(hits->brightness + i, brightness_beyond(rays, i, query.exposure));
        const vfloat importance = throughput * vload(hits->brightness + i);
        const vmask goes = vless(vsplat(query.skip_below), importance);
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
        searches[v] = (HitSearch){importance, 1 / sight, cones[v].length, .ranks = 0};
    }

    BvhTraversal traversal;
    bvh_start(&traversal, world->bvh, cones, searching);
    for (const BvhNode *leaf = NULL; (leaf = bvh_next_leaf(&traversal, CONES));) {
        if (leaf->primitive == query.source) continue;
        FOR_EACH_BIT(v, traversal.touching)
            intersect_leaf(hits, v * LANES, &searches[v], &cones[v], leaf, query.stop_below);
    }

    int ranks[SPAN / LANES] = {0};
    hits->count = 0;
    FOR_EACH_BIT(v, searching) {
        ranks[v] = end_search(hits, v * LANES, &searches[v], query.stop_below);
        hits->count = max_int(hits->count, ranks[v]);
    }
    for (int i = 0, v = 0; i < rays->count; i += LANES, v++) {
        for (int k = ranks[v]; k < max_int(hits->count, 1); k++)
            vstore(hits->ranks[k].marble + i, vsplat(NO_MARBLE));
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
