/* The reflectance of a thin film on a marble's surface. */
#pragma once

#include "image/map_simd.h"
#include "noise/perlin_simd.h"
#include "render/materials/thin_film.h"

/* The swirls in a film's thickness, from -1 to 1. A film drains, so it is thinner towards the top,
 * and two noises stir those level bands. The numbers were chosen by eye. */
SIMD vfloat swirls_at(const ThinFilm *film, vvec3 point) {
    const vvec3 moved = {point.x * 1.2F + film->drift[0], point.y * 1.7F,
                         point.z * 1.2F + film->drift[1]};
    const vfloat stir = perlin(lattice_point(moved, film->seed));
    const vvec3 stirred = {point.x * 2.1F + 2.2F * stir - film->drift[1],
                           point.y * 3.6F - 1.9F * stir,
                           point.z * 2.1F + 1.4F * stir + film->drift[0]};
    const vfloat sum =
        0.5F * stir + 0.55F * perlin(lattice_point(stirred, film->seed + 1)) - 0.8F * point.y;
    return sum / vsqrt(1 + sum * sum);
}

/* `point` is in the marble's axes, and `cos_in_air` is the cosine of the ray's angle outside. A
 * clear film reflects as much of a ray from the inside that would leave at that angle. */
__attribute__((noinline, unused)) static vvec3
thin_film_reflectance(const ThinFilm *film, vvec3 point, vfloat cos_in_air) {
    const Map *table = film->reflectance;
    vfloat row = vsplat(film->thickness / ROW_THICKNESS);
    if (film->variation > 0) row *= 1 + film->variation * swirls_at(film, point);
    Cell cell;
    find_cell(&cell, vsaturate(cos_in_air) * (float)(table->width - 1) + 1,
              vclamp(row + 1, 1, (float)table->height), VECTOR_WORDS, table->row_words);
    return v3_scale(map_read_vector(table, &cell), vsplat(table->unit));
}
