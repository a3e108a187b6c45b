/* Reads the light that falls on paint, from the lamps' volumes and the grids of paint_light.h. */
#pragma once

#include "image/color_map_simd.h"
#include "image/voxels_simd.h"
#include "render/interior/shape_simd.h"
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

/* A point on a surface and the lamp's ray through it, in the lamp's axes. A lamp is read in three
 * steps, so that a caller can run each over many vectors: aim_at_lamp(), find_lamp_sample() and
 * read_lamp(). */
typedef struct {
    vvec3 point, normal;
    LampRay ray;
} LampAim;

SIMD LampAim aim_at_lamp(const PaintLamp *lamp, float ior, vvec3 point, vvec3 normal) {
    point = v3_rotate(&lamp->to_lamp, point);
    return (LampAim){point, v3_rotate(&lamp->to_lamp, normal), lamp_ray_through(point, ior)};
}

/* Where a lamp's volume is read, for whichever side of the surface faces the lamp. */
typedef struct {
    VoxelCell cell;
    vfloat cosine; /* between the surface's normal and the way to the lamp */
    vfloat gain;   /* by which the light converges between the cell and the surface */
} LampSample;

SIMD void find_lamp_sample(LampSample *sample, const PaintLamp *lamp, float ior,
                           const LampAim *aim) {
    const Voxels *cells = &lamp->cells;
    const LampRay *ray = &aim->ray;
    const vfloat cosine = v3_dot(aim->normal, ray->to_lamp),
                 bias =
                     vflip_sign(vsplat(SHADOW_BIAS * 2 * lamp->width / ior / (float)cells->columns),
                                (vuint)cosine);
    const vvec3 point = v3_along(aim->point, aim->normal, bias);
    const vfloat per_width = ray->to_entry * (1 / lamp->width);
    voxels_find(&sample->cell, cells, COLOR_WORDS,
                (vvec3){point.x * per_width, point.y * per_width,
                        v3_dot(point, ray->to_lamp) * (1 / lamp->depth)});
    sample->cosine = cosine;
    sample->gain = vsquare(1 + vmin(bias * cosine * ray->vergence, vsplat(0.2F)));
}

/* The lamp's colour on paint that faces it. */
SIMD vvec3 read_lamp(const PaintLamp *lamp, const LampSample *sample) {
    const Voxels *cells = &lamp->cells;
    Map near = layer_map(cells, COLOR_WORDS, 0), far = layer_map(cells, COLOR_WORDS, 1);
    near.unit = far.unit = cells->unit;
    const vvec3 share = v3_mix(map_read_color(&near, &sample->cell.near).color,
                               map_read_color(&far, &sample->cell.near).color, sample->cell.deeper);
    return v3_multiply(v3_scale(share, sample->gain), v3_color(lamp->color));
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

SIMD void find_in_grids(VoxelCell *cell, const Voxels *grids, vvec3 place) {
    const vfloat layer = vfloor(place.z);
    cell->deeper = place.z - layer;
    find_cell(&cell->near, place.x, place.y + layer * (float)grids->rows, VECTOR_WORDS,
              grids->columns * VECTOR_WORDS);
}
