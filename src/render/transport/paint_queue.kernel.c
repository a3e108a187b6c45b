/* Reads the light that falls on a queue's points, and hands it to the paint's material. Each step
 * runs over all the vectors before the next, so that the CPU can overlap their reads. */
#include "light/radiance_map_simd.h"
#include "render/core/span_simd.h"
#include "render/lights/lamp_simd.h"
#include "render/materials/paint_simd.h"
#include "render/transport/paint_queue_simd.h"

/* What falls on a vector of points. */
typedef struct {
    vvec3 irradiance;
    vvec3 sheen; /* the lamps' light times their sheen_lobe() */
} IncidentLight;

SIMD vmask is_metal(const PaintPoint *point) { return vless(point->gloss, vsplat(0)); }
SIMD vmask is_fine(const PaintPoint *point) { return vless(point->place.z, vsplat(0)); }

SIMD vvec3 read_by_direction(const Map *map, const Marble *marble, vvec3 direction) {
    const Rotation to_world = rotation_inverse(marble->to_marble);
    Cell cell;
    map_find(&cell, map, RADIANCE_WORDS, latlong_of_unit(v3_rotate(&to_world, direction)));
    return map_read_radiance(map, &cell);
}

/* The light that varies slowly. The grids have the paint's translucency in them already. */
SIMD void gather_soft_light(IncidentLight *incident, const PaintPoint *points, int count,
                            const PaintQueue *queue) {
    const Voxels *grids = &queue->light->paint.grids;
    const Map *by_normal = &queue->light->irradiance;
    VoxelCell cells[SPAN / LANES];
    for (int v = 0; v < count && grids->words; v++)
        find_in_grids(&cells[v], grids, v3_max(points[v].place, v3_grey(vsplat(0))));
    const vvec3 black = v3_grey(vsplat(0));
    for (int v = 0; v < count; v++)
        incident[v] =
            (IncidentLight){grids->words ? voxels_read_vector(grids, &cells[v]) : black, black};
    for (int v = 0; v < count; v++) {
        if (!vany(is_fine(&points[v]))) continue;
        incident[v].irradiance = v3_select(
            is_fine(&points[v]),
            by_normal->words ? read_by_direction(by_normal, queue->marble, points[v].normal)
                             : black,
            incident[v].irradiance);
    }
}

SIMD void gather_lamp(IncidentLight *incident, const PaintPoint *points, int count,
                      const PaintLamp *lamp, const Marble *marble) {
    const PaintMaterial *material = &marble->paint;
    LampAim aims[SPAN / LANES];
    LampSample samples[SPAN / LANES];
    vvec3 colors[SPAN / LANES];
    for (int v = 0; v < count; v++)
        aims[v] = aim_at_lamp(lamp, marble->surface.optics.ior, points[v].point, points[v].normal);
    for (int v = 0; v < count; v++)
        find_lamp_sample(&samples[v], lamp, marble->surface.optics.ior, &aims[v]);
    for (int v = 0; v < count; v++) voxels_prefetch(&lamp->cells, COLOR_WORDS, &samples[v].cell);
    for (int v = 0; v < count; v++) {
        colors[v] = read_lamp(lamp, &samples[v]);
        const vfloat cosine = samples[v].cosine, front = lamp_cosine(cosine, lamp->radius),
                     translucency =
                         vselect(is_metal(&points[v]), vsplat(0), vsplat(material->translucency));
        incident[v].irradiance = v3_along(incident[v].irradiance, colors[v],
                                          with_translucency(translucency, front, front - cosine));
    }
    for (int v = 0; v < count && material->sheen > 0; v++)
        incident[v].sheen = v3_along(incident[v].sheen, colors[v],
                                     lamp_cosine(samples[v].cosine, lamp->radius) *
                                         sheen_lobe(v3_rotate(&lamp->to_lamp, points[v].ray),
                                                    aims[v].normal, aims[v].ray.to_lamp));
}

/* The radiance that a vector of points sends back along their rays. */
SIMD vvec3 radiance_of(const PaintPoint *point, IncidentLight incident, const PaintQueue *queue) {
    const Map *glossy = &queue->light->glossy;
    if (glossy->words && vany(is_metal(point))) {
        const vvec3 mirrored = read_by_direction(
            glossy, queue->marble,
            reflect(point->ray, point->normal, -v3_dot(point->ray, point->normal)));
        incident.irradiance = v3_select(is_metal(point), metal_light(incident.irradiance, mirrored),
                                        incident.irradiance);
    }
    return paint_radiance(&queue->marble->paint, point->albedo, point->glow, incident.irradiance,
                          v3_scale(incident.sheen, vmax(point->gloss, vsplat(0))));
}

void KERNEL(shade_paint)(PaintQueue *queue) {
    const PaintLight *light = &queue->light->paint;
    const int count = divide_up(queue->count, LANES);
    PaintPoint points[SPAN / LANES];
    IncidentLight incident[SPAN / LANES];
    for (int v = 0; v < count; v++) read_paint_points(&points[v], queue, v * LANES);
    gather_soft_light(incident, points, count, queue);
    for (int i = 0; i < light->lamp_count; i++)
        gather_lamp(incident, points, count, &light->lamps[i], queue->marble);

    Span3 terms;
    alignas(64) float indices[SPAN];
    for (int v = 0, i = 0; v < count; v++, i += LANES) {
        v3_store(&terms, i,
                 v3_multiply(radiance_of(&points[v], incident[v], queue), points[v].weight));
        vstore(indices + i, points[v].sum);
    }
    KERNEL(add_exactly)(queue->sums, indices, &terms, NULL, queue->count);
    queue->count = 0;
}
