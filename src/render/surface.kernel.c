#include "render/surface.h"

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

SIMD vfloat radiance_of(Shares shares, vfloat albedo, vfloat reflected, vfloat diffuse) {
    return shares.single * reflected + (shares.multiple + shares.entering * albedo) * diffuse;
}

/* A base colour may pass 1, but a reflectance above 1 would make the series diverge. */
SIMD vfloat metal_radiance(const Surface *surface, vuint reflectance, vfloat base, vfloat reflected,
                           vfloat diffuse) {
    const vfloat f0 = vmix(vsplat(surface->f0), base, vsplat(surface->metalness));
    const vfloat gain = vmax(f0, vsplat(1));
    Shares shares = share_light(vmin(f0, vsplat(1)), reflectance);
    shares.single *= gain;
    shares.multiple *= gain;
    return radiance_of(shares, base * (1 - surface->metalness), reflected, diffuse);
}

SIMD vvec3 surface_radiance(const Surface *surface, vuint reflectance, vvec3 base, vvec3 reflected,
                            vvec3 diffuse) {
    if (surface->metalness > 0) {
        return (vvec3){metal_radiance(surface, reflectance, base.x, reflected.x, diffuse.x),
                       metal_radiance(surface, reflectance, base.y, reflected.y, diffuse.y),
                       metal_radiance(surface, reflectance, base.z, reflected.z, diffuse.z)};
    }
    const Shares shares = share_light(vsplat(surface->f0), reflectance);
    return (vvec3){radiance_of(shares, base.x, reflected.x, diffuse.x),
                   radiance_of(shares, base.y, reflected.y, diffuse.y),
                   radiance_of(shares, base.z, reflected.z, diffuse.z)};
}

/* Where a vector of samples looks things up. */
typedef struct {
    Cell reflection, diffuse;
    Indices reflectance;
} Lookups;

SIMD void find_lookups(Lookups *lookups, const Lighting *lighting, const Hits *hits, int i) {
    const vvec3 normal = v3_load(&hits->point, i);
    const vfloat facing = vload(hits->cos_incidence + i);
    const vvec3 mirror = v3_along(v3_load(&hits->direction, i), normal, facing + facing);
    map_find(&lookups->reflection, &lighting->reflection, RADIANCE_WORDS, latlong_of_unit(mirror));
    map_find(&lookups->diffuse, &lighting->diffuse, RADIANCE_WORDS, latlong_of_unit(normal));
    vstore_indices(&lookups->reflectance, 2 * vtruncate(facing * (float)REFLECTANCE_STEPS + 0.5F));
}

void KERNEL(shade)(Span3 *restrict sums, const Surface *surface, const Lighting *lighting,
                   const Hits *hits, const float *volume, int count) {
    Lookups lookups[SPAN / LANES];
    for (int i = 0; i < count; i += LANES) find_lookups(&lookups[i / LANES], lighting, hits, i);
    for (int i = 0; i < count; i += LANES) {
        const Lookups *at = &lookups[i / LANES];
        const vvec3 reflected = map_read_radiance(&lighting->reflection, &at->reflection);
        const vvec3 diffuse = map_read_radiance(&lighting->diffuse, &at->diffuse);
        const vuint reflectance =
            vgather(*lighting->reflectance.scale_and_bias, &at->reflectance).pairs[0];
        const vvec3 base =
            v3_mix(v3_color(surface->color_a), v3_color(surface->color_b), vload(volume + i));
        const vvec3 light = surface_radiance(surface, reflectance, base, reflected, diffuse);
        v3_store(sums, i, v3_add(v3_load(sums, i), light));
    }
}

void KERNEL(shade_as_volume)(float *sums, const Hits *hits, const float *volume, int count) {
    for (int i = 0; i < count; i += LANES) {
        vstore(sums + i, vload(sums + i) + vload(volume + i) * vload(hits->coverage + i));
    }
}
