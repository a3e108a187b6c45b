/* Reads the light that falls on a hit on paint, and hands it to the paint's material. */
#pragma once

#include "image/voxels_simd.h"
#include "light/radiance_map_simd.h"
#include "render/interior/shape_simd.h"
#include "render/materials/paint_simd.h"
#include "render/transport/paint_light.h"

/* Chosen by eye: paint that hides some light gives this much of it back, in its own colour. */
#define BOUNCED 0.5F

/* The key light is only an estimate, so a shadow never takes more than this share of all light. */
#define MOST_OF_KEY 0.85F

/* A shadow is read this many cells off the surface, which would otherwise shadow itself. */
#define SHADOW_BIAS 1.9F

SIMD vvec3 read_environment(const PaintLight *light, const Map *map, vvec3 direction) {
    Cell cell;
    map_find(&cell, map, RADIANCE_WORDS, latlong_of_unit(v3_rotate(&light->to_world, direction)));
    return map_read_radiance(map, &cell);
}

SIMD vfloat key_visibility(const PaintLight *light, vvec3 point, vvec3 normal, vmask is_shadowed) {
    const Voxels *shadow = &light->shadow;
    if (!shadow->words || !vany(is_shadowed)) return vsplat(1);
    const vvec3 place = v3_along(point, normal, vsplat(SHADOW_BIAS * 2 / (float)shadow->columns));
    return vselect(is_shadowed, voxels_at(shadow, v3_rotate(&light->to_key, place)), vsplat(1));
}

/* `shade` scales how much the paint hides from itself. */
SIMD IncidentLight incident_light(const PaintLight *light, float shade, const SurfaceHit *hit,
                                  vvec3 point, vvec3 normal, vmask is_shadowed) {
    const vvec3 open = read_environment(light, &light->irradiance, normal),
                full = v3_scale(v3_color(light->key_light),
                                vmax(v3_dot(normal, v3_splat(light->key)), vsplat(0))),
                key = {vmin(full.x, MOST_OF_KEY * open.x), vmin(full.y, MOST_OF_KEY * open.y),
                       vmin(full.z, MOST_OF_KEY * open.z)};
    const vfloat shadow = shade * (1 - key_visibility(light, point, normal,
                                                      vboth(is_shadowed, vpositive(v3_peak(key)))));
    const vvec3 hidden = v3_along(v3_scale(key, shadow), v3_subtract(open, key),
                                  shade * (1 - hit->ambient_visibility)),
                lost = v3_along(v3_grey(vsplat(1)), v3_saturate(hit->color), vsplat(-BOUNCED));
    return (IncidentLight){v3_subtract(open, v3_multiply(hidden, lost)), v3_scale(key, 1 - shadow),
                           v3_splat(light->key)};
}

/* The radiance that a hit sends back along its beam. Shadows fall only in the lanes of the mask. */
static vvec3 shade_paint(const PaintMaterial *paint, const PaintLight *light, const SurfaceHit *hit,
                         const Beam *beam, vmask is_shadowed) {
    const vvec3 emitted = v3_scale(hit->color, vsplat(hit->glow)),
                point = beam_point(beam, hit->distance), normal = hit->normal,
                ray = beam->direction;
    if (!light->irradiance.words) return emitted;
    const IncidentLight front =
        incident_light(light, paint->shade, hit, point, normal, is_shadowed);
    if (hit->is_metal) {
        const vvec3 mirrored =
            read_environment(light, &light->glossy, reflect(ray, normal, -v3_dot(ray, normal)));
        return v3_add(emitted, metal_radiance(hit->color, &front, mirrored));
    }
    vvec3 behind = front.total;
    if (paint->translucency > 0)
        behind = incident_light(light, paint->shade, hit, point, v3_scale(normal, vsplat(-1)),
                                is_shadowed)
                     .total;
    return v3_add(emitted, paint_radiance(paint, hit->color, ray, normal, &front, behind));
}
