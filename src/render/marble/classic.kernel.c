#include "render/marble/surfaces.h"

#include "light/radiance_map_simd.h"
#include "render/marble/mirror_simd.h"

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
    const vfloat f0 = vmix(vsplat(surface->classic.f0), base, vsplat(surface->classic.metalness));
    const vfloat gain = vmax(f0, vsplat(1));
    Shares shares = share_light(vmin(f0, vsplat(1)), reflectance);
    shares.single *= gain;
    shares.multiple *= gain;
    return weights_of(shares, base * (1 - surface->classic.metalness));
}

SIMD void weigh(vvec3 *reflected, vvec3 *diffuse, const Surface *surface, vuint reflectance,
                vvec3 base) {
    const Shares shares = share_light(vsplat(surface->classic.f0), reflectance);
    const bool is_metal = surface->classic.metalness > 0;
    const Weights red =
        is_metal ? metal_weights(surface, reflectance, base.x) : weights_of(shares, base.x);
    const Weights green =
        is_metal ? metal_weights(surface, reflectance, base.y) : weights_of(shares, base.y);
    const Weights blue =
        is_metal ? metal_weights(surface, reflectance, base.z) : weights_of(shares, base.z);
    *reflected = (vvec3){red.reflected, green.reflected, blue.reflected};
    *diffuse = (vvec3){red.diffuse, green.diffuse, blue.diffuse};
}

void KERNEL(meet_classic)(Span3 *restrict sums, Rays *restrict mirrored, const Shading *shading) {
    const Surface *surface = &shading->marble->surface;
    const Map *irradiance = &surface->classic.irradiance;
    const Hits *hits = shading->hits;
    aim_mirror_rays(mirrored, shading);

    const int vectors = divide_up(hits->count, LANES);
    vvec3 normals[SPAN / LANES], diffuse[SPAN / LANES];
    Indices angles[SPAN / LANES];
    for (int v = 0; v < vectors; v++) {
        normals[v] = normal_at(shading, v * LANES);
        const vfloat facing =
            vmin(vabs(v3_dot(normals[v], v3_load(&hits->direction, v * LANES))), vsplat(1));
        vstore_indices(&angles[v], 2 * vtruncate(facing * (float)REFLECTANCE_STEPS + 0.5F));
    }
    LatLong places[SPAN / LANES];
    Cell cells[SPAN / LANES];
    latlongs_of(places, normals, vectors, AIM_ROUGHLY);
    for (int v = 0; v < vectors; v++) map_find(&cells[v], irradiance, RADIANCE_WORDS, places[v]);
    for (int v = 0; v < vectors; v++) {
        vvec3 reflected;
        weigh(&reflected, &diffuse[v], surface,
              vgather(*surface->classic.reflectance->scale_and_bias, &angles[v]).pairs[0],
              v3_load(&shading->transport->light, v * LANES));
        v3_store(&mirrored->weight, v * LANES, v3_weighed_by_hit(hits, v * LANES, reflected));
    }
    for (int v = 0; v < vectors; v++) {
        const vvec3 lit = v3_multiply(diffuse[v], map_read_radiance(irradiance, &cells[v]));
        v3_accumulate(
            sums, v * LANES,
            v3_weighed_by_hit(hits, v * LANES,
                              v3_along(lit, v3_load(&shading->transport->light, v * LANES),
                                       vsplat(surface->classic.emission))));
    }
}
