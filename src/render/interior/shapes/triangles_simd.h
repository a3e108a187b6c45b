/* Finds the triangles of a model that a vector of rays meets.
 *
 * Each ray looks at a triangle along its own direction, so that the ray is the origin of a plane.
 * It hits if the three edges pass that origin on the same side (Woop, Benthin and Wald, "Watertight
 * Ray/Triangle Intersection", 2013). Two triangles work an edge out from the same numbers, so no
 * ray slips between them. The same picture shows how near the ray passes to each edge.
 *
 * The results are minima with no ties, so they do not depend on the order of the triangles, nor on
 * those that only other lanes need. */
#pragma once

#include "render/assets/model.h"
#include "render/core/box_tree_simd.h"
#include "render/interior/shape_simd.h"

/* Rays in a model's space, and what they have met so far. */
typedef struct {
    vvec3 axes[3]; /* two across the ray, and then its direction */
    vvec3 origin;  /* along those axes */
    vfloat length;
    vfloat reach; /* how near to the ray an edge counts as inside its beam; may be 0 */

    int wanted;                         /* how many of the nearest hits are kept */
    vfloat distances[MOST_HITS_figure]; /* nearest first, and `length` after the last */
    vfloat triangles[MOST_HITS_figure]; /* their indices, or -1 */

    /* To the nearest *contour* in the beam: an edge where the picture jumps, since the surface
     * ends, turns away, creases or changes colour there. */
    vfloat contour_distance;
} TriangleSearch;

SIMD vmask are_equal(vfloat a, vfloat b) { return vnot(veither(vless(a, b), vless(b, a))); }

/* Inserts a hit into the sorted list. Of two at one distance, only the earlier triangle is kept. */
SIMD void keep_hit(TriangleSearch *search, vfloat distance, vfloat triangle) {
    for (int i = 0; i < search->wanted; i++) {
        const vfloat kept = search->distances[i], kept_triangle = search->triangles[i];
        const vmask is_nearer = vless(distance, kept), is_tie = are_equal(distance, kept);
        search->distances[i] = vmin(distance, kept);
        search->triangles[i] = vselect(
            is_nearer, triangle, vselect(is_tie, vmin(triangle, kept_triangle), kept_triangle));
        distance = vselect(is_tie, vsplat(INFINITY), vmax(distance, kept));
        triangle = vselect(is_nearer, kept_triangle, triangle);
    }
}

SIMD vfloat depth_of(const TriangleSearch *search, Float3 point) {
    return v3_dot(v3_float3(point), search->axes[2]) - search->origin.z;
}

/* `x` and `y` are the triangle's points, as each ray sees them. */
SIMD void look_for_contours(TriangleSearch *search, const Triangle *triangle, const vfloat x[3],
                            const vfloat y[3]) {
    const vfloat facing = v3_dot(v3_float3(triangle->normal), search->axes[2]);
    for (int i = 0; i < 3; i++) {
        const vmask is_contour =
            vnot(vpositive(facing * v3_dot(v3_float3(triangle->neighbours[i]), search->axes[2])));
        if (!vany(is_contour)) continue;
        const int a = (i + 1) % 3, b = (i + 2) % 3;
        const vfloat dx = x[b] - x[a], dy = y[b] - y[a],
                     along = vsaturate(-(x[a] * dx + y[a] * dy) / (dx * dx + dy * dy + 1e-30F)),
                     distance = vmix(depth_of(search, triangle->points[a]),
                                     depth_of(search, triangle->points[b]), along);
        const vmask is_in_beam =
            vless(vsquare(x[a] + dx * along) + vsquare(y[a] + dy * along), vsquare(search->reach));
        search->contour_distance =
            vselect(vboth(vboth(is_contour, is_in_beam), vpositive(distance)),
                    vmin(distance, search->contour_distance), search->contour_distance);
    }
}

SIMD void meet_triangle(TriangleSearch *search, const Triangle *triangle, int index,
                        bool finds_contours) {
    vfloat x[3], y[3], weights[3];
    for (int i = 0; i < 3; i++) {
        const vvec3 point = v3_float3(triangle->points[i]);
        x[i] = v3_dot(point, search->axes[0]) - search->origin.x;
        y[i] = v3_dot(point, search->axes[1]) - search->origin.y;
    }
    if (finds_contours) look_for_contours(search, triangle, x, y);
    for (int i = 0; i < 3; i++)
        weights[i] = x[(i + 1) % 3] * y[(i + 2) % 3] - y[(i + 1) % 3] * x[(i + 2) % 3];
    const vmask has_negative = vless(vmin(vmin(weights[0], weights[1]), weights[2]), vsplat(0)),
                has_positive = vpositive(vmax(vmax(weights[0], weights[1]), weights[2])),
                is_inside = vboth(veither(has_negative, has_positive),
                                  vnot(vboth(has_negative, has_positive)));
    if (!vany(is_inside)) return;
    vfloat distance = vsplat(0);
    for (int i = 0; i < 3; i++) distance += weights[i] * depth_of(search, triangle->points[i]);
    distance /= vselect(is_inside, weights[0] + weights[1] + weights[2], vsplat(1));
    keep_hit(search, vselect(vboth(is_inside, vpositive(distance)), distance, vsplat(INFINITY)),
             vsplat((float)index));
}

/* How far behind a hit a contour may lie and still show, as a multiple of the reach. A surface that
 * is nearly edge on goes that deep within one beam, or its outline is further than the beam
 * reaches.
 */
#define CONTOUR_DEPTH 12

/* Ends each ray where nothing more can matter to it. */
SIMD vfloat length_to_search(const TriangleSearch *search) {
    return vselect(vpositive(search->length),
                   search->distances[search->wanted - 1] + CONTOUR_DEPTH * search->reach,
                   vsplat(-1));
}

/* Boxes are tested with a margin for rounding, in the model's lengths. A small figure is seen from
 * many lengths away, where rounding is coarser. */
SIMD vfloat rounding_margin(vvec3 origin) { return 2e-6F * (v3_length(origin) + 5); }

/* `origin` and `direction` are in the model's space. Set `length`, `reach` and `wanted` first. */
static void search_triangles(TriangleSearch *search, const FigureModel *model, vvec3 origin,
                             vvec3 direction) {
    search->axes[0] = perpendicular_to(direction);
    search->axes[1] = v3_cross(direction, search->axes[0]);
    search->axes[2] = direction;
    search->origin = (vvec3){v3_dot(origin, search->axes[0]), v3_dot(origin, search->axes[1]),
                             v3_dot(origin, direction)};
    search->contour_distance = vsplat(INFINITY);
    for (int i = 0; i < search->wanted; i++)
        search->distances[i] = search->length, search->triangles[i] = vsplat(-1);

    const bool finds_contours = vany(vpositive(search->reach));
    BeamBounds bounds = {origin, direction, length_to_search(search),
                         .radius = search->reach + rounding_margin(origin)};
    const SlabBeams beams = slab_beams_of(&bounds);
    const vvec3 half = v3_splat(model->mesh.half_size);
    const Boxes whole = {{-half.x, -half.y, -half.z}, {half.x, half.y, half.z}};
    bounds.length =
        vselect(vless(distance_into(&whole, &beams), vsplat(INFINITY)), bounds.length, vsplat(-1));
    if (!vany(vpositive(bounds.length))) return;
    NearestFirst walk;
    nearest_first_start(&walk, model->boxes, &bounds);
    for (int index; (index = nearest_first_next(&walk)) != NO_PRIMITIVE;) {
        meet_triangle(search, &model->mesh.triangles[index], index, finds_contours);
        walk.beams.length = vmin(walk.beams.length, length_to_search(search));
    }
}

/* Whether a contour shows in the beam: in front of the first hit, or just behind it. */
SIMD vmask has_visible_contour(const TriangleSearch *search) {
    return vless(search->contour_distance, search->distances[0] + CONTOUR_DEPTH * search->reach);
}
