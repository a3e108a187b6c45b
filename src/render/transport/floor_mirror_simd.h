/* The marbles' mirror images, which fade with distance as on a satin finish. */
#pragma once

#include "light/radiance_map_simd.h"
#include "render/core/span_simd.h"
#include "render/materials/floor_simd.h"
#include "render/transport/floor_mirror.h"
#include "render/transport/floor_sample_simd.h"

/* This was chosen by eye. */
#define MIRROR_BLUR (1 / 30.0F) /* of a marble's image, over one radius from the contact */

/* What a vector of landings mirrors. */
typedef struct {
    vvec3 way;    /* from the camera's mirror image */
    vvec3 light;  /* times the share */
    vfloat share; /* before the floor's own reflectance */
} Reflection;

/* Lays one impostor over those behind it. */
SIMD void lay_impostor(Reflection *reflection, const Impostor *impostor, vvec3 place) {
    const vvec3 seen = v3_rotate(&impostor->to_camera, reflection->way);
    const float side = (float)impostor->map.width,
                widest = (impostor->radius + MIRROR_BLUR * MOST_MIRROR_BLUR * 0.51F * side) /
                         impostor->focal_length;
    if (!vany(vless(seen.x * seen.x + seen.y * seen.y, vsquare(seen.z * widest)))) return;
    const vfloat scale = impostor->focal_length / vmax(-seen.z, vsplat(1e-6F)), x = seen.x * scale,
                 y = seen.y * scale;
    const vfloat out =
        vhypot(place.x - (float)impostor->ball.centre.x, place.z - (float)impostor->ball.centre.z) *
        (float)(1 / impostor->ball.radius);
    const vfloat blur = MIRROR_BLUR * side * vmin(0.3F + out, vsplat(MOST_MIRROR_BLUR));
    const vfloat coverage =
        vwhere(vless(seen.z, vsplat(0)), vsmooth((impostor->radius - vhypot(x, y)) / blur + 0.5F));
    if (!vany(vpositive(coverage))) return;
    Cell cell;
    map_find_flat(&cell, &impostor->map, RADIANCE_WORDS, 0.5F + x / side, 0.5F - y / side,
                  first_mip(&impostor->map));
    const vfloat share = 1 / (1 + 0.5F * out * out);
    reflection->light = v3_mix(reflection->light,
                               v3_scale(map_read_radiance(&impostor->map, &cell), share), coverage);
    reflection->share = vmix(reflection->share, share, coverage);
}

/* Where the landings are in the mirror's view, which is not the rays' own if they come through a
 * lens. */
SIMD Box box_of_samples(const FloorSample *samples, int count, const View *view) {
    const Rotation to_camera = rotation_inverse(view->axes);
    vfloat least[2] = {vsplat(INFINITY), vsplat(INFINITY)}, most[2] = {-least[0], -least[0]};
    for (int i = 0; i < count; i++) {
        const vvec3 seen =
            v3_rotate(&to_camera, v3_subtract(samples[i].hit->point, v3_splat(view->position)));
        const vfloat scale = (float)view->focal_length / vmax(-seen.z, vsplat(1e-6F));
        const vfloat at[] = {
            vclamp((float)view->centre_x + seen.x * scale, 0, (float)view->size.width),
            vclamp((float)view->centre_y - seen.y * scale, 0, (float)view->size.height)};
        for (int k = 0; k < 2; k++)
            least[k] = vmin(least[k], at[k]), most[k] = vmax(most[k], at[k]);
    }
    Extent extents[2] = {{0, 0}, {0, 0}};
    for (int k = 0; k < 2; k++) {
        for (int lane = 0; lane < LANES; lane++)
            extents[k] =
                extent_union(extents[k], (Extent){(int)least[k][lane] - 1, (int)most[k][lane] + 2});
    }
    return (Box){extents[0], extents[1]};
}

SIMD void add_reflections(FloorSample *samples, int count, const Floor *floor,
                          const FloorMirror *mirror, const Rays *rays) {
    const Box box =
        mirror->count > 1 ? box_of_samples(samples, count, &mirror->view) : mirror->impostors->box;
    Reflection reflections[SPAN / LANES];
    for (int i = 0; i < count; i++)
        reflections[i] =
            (Reflection){.way = v3_subtract(samples[i].hit->point,
                                            v3_splat(mirrored_in_floor(mirror->view.position)))};
    for (const Impostor *each = mirror->impostors; each < mirror->impostors + mirror->count;
         each++) {
        if (!boxes_meet(each->box, box)) continue;
        for (int i = 0; i < count; i++) lay_impostor(&reflections[i], each, samples[i].hit->point);
    }
    for (int i = 0; i < count; i++) {
        FloorSample *sample = &samples[i];
        const vfloat reflectance =
            floor_reflectance(&floor->material, -vload(rays->direction.y + sample->hit->start)) *
            sample->bare;
        const vfloat left = 1 - reflectance * reflections[i].share;
        sample->radiance =
            v3_along(v3_scale(sample->radiance, left), reflections[i].light, reflectance);
        sample->transmittance *= left;
    }
}
