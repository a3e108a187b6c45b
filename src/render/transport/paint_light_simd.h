/* Reads the light that falls on a hit on paint, and hands it to the paint's material. */
#pragma once

#include "image/color_map_simd.h"
#include "image/voxels_simd.h"
#include "light/radiance_map_simd.h"
#include "render/interior/shape_simd.h"
#include "render/lights/lamp_simd.h"
#include "render/materials/paint_simd.h"
#include "render/transport/baked_light.h"

/* A shadow is read this many cells off the surface, which would otherwise shadow itself. */
#define SHADOW_BIAS 0.8F

/* The refracted ray of a far lamp that passes through a point, in the lamp's axes. */
typedef struct {
    vvec3 to_lamp;   /* its direction, backwards */
    vfloat to_entry; /* multiplies the point's x and y into those at which it met the ball */
    vfloat vergence; /* 1 over the distance to where it crosses the axis */
} LampRay;

/* A ray that the ball turns by the angle d crosses the lamp's axis at 1 / g radii past the centre,
 * where g^2 = ior^2 + 1 - 2 ior cos d. So g gives the ray through a point, and that ray gives a
 * better g. The first guess is fitted to the usual indices, and no ray is turned more than a
 * grazing one. */
SIMD LampRay lamp_ray_through(vvec3 point, float ior) {
    const vfloat off_axis = point.x * point.x + point.y * point.y;
    vfloat g = (ior - 1) * (1 + 0.9F * off_axis), along = 1 + g * point.z;
    const vfloat cosine = along / vsqrt(g * g * off_axis + along * along + 1e-12F);
    g = vsqrt(vmin(2 * ior * (1 - cosine) + (ior - 1) * (ior - 1), vsplat(ior * ior - 1)));
    along = 1 + g * point.z;
    const vfloat scale = 1 / vsqrt(g * g * off_axis + along * along + 1e-12F);
    return (LampRay){v3_scale((vvec3){g * point.x, g * point.y, along}, scale), ior * scale,
                     g * scale};
}

/* One lamp's light at a point, on whichever side of the surface faces it. */
typedef struct {
    vvec3 color;   /* on paint that faces the lamp */
    vfloat cosine; /* between the surface's normal and the way to the lamp */
    vvec3 to_lamp; /* in the lamp's axes */
} LampSample;

SIMD LampSample sample_lamp(const PaintLamp *lamp, float ior, vvec3 point, vvec3 normal) {
    const Voxels *cells = &lamp->cells;
    point = v3_rotate(&lamp->to_lamp, point);
    normal = v3_rotate(&lamp->to_lamp, normal);
    const LampRay ray = lamp_ray_through(point, ior);
    const vfloat cosine = v3_dot(normal, ray.to_lamp),
                 bias =
                     vflip_sign(vsplat(SHADOW_BIAS * 2 * lamp->width / ior / (float)cells->columns),
                                (vuint)cosine);
    point = v3_along(point, normal, bias);
    const vfloat per_width = ray.to_entry * (1 / lamp->width);
    VoxelCell cell;
    voxels_find(&cell, cells, COLOR_WORDS,
                (vvec3){point.x * per_width, point.y * per_width,
                        v3_dot(point, ray.to_lamp) * (1 / lamp->depth)});
    Map near = layer_map(cells, COLOR_WORDS, 0), far = layer_map(cells, COLOR_WORDS, 1);
    near.unit = far.unit = cells->unit;
    const vvec3 share = v3_mix(map_read_color(&near, &cell.near).color,
                               map_read_color(&far, &cell.near).color, cell.deeper);
    /* The light converges between where it was read and the surface. */
    const vfloat gain = vsquare(1 + vmin(bias * cosine * ray.vergence, vsplat(0.2F)));
    return (LampSample){v3_multiply(v3_scale(share, gain), v3_color(lamp->color)), cosine,
                        ray.to_lamp};
}

/* Where a point on one side of a shape lies in the stack of grids, in cells. */
SIMD vvec3 grid_place(const Shape *shape, vmask is_back, vvec3 point, int side) {
    const float middle = (float)(side - 1) / 2, last = (float)side - 1.001F,
                across = middle / shape->bounds.radius, up = middle / shape->bounds.height;
    return (vvec3){vclamp(point.x * across + middle, 0, last),
                   vclamp(point.y * up + middle, 0, last),
                   vclamp(point.z * across + middle, 0, last) +
                       vselect(is_back, vsplat((float)((2 * shape->grid + 1) * side)),
                               vsplat((float)(2 * shape->grid * side)))};
}

SIMD vvec3 read_grids(const Voxels *grids, vvec3 place) {
    const vfloat layer = vfloor(place.z);
    VoxelCell cell = {.deeper = place.z - layer};
    find_cell(&cell.near, place.x, place.y + layer * (float)grids->rows, VECTOR_WORDS,
              grids->columns * VECTOR_WORDS);
    return voxels_read_vector(grids, &cell);
}

SIMD vvec3 read_by_direction(const Map *map, const Rotation *to_world, vvec3 direction) {
    Cell cell;
    map_find(&cell, map, RADIANCE_WORDS, latlong_of_unit(v3_rotate(to_world, direction)));
    return map_read_radiance(map, &cell);
}

/* A marble's paint with its light. */
typedef struct {
    const Marble *marble;
    const MarbleLight *light;
    const Rotation *to_world;
    float glow_gain; /* 0 while light is baked, since what glows lights nothing */
} LitPaint;

/* The radiance that a hit sends back along its beam. */
static inline vvec3 shade_paint(const LitPaint *paint, const SurfaceHit *hit, const Beam *beam) {
    const MarbleLight *light = paint->light;
    const PaintMaterial *material = &paint->marble->paint;
    const Shape *shape = hit->shape;
    const vvec3 point = beam_point(beam, hit->distance), normal = hit->normal,
                ray = beam->direction;
    const float translucency = hit->is_metal ? 0 : material->translucency;

    /* Fine paint is scattered through the glass, and has no grid. The grids have the translucency
     * in them already. */
    vvec3 irradiance = v3_grey(vsplat(0)), sheen = irradiance;
    if (shape->kind->is_fine && light->irradiance.words)
        irradiance = read_by_direction(&light->irradiance, paint->to_world, normal);
    if (!shape->kind->is_fine && light->paint.grids.words)
        irradiance = read_grids(&light->paint.grids,
                                grid_place(shape, hit->is_back, point, light->paint.grids.columns));

    for (const PaintLamp *lamp = light->paint.lamps;
         lamp < light->paint.lamps + light->paint.lamp_count; lamp++) {
        const LampSample sample =
            sample_lamp(lamp, paint->marble->surface.optics.ior, point, normal);
        const vfloat front = lamp_cosine(sample.cosine, lamp->radius);
        irradiance = v3_along(irradiance, sample.color,
                              with_translucency(translucency, front, front - sample.cosine));
        if (material->sheen > 0 && !hit->is_metal)
            sheen = v3_along(sheen, sample.color,
                             front * sheen_lobe(v3_rotate(&lamp->to_lamp, ray),
                                                v3_rotate(&lamp->to_lamp, normal), sample.to_lamp));
    }

    if (hit->is_metal && light->glossy.words)
        irradiance =
            metal_light(irradiance, read_by_direction(&light->glossy, paint->to_world,
                                                      reflect(ray, normal, -v3_dot(ray, normal))));
    return paint_radiance(material, hit->color, hit->glow * paint->glow_gain, irradiance,
                          v3_scale(sheen, 1 - hit->dullness));
}
