#include "render/tracer.h"

#include "render/span_simd.h"

/* A ray is a cone, no wider than this angle, whose tip lies so many radii inside its marble. */
#define WIDEST_CONE 0.6F
#define TIP_DEPTH 0.3

/* Among very many marbles, a ray looks so many of the largest one's radii ahead for each unit of
 * its weight. Any that is further off would be a faint speck. Among a few, it looks further. */
#define SIGHT_RADII 150.0
#define FEW_MARBLES 50.0

/* A vector of rays on its way down the tree. */
typedef struct {
    vvec3 origin, direction;
    vfloat angle, per_sight;
    vfloat after, nearest; /* distances between which a marble counts */
    vfloat marble, coverage, width;
} Search;

typedef struct {
    Search searches[SPAN / LANES];
    const Sphere *tree;
    int from;
    float tip;
    Ball reach; /* which no ray leaves */
} Descent;

SIMD bool may_meet(const Search *search, const Sphere *sphere, float tip) {
    const vvec3 way = v3_subtract(v3_float3(sphere->centre), search->origin);
    const vfloat along = vmin(vmax(v3_dot(way, search->direction), vsplat(0)), search->nearest);
    const vvec3 aside = v3_along(way, search->direction, -along);
    const vfloat reach = sphere->radius + search->angle * 0.5F * (along + (sphere->radius + tip));
    return vany(vless(v3_dot(aside, aside), vwhere(vless(vsplat(-1e9F), along), reach * reach)));
}

SIMD void meet_leaf(Search *search, const Sphere *leaf, float tip) {
    const vvec3 way = v3_subtract(v3_float3(leaf->centre), search->origin);
    const vfloat along = v3_dot(way, search->direction);
    const vvec3 aside = v3_along(way, search->direction, -along);
    const vfloat aside_squared = v3_dot(aside, aside);
    const vfloat width = search->angle * (vabs(along) + tip) + 1e-9F,
                 across = 2 * leaf->radius / width;
    const vfloat coverage = vsaturate((leaf->radius - vsqrt(aside_squared)) / width + 0.5F) *
                            vmin(across * across, vsplat(1)) *
                            vsaturate(3 - 3 * along * search->per_sight);
    const vfloat distance =
        along - vsqrt(vmax(leaf->radius * leaf->radius - aside_squared, vsplat(0)));
    const vmask is_nearer =
        vboth(vboth(vless(vsplat(0.004F), coverage), vpositive(along)),
              vboth(vless(search->after, distance), vless(distance, search->nearest)));
    search->nearest = vselect(is_nearer, distance, search->nearest);
    search->marble = vselect(is_nearer, vsplat((float)leaf->first), search->marble);
    search->coverage = vselect(is_nearer, coverage, search->coverage);
    search->width = vselect(is_nearer, width, search->width);
}

/* The whole span goes down together, with a bit for each vector that is still in it. Children that
 * are near its start come first, since they hide the rest. */
static void descend(Descent *descent, const Sphere *node, unsigned vectors) {
    const vvec3 start = descent->searches[next_bit(vectors, 0)].origin;
    const Sphere *children = descent->tree + node->first;
    float distances[SPHERE_CHILDREN];
    for (int i = 0; i < node->children; i++) {
        const Float3 at = children[i].centre;
        distances[i] =
            fabsf(at.x - start.x[0]) + fabsf(at.y - start.y[0]) + fabsf(at.z - start.z[0]);
    }
    for (int turn = 0; turn < node->children; turn++) {
        int next = 0;
        for (int i = 1; i < node->children; i++) next = distances[i] < distances[next] ? i : next;
        distances[next] = INFINITY;
        const Sphere *child = &children[next];
        if (child->children == 0 && child->first == descent->from) continue;
        const Ball bounds = {{child->centre.x, child->centre.y, child->centre.z}, child->radius};
        if (gap_between(bounds, descent->reach) > 0) continue;
        unsigned meeting = 0;
        FOR_EACH_BIT(i, vectors)
            meeting |= (unsigned)may_meet(&descent->searches[i], child, descent->tip) << i;
        if (meeting && child->children > 0) descend(descent, child, meeting);
        if (child->children > 0) continue;
        FOR_EACH_BIT(i, meeting) meet_leaf(&descent->searches[i], child, descent->tip);
    }
}

/* Marbles mostly lie in one layer, which a ray soon leaves. */
SIMD vfloat distance_among(const World *world, const Search *search, float tip) {
    const vfloat rise = search->direction.y, margin = search->angle * 0.5F;
    const vfloat room = vselect(vpositive(rise), world->highest - search->origin.y,
                                search->origin.y - world->lowest);
    return (vabs(room) + margin * tip) / vmax(vabs(rise) - margin, vsplat(1e-9F));
}

void KERNEL(find_neighbours)(Encounters *restrict met, const Rays *rays, const World *world,
                             int from, float least) {
    Descent descent;
    descent.tree = world->tree;
    descent.from = from;
    descent.tip = (float)(TIP_DEPTH * world->marbles[from].ball.radius);
    const float sight_a_weight =
        (float)(SIGHT_RADII * world->largest * (1 + square(FEW_MARBLES / world->count)));
    unsigned searching = 0;
    vfloat furthest = vsplat(0);
    for (int i = 0; i < rays->count; i += LANES) {
        Search *search = &descent.searches[i / LANES];
        const vmask goes = vboth(vboth(vless(vsplat(least), v3_peak(v3_load(&rays->weight, i))),
                                       vless(vload(met->distance + i), vsplat(INFINITY))),
                                 vless_int(vcount_from(i), rays->count));
        search->marble = vsplat(-1);
        if (!vany(goes)) continue;
        searching |= 1U << i / LANES;
        const vfloat sight = v3_peak(v3_load(&rays->weight, i)) * sight_a_weight + 1e-9F;
        *search = (Search){v3_load(&rays->origin, i),
                           v3_load(&rays->direction, i),
                           vmin(vload(rays->footprint + i) + rays->spread, vsplat(WIDEST_CONE)),
                           1 / sight,
                           vload(met->distance + i),
                           .marble = vsplat(-1)};
        search->nearest =
            vselect(goes, vmin(sight, distance_among(world, search, descent.tip)), vsplat(-1e10F));
        furthest = vmax(furthest, search->nearest);
    }
    const Ball own = world->marbles[from].ball;
    descent.reach =
        (Ball){own.centre, own.radius * (1.1 + WIDEST_CONE) + world->largest * WIDEST_CONE};
    float most = 0;
    for (int lane = 0; lane < LANES; lane++) most = (float)greater(most, furthest[lane]);
    descent.reach.radius += most * (1 + WIDEST_CONE / 2);
    if (searching) descend(&descent, world->tree, searching);

    met->count = 0;
    for (int i = 0; i < rays->count; i += LANES) {
        const Search *search = &descent.searches[i / LANES];
        const vmask meets = vless(vsplat(-1), search->marble);
        vstore(met->marble + i, search->marble);
        vstore(met->distance + i, vsplat(INFINITY));
        if (!vany(meets)) continue;
        met->count++;
        vstore(met->distance + i, vselect(meets, search->nearest, vsplat(INFINITY)));
        vstore(met->coverage + i, search->coverage);
        vstore(met->width + i, search->width);
    }
}

/* A ray on the outline is moved to the middle of the part of it that is covered. */
void KERNEL(meet_neighbour)(Hits *restrict hits, const Ball *ball) {
    const float per_radius = (float)(1 / ball->radius);
    for (int i = 0; i < hits->count; i += LANES) {
        const vvec3 direction = v3_normalize(v3_load(&hits->direction, i)),
                    origin = v3_scale(v3_subtract(v3_load(&hits->point, i), v3_splat(ball->centre)),
                                      vsplat(per_radius)),
                    aside = v3_along(origin, direction, -v3_dot(origin, direction));
        const vfloat miss = v3_length(aside) + 1e-20F,
                     width = vload(hits->spacing + i) * per_radius;
        const vfloat sine = vsaturate(vmin(miss, (miss - width * 0.5F + 1) * 0.5F)),
                     cosine = vsqrt(1 - sine * sine);
        v3_store(&hits->point, i, v3_along(v3_scale(aside, sine / miss), direction, -cosine));
        v3_store(&hits->direction, i, direction);
        vstore(hits->sin_incidence + i, sine);
        vstore(hits->cos_incidence + i, cosine);
        vstore(hits->spacing + i, vclamp(width, 1e-7F, 1));
    }
}

void KERNEL(place_rays)(Rays *restrict rays, const Ball *ball) {
    for (int i = 0; i < rays->count; i += LANES)
        v3_store(&rays->origin, i,
                 v3_along(v3_splat(ball->centre), v3_load(&rays->origin, i),
                          vsplat((float)ball->radius)));
}
