#include "render/shade/surface.h"

#include "light/radiance_map_simd.h"
#include "render/span_simd.h"

/* Where the light that meets the surface goes. The three add up to 1. */
typedef struct {
    vfloat single;   /* reflected once, about the mirror direction */
    vfloat multiple; /* reflected between microfacets, and so in every direction */
    vfloat entering;
} Shares;

/* Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting", 2019.
 * Light that a perfect mirror's single bounce loses is scattered again and again, each time by the
 * mean Fresnel reflectance: a geometric series. Schlick's curve has the mean f0 + (1 - f0) / 21. */
SIMD Shares share_light(vfloat f0, vuint reflectance) {
    const vfloat scale = vlow_half(reflectance) * (1.0F / UINT16_MAX);
    const vfloat bias = vhigh_half(reflectance) * (1.0F / UINT16_MAX);
    const vfloat single = f0 * scale + bias;
    const vfloat again = (1 - scale - bias) * (f0 * (20.0F / 21) + 1.0F / 21);
    const vfloat multiple = single * again / (1 - again);
    return (Shares){single, multiple, 1 - single - multiple};
}

/* What multiplies each of the two lights, in one channel. */
typedef struct {
    vfloat reflected, diffuse;
} Weights;

SIMD Weights weights_of(Shares shares, vfloat albedo) {
    return (Weights){shares.single, shares.multiple + shares.entering * albedo};
}

/* A base colour may pass 1, but a reflectance above 1 would make the series diverge. */
SIMD Weights metal_weights(const Surface *surface, vuint reflectance, vfloat base) {
    const vfloat f0 = vmix(vsplat(surface->f0), base, vsplat(surface->metalness));
    const vfloat gain = vmax(f0, vsplat(1));
    Shares shares = share_light(vmin(f0, vsplat(1)), reflectance);
    shares.single *= gain;
    shares.multiple *= gain;
    return weights_of(shares, base * (1 - surface->metalness));
}

SIMD void weigh(vvec3 *reflected, vvec3 *diffuse, const Surface *surface, vuint reflectance,
                vvec3 base) {
    const Shares shares = share_light(vsplat(surface->f0), reflectance);
    const bool is_metal = surface->metalness > 0;
    const Weights red =
        is_metal ? metal_weights(surface, reflectance, base.x) : weights_of(shares, base.x);
    const Weights green =
        is_metal ? metal_weights(surface, reflectance, base.y) : weights_of(shares, base.y);
    const Weights blue =
        is_metal ? metal_weights(surface, reflectance, base.z) : weights_of(shares, base.z);
    *reflected = (vvec3){red.reflected, green.reflected, blue.reflected};
    *diffuse = (vvec3){red.diffuse, green.diffuse, blue.diffuse};
}

/* Where a vector of samples looks things up. */
typedef struct {
    Cell reflection, diffuse;
    Indices reflectance;
} Lookups;

SIMD void find_lookups(Lookups *lookups, Rays *mirrored, const Lighting *lighting, const Hits *hits,
                       const Span3 *bumps, int i) {
    const vvec3 ray = v3_load(&hits->direction, i), point = v3_load(&hits->point, i);
    const vvec3 normal = bumps ? v3_normalize(v3_add(point, v3_load(bumps, i))) : point;
    const vfloat facing =
        bumps ? vmin(vabs(v3_dot(normal, ray)), vsplat(1)) : vload(hits->cos_incidence + i);
    const vvec3 mirror = v3_along(ray, normal, facing + facing);
    if (mirrored) {
        v3_store(&mirrored->origin, i, point);
        v3_store(&mirrored->direction, i, mirror);
        vstore(mirrored->footprint + i, 2 * hits->spacing / (facing + 0.05F));
    } else {
        map_find(&lookups->reflection, &lighting->reflection, RADIANCE_WORDS,
                 latlong_of_unit(mirror));
    }
    map_find(&lookups->diffuse, &lighting->diffuse, RADIANCE_WORDS, latlong_of_unit(normal));
    vstore_indices(&lookups->reflectance, 2 * vtruncate(facing * (float)REFLECTANCE_STEPS + 0.5F));
}

void KERNEL(shade)(Span3 *restrict sums, Rays *restrict mirrored, const Surface *surface,
                   const Lighting *lighting, const Hits *hits, const Span3 *colors,
                   const Span3 *bumps, int count) {
    Lookups lookups[SPAN / LANES];
    for (int i = 0; i < count; i += LANES)
        find_lookups(&lookups[i / LANES], mirrored, lighting, hits, bumps, i);
    for (int i = 0; i < count; i += LANES) {
        const Lookups *at = &lookups[i / LANES];
        const vvec3 base = v3_load(colors, i);
        vvec3 reflected, diffuse;
        weigh(&reflected, &diffuse, surface,
              vgather(*lighting->reflectance->scale_and_bias, &at->reflectance).pairs[0], base);
        vvec3 light = v3_multiply(diffuse, map_read_radiance(&lighting->diffuse, &at->diffuse));
        if (surface->emission > 0) light = v3_along(light, base, vsplat(surface->emission));
        if (mirrored) {
            v3_store(&mirrored->weight, i, reflected);
        } else {
            light = v3_add(light, v3_multiply(reflected, map_read_radiance(&lighting->reflection,
                                                                           &at->reflection)));
        }
        v3_accumulate(sums, i, light);
    }
}
