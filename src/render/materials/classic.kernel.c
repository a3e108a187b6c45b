/* The classic material: a GGX reflection by Karis's split sum ("Real Shading in Unreal Engine 4",
 * 2013), over a Lambert term that gets the energy which the reflection leaves. */
#include "light/radiance_map_simd.h"
#include "render/materials/surface_simd.h"

/* Where the light that meets the surface goes. The three add up to 1. */
typedef struct {
    vfloat single;   /* reflected once, about the mirror direction */
    vfloat multiple; /* reflected between microfacets, and so in every direction */
    vfloat entering;
} Shares;

/* Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting",
 * 2019. Light that a perfect mirror's single bounce loses is scattered again and again, each
 * time by the mean Fresnel reflectance: a geometric series. `f0` is the reflectance head on, and
 * Schlick's curve has the mean f0 + (1 - f0) / 21. `reflectance` packs the split sum's scale and
 * bias. */
SIMD Shares share_light(vfloat f0, vuint reflectance) {
    const vfloat scale = vlow_half(reflectance) * (1.0F / UINT16_MAX);
    const vfloat bias = vhigh_half(reflectance) * (1.0F / UINT16_MAX);
    const vfloat single = f0 * scale + bias;
    const vfloat again = (1 - scale - bias) * (f0 * (20.0F / 21) + 1.0F / 21);
    const vfloat multiple = single * again / (1 - again);
    return (Shares){single, multiple, 1 - single - multiple};
}

/* What multiplies the reflected ray's radiance, and what multiplies the irradiance, in one
 * channel. */
typedef struct {
    vfloat reflected, diffuse;
} Weights;

SIMD Weights weights_of(Shares shares, vfloat albedo) {
    return (Weights){shares.single, shares.multiple + shares.entering * albedo};
}

/* One channel of a surface that is more than plain paint. `f0` is the reflectance of its part that
 * is no metal, and `metal_f0` that of the rest. A base colour may pass 1, but a reflectance above 1
 * would make the series diverge. */
SIMD Weights blended_weights(vfloat f0, vfloat metal_f0, vfloat metalness, vuint reflectance,
                             vfloat base) {
    f0 = vmix(f0, metal_f0, metalness);
    const vfloat gain = vmax(f0, vsplat(1));
    Shares shares = share_light(vmin(f0, vsplat(1)), reflectance);
    shares.single *= gain;
    shares.multiple *= gain;
    return weights_of(shares, base * (1 - metalness));
}

/* The f0 with which Schlick's curve has a thin film's reflectance at each hit's own angle. */
SIMD vvec3 f0_of_thin_film(const SurfacePoints *points, int i) {
    const vfloat cosine = vload(points->hits->cos_incidence + i),
                 rise = vmin(vsquare(vsquare(1 - cosine)) * (1 - cosine), vsplat(0.99F));
    const vvec3 reflectance =
        thin_film_reflectance(&points->surface->thin_film, point_on_marble(points, i), cosine);
    return v3_saturate(v3_scale(v3_subtract(reflectance, v3_grey(rise)), 1 / (1 - rise)));
}

/* Marks are never metal. A thin film scales a metal's reflectance as it does its stand-in's. */
SIMD void find_blended_weights(Weights weights[3], const SurfacePoints *points, int i,
                               vuint reflectance, vvec3 base) {
    const Surface *surface = points->surface;
    const vfloat metalness =
        surface->classic.metalness * (points->covers ? 1 - vload(points->covers + i) : vsplat(1));
    vvec3 f0 = v3_grey(vsplat(surface->classic.f0)), metal = base;
    if (surface->thin_film.reflectance) {
        f0 = f0_of_thin_film(points, i);
        metal = v3_multiply(base, v3_scale(f0, vsplat(1 / (surface->thin_film.bare_f0 + 1e-3F))));
        const vfloat most = vmax(v3_peak(base), vsplat(1));
        metal = (vvec3){vmin(metal.x, most), vmin(metal.y, most), vmin(metal.z, most)};
    }
    weights[0] = blended_weights(f0.x, metal.x, metalness, reflectance, base.x);
    weights[1] = blended_weights(f0.y, metal.y, metalness, reflectance, base.y);
    weights[2] = blended_weights(f0.z, metal.z, metalness, reflectance, base.z);
}

SIMD void weigh(vvec3 *reflected, vvec3 *diffuse, const SurfacePoints *points, int i,
                vuint reflectance, vvec3 base) {
    const Surface *surface = points->surface;
    Weights weights[3];
    if (surface->classic.metalness > 0 || surface->thin_film.reflectance) {
        find_blended_weights(weights, points, i, reflectance, base);
    } else {
        const Shares shares = share_light(vsplat(surface->classic.f0), reflectance);
        weights[0] = weights_of(shares, base.x);
        weights[1] = weights_of(shares, base.y);
        weights[2] = weights_of(shares, base.z);
    }
    *reflected = (vvec3){weights[0].reflected, weights[1].reflected, weights[2].reflected};
    *diffuse = (vvec3){weights[0].diffuse, weights[1].diffuse, weights[2].diffuse};
}

void KERNEL(reflect_from_classic)(Span3 *restrict light, Rays *restrict reflected,
                                  const SurfacePoints *points, const Span3 *base_colors,
                                  const Map *irradiance, float emission) {
    const ClassicMaterial *material = &points->surface->classic;
    const MarbleHits *hits = points->hits;
    const int vectors = divide_up(hits->count, LANES);
    vvec3 normals[SPAN / LANES], diffuse[SPAN / LANES];
    Indices angles[SPAN / LANES];
    for (int v = 0; v < vectors; v++) {
        normals[v] = shading_normal(points, v * LANES);
        const vfloat facing =
            vmin(vabs(v3_dot(normals[v], v3_load(&hits->direction, v * LANES))), vsplat(1));
        vstore_indices(&angles[v], 2 * vtruncate(facing * (float)REFLECTANCE_STEPS + 0.5F));
    }
    LatLong places[SPAN / LANES];
    Cell cells[SPAN / LANES];
    latlongs_of(places, normals, vectors, AIM_ROUGHLY);
    for (int v = 0; v < vectors && irradiance->words; v++)
        map_find(&cells[v], irradiance, RADIANCE_WORDS, places[v]);
    for (int v = 0; v < vectors; v++) {
        vvec3 specular;
        weigh(&specular, &diffuse[v], points, v * LANES,
              vgather(*material->reflectance->scale_and_bias, &angles[v]).pairs[0],
              v3_load(base_colors, v * LANES));
        v3_store(&reflected->throughput, v * LANES, v3_times_throughput(hits, v * LANES, specular));
    }
    for (int v = 0; v < vectors; v++) {
        const vvec3 lit = irradiance->words
                              ? v3_multiply(diffuse[v], map_read_radiance(irradiance, &cells[v]))
                              : v3_grey(vsplat(0));
        v3_accumulate(
            light, v * LANES,
            v3_times_throughput(hits, v * LANES,
                                v3_along(lit, v3_load(base_colors, v * LANES), vsplat(emission))));
    }
}
