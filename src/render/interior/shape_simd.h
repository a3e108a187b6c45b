/* How a beam meets the shapes inside a marble: the question that a shape is asked, and its answer.
 *
 * Nothing here depends on a lane's neighbours. A lane that misses a shape gets a hit with a
 * coverage of 0, which changes none of its sums, so a pixel is the same whichever others share its
 * vector.
 */
#pragma once

#include "render/interior/interior.h"
#include "render/materials/dielectric_simd.h"

/* One straight stretch of a path, from the beam's origin to the next interface. */
struct ShapeQuery {
    const Beam *beam;
    vfloat length; /* hits past this distance are hidden, or belong to the next segment */
    const PathQuality *quality;
    vfloat throughput;   /* of the path, in its strongest channel */
    vmask has_refracted; /* whether the path has passed through an interface inside the marble */
    vmask is_diffuse;    /* whether a haze has scattered the path, so that it shows no image */

    /* Multiplies the quality's limits on a beam's width. It is infinite on a path's first segment,
     * where a wide beam only means a small picture. */
    vfloat width_allowance;

    vmask may_divide; /* whether the beam would be divided at a line; if not, none need be found */

    float lookout;     /* how many of the beam's widths away a hairline counts as near, or 0 */
    bool finds_hidden; /* whether hits behind opaque paint are wanted too */
};

/* ---- Paint ---- */

/* Where a vector of beams meets a shape's paint, in the marble's axes and radii. A lane that misses
 * has a coverage and an alpha of 0, and finite numbers in its other fields. */
typedef struct {
    vfloat distance; /* along the beam, from 0 to the query's length */
    vfloat coverage; /* the share of the beam that meets the paint: see share_above() */
    vfloat alpha;    /* the share that the paint stops: the coverage times its opacity */
    vvec3 color;     /* the albedo, not multiplied by alpha */
    vvec3 normal;    /* faces the beam; set_normal() sets it and is_back */
    vmask is_back;   /* whether the shape's own normal was turned round for that */
    float glow;      /* the share of its colour that it gives off */
    bool is_metal;
    vfloat
        dullness; /* the share of its sheen that is lost, since its normal varies within the beam */
    const Shape *shape; /* intersect_paint() fills this in */
} SurfaceHit;

/* The paint that one segment crosses, in no order. */
struct SurfaceHits {
    SurfaceHit items[MOST_HITS];
    int count;
    vmask has_edge;         /* one that no alpha could filter, so that the beam should be divided */
    vmask is_near_hairline; /* by the query's lookout */
};

SIMD vmask no_lanes(void) { return vpositive(vsplat(0)); }

SIMD void surface_hits_start(SurfaceHits *hits) {
    hits->count = 0;
    hits->has_edge = hits->is_near_hairline = no_lanes();
}

/* Gives a hit the shape's own normal, which is the same from both sides. */
SIMD void set_normal(SurfaceHit *hit, const Beam *beam, vvec3 normal) {
    hit->is_back = vpositive(v3_dot(normal, beam->direction));
    hit->normal = face_forward(beam, normal);
}

/* A shape that reports more hits than its row allows loses the extra ones. */
SIMD void surface_hits_add(SurfaceHits *hits, SurfaceHit hit) {
    if (hits->count < MOST_HITS && vany(vpositive(hit.coverage))) hits->items[hits->count++] = hit;
}

/* Two surfaces this close together may cut through each other within one sample. */
#define OVERLAP 0.05F

/* How much of a segment of that length can be seen: up to `margin` past its first opaque hit. */
SIMD vfloat visible_length(const SurfaceHits *hits, vfloat length, float margin) {
    for (const SurfaceHit *hit = hits->items; hit < hits->items + hits->count; hit++)
        length = vselect(vless(hit->alpha, vsplat(1)), length,
                         vmin(length, vmax(hit->distance + margin, vsplat(0))));
    return length;
}

typedef enum { COARSE_PAINT, FINE_PAINT } PaintGrade;

/* Adds the hits on all paint of one grade. */
SIMD void intersect_paint(SurfaceHits *hits, const Shape *shapes, int count, PaintGrade grade,
                          ShapeQuery query) {
    for (const Shape *shape = shapes; shape < shapes + count; shape++) {
        if (!shape->kind->intersect || shape->kind->is_fine != (grade == FINE_PAINT)) continue;
        if (!query.finds_hidden) query.length = visible_length(hits, query.length, OVERLAP);
        const int first = hits->count;
        shape->kind->intersect(hits, shape->data, &query);
        for (int i = first; i < hits->count; i++) hits->items[i].shape = shape;
    }
}

/* ---- Haze ---- */

/* Interfaces that are smaller than the blur of rough glass cannot be traced one by one: a few rays
 * would show each of them a few times over. Together they scatter a share of the beam instead. Each
 * adds its coverage of the beam, and weights the other two sums by that. */
struct Haze {
    vfloat coverage;
    vfloat distance;
    vvec3 deflection; /* of the scattered light's mean direction, across the beam */
};

/* The share of a beam of that width which gets past all paint to some distance. */
SIMD vfloat share_past_paint(const SurfaceHits *paint, vfloat distance, vfloat width) {
    vfloat share = vsplat(1);
    for (const SurfaceHit *hit = paint->items; hit < paint->items + paint->count; hit++)
        share *= 1 - hit->alpha * share_above(distance - hit->distance, width);
    return share;
}

/* ---- Interfaces ---- */

/* Further than any segment goes. */
#define FAR_AWAY 4.0F

struct Segment {
    Interface end;
    vmask ends_on_surface; /* the marble's own, and not a bubble's or a liquid's */

    vmask is_hollow;          /* inside a bubble, where there is no glass */
    vmask holds_media;        /* whether cloud and smoke can be there */
    vvec3 log2_transmittance; /* of one radius of it */

    /* Edges that no filter can smooth, at which the beam should be divided. */
    vmask has_line;
    vfloat outline_distance; /* to the first bubble whose outline lies in the beam, or FAR_AWAY */

    vmask is_near_hairline; /* by the query's lookout */
};

/* Ends a segment at a nearer interface, in the lanes of the mask. */
SIMD void segment_end_at(Segment *segment, vmask mask, const Interface *interface) {
    segment->end = interface_select(mask, interface, &segment->end);
    segment->ends_on_surface = vboth(segment->ends_on_surface, vnot(mask));
}

/* Where a beam meets the marble's own surface, from inside. */
SIMD Interface surface_ahead(const Beam *beam, const Optics *optics) {
    const vfloat past = v3_dot(beam->origin, beam->direction),
                 half_chord =
                     vsqrt(vmax(past * past + (1 - v3_dot(beam->origin, beam->origin)), vsplat(0))),
                 distance = vmax(half_chord - past, vsplat(0));
    const vvec3 point = beam_point(beam, distance);
    return (Interface){distance,
                       point,
                       v3_normalize(v3_scale(point, vsplat(-1))),
                       .curvature = vsplat(-1),
                       .eta = vsplat(optics->ior),
                       .gloss = vsplat(0)};
}

/* Finds where a beam next meets an interface, and what it passes through on the way. */
SIMD void find_segment(Segment *segment, const Interior *interior, const Optics *optics,
                       ShapeQuery query) {
    /* The fields are set one by one, since a whole Segment would be cleared and then copied. */
    segment->end = surface_ahead(query.beam, optics);
    segment->ends_on_surface = segment->holds_media = vnot(no_lanes());
    segment->is_hollow = segment->has_line = segment->is_near_hairline = no_lanes();
    segment->log2_transmittance = v3_color(optics->log2_transmittance);
    segment->outline_distance = vsplat(FAR_AWAY);
    for (const Shape *shape = interior->shapes; shape < interior->shapes + interior->shape_count;
         shape++) {
        query.length = segment->end.distance;
        if (shape->kind->clip) shape->kind->clip(segment, shape->data, &query);
    }
}
