// The glossy ball that the cloud paints. It is three.js's fragment shader, and follows march.glsl.

#include <common>
#include <dithering_pars_fragment>
#ifdef OWN_TONE_MAP
#define toneMappingExposure exposure
#include <tonemapping_pars_fragment>
#endif

uniform mat4 modelMatrix;
uniform mat3 toMarble;      // from the mesh's axes
uniform mat3 toEnvironment; // from the world's

uniform sampler2D reflectionMap;  // the environment, blurred by the roughness
uniform sampler2D irradianceMap;  // over pi, by the normal
uniform sampler2D reflectanceMap; // it is f0 * red + green, by the cosine of the view angle
uniform sampler2D scratchesMap;
uniform float brightness, metalness, ior, emission, scratchDepth;

varying vec3 meshPoint, meshRay;

// The true sphere has none of the mesh's facets. A pixel on the outline may just miss it.
vec3 entryOf(vec3 ray) {
    vec3 nearest = meshPoint - ray * dot(meshPoint, ray);
    return normalize(nearest - ray * sqrt(max(1.0 - dot(nearest, nearest), 0.0)));
}

// How far a direction turns along a pixel's shorter side. Unlike u, it has no seam.
float footprintOf(vec3 direction) {
    return min(length(dFdx(direction)), length(dFdy(direction)));
}

vec3 filtered(sampler2D map, vec3 direction, float footprint) {
    float texels = footprint * float(textureSize(map, 0).x) / PI2;
    return textureLod(map, latLongOf(direction), log2(max(texels / 1.3, 1.0))).rgb;
}

vec3 normalAt(vec3 entry, float footprint) {
#ifdef HAS_SCRATCHES
    vec3 point = toMarble * entry, east = normalize(vec3(-point.z, 0.0, point.x + 1e-9));
    vec3 tilt = 2.0 * filtered(scratchesMap, point, footprint) - 1.0;
    vec3 bump = (east * tilt.x + cross(east, point) * tilt.y) * scratchDepth / max(tilt.z, 0.1);
    return normalize(entry + bump * toMarble);
#else
    return entry;
#endif
}

// Light that bounces between microfacets is a geometric series: see Fdez-Aguera, "A
// Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting", 2019.
vec3 shade(vec3 base, vec3 normal, vec3 ray, float footprint) {
    float facing = min(abs(dot(normal, ray)), 1.0), texels = float(textureSize(reflectanceMap, 0).x);
    vec2 split = textureLod(reflectanceMap, vec2((facing * (texels - 1.0) + 0.5) / texels, 0.5), 0.0).rg;

    // A base colour may pass 1, but a reflectance above 1 would make the series diverge.
    vec3 f0 = mix(vec3(pow2((ior - 1.0) / (ior + 1.0))), base, metalness), gain = max(f0, 1.0);
    vec3 single = f0 / gain * split.x + split.y;
    vec3 again = (1.0 - split.x - split.y) * mix(f0 / gain, vec3(1.0), 1.0 / 21.0);
    vec3 multiple = single * again / (1.0 - again);
    vec3 diffuse = multiple * gain + (1.0 - single - multiple) * base * (1.0 - metalness);

    mat3 outwards = toEnvironment * mat3(modelMatrix);
    vec3 mirrored = filtered(reflectionMap, normalize(outwards * (ray + 2.0 * facing * normal)), footprint);
    vec3 irradiance = textureLod(irradianceMap, latLongOf(outwards * normal), 0.0).rgb;
    return brightness * (single * gain * mirrored + diffuse * irradiance) + emission * base;
}

// Scratches are thinner than a pixel, and would flicker. They get several samples, which share the march.
#ifdef HAS_SCRATCHES
const vec2 SAMPLES[4] = vec2[](vec2(-0.375, 0.125), vec2(-0.125, -0.375), vec2(0.125, 0.375), vec2(0.375, -0.125));
#else
const vec2 SAMPLES[1] = vec2[](vec2(0.0));
#endif

vec3 shadePixel(vec3 base, vec3 entry, vec3 ray) {
    float count = float(SAMPLES.length());
    float onSurface = footprintOf(entry) / sqrt(count), inMirror = footprintOf(reflect(ray, entry)) / sqrt(count);
    mat2x3 pixel = mat2x3(dFdx(entry), dFdy(entry));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES.length(); i++)
        sum += shade(base, normalAt(normalize(entry + pixel * SAMPLES[i]), onSurface), ray, inMirror);
    return sum / count;
}

void main() {
    vec3 ray = normalize(meshRay), entry = entryOf(ray);
#ifdef VOLUME_PASS
    if (length(cross(meshPoint, ray)) > 1.0) discard;
    gl_FragColor = vec4(marchCloud(toMarble * entry, toMarble * ray).aaa, 1.0);
#else
    gl_FragColor = vec4(shadePixel(marchCloud(toMarble * entry, toMarble * ray).rgb, entry, ray), 1.0);
#ifdef OWN_TONE_MAP
    gl_FragColor.rgb = saturate(OWN_TONE_MAP(gl_FragColor.rgb));
#endif
#include <tonemapping_fragment>
#include <colorspace_fragment>
#include <dithering_fragment>
#endif
}
