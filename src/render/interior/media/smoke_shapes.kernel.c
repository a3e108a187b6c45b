/* The density of each generated shape of smoke, as a formula in a point that the shears have
 * moved (`stirred`). The constants were chosen by eye. */
#include "render/interior/media/smoke_shapes.h"

#include "noise/perlin_simd.h"
#include "render/core/span_simd.h"

/* A bump that falls from 1 at a distance of 0 to 0 at a distance of 1. It takes the distance
 * squared. */
SIMD vfloat bell(vfloat squared) { return vsquare(vmax(1 - squared, vsplat(0))); }

SIMD vfloat noise_at(const SmokeRecipe *recipe, vvec3 point, float frequency) {
    return perlin(lattice_point(
        v3_scale(v3_add(point, v3_float3(recipe->drift)), vsplat(frequency)), recipe->seed));
}

/* Rotates a point about the y axis. */
SIMD vvec3 turned(vvec3 point, vfloat turns) {
    const vfloat cosine = vcos_turns(turns), sine = vsin_turns(turns);
    return (vvec3){point.x * cosine - point.z * sine, point.y, point.x * sine + point.z * cosine};
}

/* A heap of round billows, with a flatter base. */
SIMD vfloat cumulus(const SmokeRecipe *recipe, vvec3 point) {
    const vfloat height = point.y + 0.12F,
                 inside = 0.46F - v3_length((vvec3){point.x, vmax(height * 1.05F, height * -2.4F),
                                                    point.z});
    if (!vany(vless(vsplat(-0.4F), inside))) return vsplat(0);
    const vfloat billows = 0.3F * vabs(noise_at(recipe, point, 2.4F)) +
                           0.14F * vabs(noise_at(recipe, point, 5.7F)) +
                           0.06F * vabs(noise_at(recipe, point, 13));
    return vsmooth((inside + vmin(billows, vsplat(0.39F))) * 16);
}

/* How much the shears compress the figure along one of its normals: the length of `direction`
 * after the chain rule has carried it back through every shear. */
SIMD vfloat squeeze_along(const SmokeRecipe *recipe, vvec3 stirred, vvec3 direction) {
    for (const Shear *shear = recipe->shears + SHEARS; shear-- > recipe->shears;) {
        const vvec3 cycles = v3_float3(shear->cycles), slide = v3_float3(shear->slide);
        const vfloat phase = v3_dot(stirred, cycles) + shear->phase;
        stirred = v3_along(stirred, slide, -vsin_turns(phase));
        direction = v3_along(direction, cycles,
                             (float)(2 * PI) * vcos_turns(phase) * v3_dot(direction, slide));
    }
    return v3_length(direction);
}

/* A drop that has fallen: a rolled-up ring, and the veil that trails from it. Where stirring has
 * made the veil thinner than a cell, it is drawn that thick and as much fainter. */
SIMD vfloat ink(const SmokeRecipe *recipe, vvec3 point) {
    const float most_width = 0.16F, width = 0.022F, stretch = 0.6F;
    const vfloat out = vhypot(point.x, point.z), above = point.y + 0.3F,
                 reach = vhypot(out, above * stretch) + 1e-6F,
                 inner = vhypot(out, above * stretch * 0.7F);
    const vfloat ring = bell((vsquare(out - 0.4F) + vsquare(above + 0.04F)) * 60),
                 trail = vsmooth(above * 5 + 0.9F) * vsmooth((0.85F - point.y) * 2);
    if (!vany(vpositive(vwhere(vless(reach, vsplat(0.42F + most_width)), trail)))) return ring;

    const vvec3 normal =
        v3_scale((vvec3){point.x, above * (stretch * stretch), point.z}, 1 / reach);
    const vfloat drawn = vclamp(squeeze_along(recipe, point, normal) * (3.2F / (float)recipe->side),
                                width, most_width);
    const vfloat veils = 0.45F * bell(vsquare((reach - 0.42F) / drawn)) +
                         0.8F * bell(vsquare((inner - 0.17F) / drawn));
    return ring + vwhere(vless(reach, vsplat(0.42F + most_width)), veils * trail * (width / drawn));
}

/* Two logarithmic arms in a thin disc, and a bulge. */
SIMD vfloat galaxy(const SmokeRecipe *recipe, vvec3 point) {
    const vfloat out = vhypot(point.x, point.z) + 1e-3F,
                 disc = bell(vsquare(point.y / (0.11F - 0.06F * vmin(out, vsplat(1))))) *
                        bell(vsquare(out * 1.22F));
    const vfloat glow = out * out + vsquare(point.y * 1.9F),
                 bulge = bell(glow * 7) * 0.012F / (glow + 0.008F);
    if (!vany(vpositive(disc))) return bulge;
    const vfloat arms = vsquare(
        0.5F + 0.5F * vsin_turns(2 * vatan2_turns(point.z, point.x) + 1.05F * vlog2(out + 0.06F)));
    const vfloat knots =
        vsaturate(0.55F + 0.8F * noise_at(recipe, point, 11) + 0.6F * noise_at(recipe, point, 24));
    return bulge + disc * (0.025F + 0.5F * arms * arms * knots);
}

/* A funnel, whose wall is drawn out into ropes. */
SIMD vfloat vortex(const SmokeRecipe *recipe, vvec3 point) {
    const vfloat up = vsaturate(point.y * 0.72F + 0.58F),
                 radius = 0.045F + 0.5F * up * up * up + 0.06F * up;
    const vfloat wall = bell(vsquare((vhypot(point.x, point.z) - radius) / (0.045F + 0.13F * up))) *
                        vsmooth((0.62F - point.y) * 5) * vsmooth((point.y + 0.85F) * 8);
    if (!vany(vpositive(wall))) return wall;
    const vvec3 wound = turned(point, point.y * 1.6F + 3 * recipe->turn);
    const vvec3 unit = {wound.x / (radius + 0.1F), point.y * 2.5F, wound.z / (radius + 0.1F)};
    return wall *
           vsmooth(0.4F + noise_at(recipe, unit, 1.6F) + 0.6F * noise_at(recipe, unit, 4.5F));
}

/* Arcs from a bright ball, each of which spreads where it meets the glass. They run to the
 * twelve corners of an icosahedron. Taking absolute coordinates leaves only three corners to
 * test. */
SIMD vfloat plasma(const SmokeRecipe *recipe, vvec3 point, vvec3 stirred) {
    const vfloat out = v3_length(point);
    const vvec3 bent = v3_mix(point, stirred, vsaturate(out * 1.6F - 0.1F));
    const vfloat x = vabs(bent.x), y = vabs(bent.y), z = vabs(bent.z);
    const float longer = 0.8506508F, shorter = 0.5257311F;
    const vfloat along = vmax(vmax(longer * x + shorter * y, longer * y + shorter * z),
                              longer * z + shorter * x),
                 aside = vmax(v3_dot(bent, bent) - along * along, vsplat(0));
    const vfloat width = (0.008F + 3.5F / (float)recipe->side) + 0.06F * vsmooth(out * 4 - 3);
    return bell(vsquare(out * out * 32)) + 0.03F * bell(out * out * 4) +
           (0.55F * bell(aside / (width * width)) * (0.028F / width) + 0.022F * bell(aside * 70));
}

SIMD vfloat density_of(const SmokeRecipe *recipe, vvec3 point, vvec3 stirred) {
    switch (recipe->shape) {
    case SHAPE_CLOUD: return cumulus(recipe, stirred);
    case SHAPE_INK: return ink(recipe, stirred);
    case SHAPE_GALAXY: return galaxy(recipe, stirred);
    case SHAPE_VORTEX: return vortex(recipe, stirred);
    default: return plasma(recipe, point, stirred);
    }
}

/* Each shear runs over all the points before the next, so that the CPU can overlap them. */
void KERNEL(find_shape_densities)(uint16_t *codes, const SmokeRecipe *recipe, const Span3 *points,
                                  int count) {
    const int vectors = divide_up(count, LANES);
    vvec3 stirred[SPAN / LANES];
    for (int v = 0; v < vectors; v++) {
        stirred[v] = v3_load(points, v * LANES);
        if (recipe->shape == SHAPE_GALAXY) stirred[v] = turned(stirred[v], vsplat(recipe->turn));
    }
    for (const Shear *shear = recipe->shears; shear < recipe->shears + SHEARS; shear++) {
        const Shear own = *shear;
        for (int v = 0; v < vectors; v++)
            stirred[v] =
                v3_along(stirred[v], v3_float3(own.slide),
                         vsin_turns(v3_dot(stirred[v], v3_float3(own.cycles)) + own.phase));
    }
    for (int v = 0; v < vectors; v++)
        vstore_unorm16(codes + (ptrdiff_t)v * LANES,
                       vsaturate(density_of(recipe, v3_load(points, v * LANES), stirred[v])));
}
