/* Samples the cloud at points: its displaced height, called h(p) in docs/how-it-works.md, its
 * fill and its colour. The method is that of Matt Rossman's "Magical Marbles in Three.js", after
 * Harry Alisavakis. */
#pragma once

#include "image/color_map_simd.h"
#include "render/interior/cloud/cloud.h"

/* Brings u from [0, 2] into [0, 1]. */
SIMD vfloat wrap_turn(vfloat u) { return u - vto_float(vtruncate(u)); }

/* Where a direction's two reads of the displacement map fall. They scroll against each other, so
 * that the cloud churns instead of sliding. */
typedef struct {
    Cell ahead, behind;
} OffsetCells;

SIMD void turned_latlongs(LatLong *places, const Rotation *turn, const vvec3 *directions,
                          int count) {
    vvec3 turned[BATCH];
    for (int i = 0; i < count; i++) turned[i] = v3_rotate(turn, directions[i]);
    latlongs_of(places, turned, count, AIM_FINELY);
}

SIMD void find_offsets(OffsetCells *cells, const CloudField *field, const vvec3 *directions,
                       int count) {
    const Scroll *scroll = &field->scroll;
    LatLong aheads[BATCH], behinds[BATCH];
    if (scroll->wobbles) {
        turned_latlongs(aheads, &scroll->ahead, directions, count);
        turned_latlongs(behinds, &scroll->behind, directions, count);
    } else {
        latlongs_of(aheads, directions, count, AIM_FINELY);
    }
    const Map map = *field->displacement;
    const float turns = scroll->turns;
    for (int i = 0; i < count; i++) {
        const LatLong ahead = aheads[i], behind = scroll->wobbles ? behinds[i] : ahead;
        map_find(&cells[i].ahead, &map, VECTOR_WORDS,
                 (LatLong){wrap_turn(ahead.u + turns), ahead.v});
        map_find(&cells[i].behind, &map, VECTOR_WORDS,
                 (LatLong){wrap_turn(behind.u + (1 - turns)), 1 - behind.v});
    }
}

SIMD vvec3 read_offset(const CloudField *field, const OffsetCells *cells) {
    const Map *map = field->displacement;
    const vvec3 sum =
        v3_add(map_read_vector(map, &cells->ahead), map_read_vector(map, &cells->behind));
    return v3_along(v3_splat((Vec3){-1, -1, -1}), sum, vsplat(map->unit));
}

enum { CACHED_WIDTH = 1024 }; /* the widest height map that is read without prefetching */

/* How far apart successive points fall in the maps. Neighbouring pixels read neighbouring
 * texels. The points of a table or a grid lie many texels apart, so their reads are prefetched. */
typedef enum { CLOSE_TOGETHER, FAR_APART } Spacing;

SIMD void offsets_at(vvec3 *offsets, const Cloud *cloud, const CloudField *field,
                     const vvec3 *directions, int count, Spacing spacing) {
    if (cloud->strength == 0) {
        memset(offsets, 0, (size_t)count * sizeof *offsets);
        return;
    }
    OffsetCells cells[BATCH];
    find_offsets(cells, field, directions, count);
    for (int i = 0; spacing == FAR_APART && i < count; i++) {
        map_prefetch(field->displacement, &cells[i].ahead, 1);
        map_prefetch(field->displacement, &cells[i].behind, 1);
    }
    for (int i = 0; i < count; i++) offsets[i] = read_offset(field, &cells[i]);
}

/* The height in each direction, in the map's own 16-bit units. */
SIMD void height_codes_at(vfloat *heights, const CloudField *field, const vvec3 *directions,
                          int count, Spacing spacing) {
    const Map map = *field->height; /* no store can change a copy, so it stays in registers */
    Cell cells[BATCH];
    LatLong places[BATCH];
    latlongs_of(places, directions, count, spacing == FAR_APART ? AIM_ROUGHLY : AIM_FINELY);
    for (int i = 0; i < count; i++) {
        map_find(&cells[i], &map, HEIGHT_WORDS, places[i]);
        if (spacing == FAR_APART && map.width > CACHED_WIDTH) map_prefetch(&map, &cells[i], 1);
    }
    for (int i = 0; i < count; i++) heights[i] = map_read_height(&map, &cells[i]);
}

SIMD void heights_at(vfloat *heights, const CloudField *field, const vvec3 *directions, int count,
                     Spacing spacing) {
    height_codes_at(heights, field, directions, count, spacing);
    const float unit = field->height->unit;
    for (int i = 0; i < count; i++) heights[i] *= unit;
}

/* h(p) for each point. The points are replaced by the displaced points. */
SIMD void displaced_heights_at(vfloat *heights, const Cloud *cloud, const CloudField *field,
                               vvec3 *points, int count, Spacing spacing) {
    vvec3 offsets[BATCH];
    offsets_at(offsets, cloud, field, points, count, spacing);
    for (int i = 0; i < count; i++)
        points[i] = v3_along(points[i], offsets[i], vsplat(cloud->strength));
    heights_at(heights, field, points, count, spacing);
}

/* How much of a point is in cloud. `excess` is the height there minus the cutoff. */
SIMD vfloat fill_of(const Cloud *cloud, vfloat excess) {
    return vsmooth(excess * cloud->sharpness);
}

/* The integral of smoothstep(0, 1, x). */
SIMD vfloat smooth_integral(vfloat x) {
    const vfloat t = vsaturate(x);
    return t * t * t * (1 - 0.5F * t) + vmax(x - 1, vsplat(0));
}

/* A step's fill. A blended step assumes that the excess goes on changing as it has since the
 * `last` step, and averages the fill over its whole stretch. That lets the cloud's edge lie
 * anywhere between steps. */
SIMD vfloat step_fill(const Cloud *cloud, vfloat excess, vfloat *last, bool is_first) {
    if (!cloud->blends) return fill_of(cloud, excess);
    const vfloat change = is_first ? vsplat(0) : vabs(excess - *last);
    const vfloat half = vmax(change * (0.5F * cloud->sharpness), vsplat(1 / 32.0F));
    const vfloat x = vmin(excess * cloud->sharpness, 1 + half);
    *last = excess;
    return vsaturate((smooth_integral(x + half) - smooth_integral(x - half)) / (half + half));
}

/* The cutoff in glass: 1 at the surface, and 0 at the cloud's depth below it. */
SIMD vfloat cutoff_at(const Cloud *cloud, vfloat radius) {
    return 1 - (1 - radius) * (1 / (cloud->depth + 1e-6F));
}

SIMD vvec3 ramp_at(const Ramp *ramp, vfloat place) {
    vvec3 color = v3_color(ramp->start);
    for (int i = 0; i < ramp->count; i++) {
        const vfloat share =
            vsaturate((place - ramp->stretches[i].from) * ramp->stretches[i].per_length);
        color = v3_along(color, v3_color(ramp->stretches[i].change), share);
    }
    return v3_saturate(color); /* rounding may take the sum just outside 0 to 1 */
}

/* The colour of volume.image at a displaced point. */
SIMD vvec3 picture_at(const CloudField *field, vvec3 point) {
    Cell cell;
    map_find(&cell, field->picture, COLOR_WORDS, latlong_of(point));
    return map_read_color(field->picture, &cell).color;
}

/* A colour under the ambient light and the inner light, whose `level` is from 0 to 1. */
SIMD vvec3 illuminated(const Cloud *cloud, vvec3 color, vfloat level) {
    const Illumination *light = &cloud->light;
    return v3_multiply(color,
                       v3_along(v3_grey(vsplat(light->ambient)), v3_color(light->color), level));
}

/* The light, or the base colour, that a march's V and COLOR planes stand for. */
SIMD vvec3 light_of(const Cloud *cloud, vfloat v, vvec3 color) {
    if (cloud->style == STYLE_MIST && cloud->has_picture) {
        const vvec3 transmittance = v3_scale(v3_color(cloud->ramp.start), 1 - v),
                    full = ramp_at(&cloud->ramp, vsplat(1));
        return v3_scale(v3_along(transmittance, v3_multiply(color, full), v), vsplat(cloud->scale));
    }
    const bool takes_ramp = cloud->style == STYLE_MIST || cloud->style == STYLE_SOLID;
    return v3_scale(takes_ramp ? v3_multiply(color, ramp_at(&cloud->ramp, v)) : color,
                    vsplat(cloud->scale));
}
