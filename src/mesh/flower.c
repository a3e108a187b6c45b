/* A lampwork dahlia that faces +Z, as in a paperweight. The numbers were chosen by eye. */
#include "mesh/figures.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/rotation.h"

/* A ring of petals or of leaves. */
typedef struct {
    int count;
    double length, width;
    double depth; /* of their roots */
    double lift,
        curl; /* their angle up from the flower's plane, and how much more at the tip, in radians */
    double cup; /* how far their sides rise, as a share of their width */
    Color base, tip;
} Whorl;

/* From the back to the front. */
static const Whorl WHORLS[] = {
    {5, 1.12, 0.19, -0.2, 0.1, -0.5, 0.3, {{0.004F, 0.05F, 0.008F}}, {{0.07F, 0.3F, 0.03F}}},
    {11, 0.88, 0.17, -0.13, 0.3, -0.45, 0.45, {{0.3F, 0.003F, 0.03F}}, {{0.9F, 0.3F, 0.4F}}},
    {11, 0.74, 0.15, -0.09, 0.55, -0.45, 0.55, {{0.38F, 0.004F, 0.04F}}, {{0.92F, 0.45F, 0.52F}}},
    {9, 0.58, 0.13, -0.05, 0.8, -0.45, 0.7, {{0.48F, 0.008F, 0.05F}}, {{0.94F, 0.64F, 0.66F}}},
    {7, 0.43, 0.1, -0.02, 0.95, -0.15, 0.8, {{0.58F, 0.02F, 0.07F}}, {{0.95F, 0.82F, 0.78F}}},
};

typedef struct {
    const Whorl *whorl;
    double heading, length, lift, roll;
} Petal;

/* A petal is a flattened drop of glass, cupped across and curved along, with ribs pressed into it.
 */
static SurfacePoint petal_at(double u, double v, const void *shape) {
    const Petal *petal = shape;
    const Whorl *whorl = petal->whorl;
    const Vec3 round = point_on_sphere(u, v), section = point_on_sphere(u, 0.5);
    const double along = (round.y + 1) / 2,
                 side = round.x * mix(0.45, 1.3, along) * (1 - 0.35 * square(square(along))),
                 rib = cos(3 * PI * section.x), angle = petal->lift + whorl->curl * along / 2,
                 rise = whorl->width * (whorl->cup * square(side) + petal->roll * side +
                                        round.z * (0.16 + 0.02 * rib));
    const Vec3 own =
        rotate(rotation_about_x(angle), (Vec3){side * whorl->width, along * petal->length, rise});
    const double paleness = smoothstep(0.3, 1.05, along + 0.14 * square(section.x) - 0.05 * rib);
    return (SurfacePoint){
        vec3_add(rotate(rotation_about_z(petal->heading), own), (Vec3){0, 0, whorl->depth}),
        color_mix(whorl->base, whorl->tip, paleness)};
}

static SurfacePoint stamen_at(double u, double v, const void *centre) {
    const Vec3 round = point_on_sphere(u, v);
    return (SurfacePoint){vec3_along(*(const Vec3 *)centre, round, 0.03),
                          color_mix((Color){{0.5F, 0.15F, 0.004F}}, (Color){{0.95F, 0.68F, 0.05F}},
                                    (round.z + 1) / 2)};
}

marbler_status build_flower(Mesh *mesh, marbler_error *error) {
    enum { STAMENS = 21 };
    for (size_t ring = 0; ring < LENGTH_OF(WHORLS); ring++) {
        const Whorl *whorl = &WHORLS[ring];
        for (int i = 0; i < whorl->count; i++) {
            const uint64_t own = hash_at(ring, i);
            const Petal petal = {
                whorl, 2 * PI * (i + 0.5 * (double)ring + 0.3 * hash_unit(own, 0)) / whorl->count,
                whorl->length * mix(0.9, 1.05, hash_unit(own, 1)),
                whorl->lift + 0.14 * (hash_unit(own, 2) - 0.5), 0.45 * hash_unit(own, 3) - 0.05};
            TRY(add_patch(mesh, petal_at, &petal, 28, 16, error));
        }
    }
    for (int i = 0; i < STAMENS; i++) {
        const double out = 0.115 * sqrt((i + 0.5) / STAMENS), angle = 2 * PI * i * GOLDEN_FRACTION;
        TRY(add_patch(mesh, stamen_at,
                      &(Vec3){out * cos(angle), out * sin(angle), 0.27 - 4 * square(out)}, 12, 6,
                      error));
    }
    return MARBLER_OK;
}
