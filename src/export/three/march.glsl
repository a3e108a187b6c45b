// The march through a marble's cloud, in GLSL ES 3.00 and for any engine. It follows Matt Rossman's
// "Magical Marbles in Three.js", after Harry Alisavakis.
//
// Each map is latitude-longitude, with its top row at v = 1. It is filtered linearly, repeats in u
// and is clamped in v. The numbers are those under "volume" in marble.json.

const int MIST = 0, LAYERS = 1, SOLID = 2;

uniform sampler2D heightMap, displacementMap;
uniform bool hasPicture;
uniform sampler2D pictureMap; // it multiplies the ramp

uniform int mode, iterations;
uniform bool blendSlices;
uniform float depth, smoothing, displacement, solidity;

uniform int stopCount;
uniform vec4 stops[16]; // a colour, and its place from 0 to 1

// The displacement is read twice. The two reads scroll against each other or, in a loop, wobble.
uniform float scroll;       // phase + speed * seconds
uniform mat3 ahead, behind; // the identity, unless they wobble

vec2 latLongOf(vec3 direction) {
    const float TURN = 6.28318531;
    return 0.5 + vec2(atan(direction.z, direction.x), 2.0 * atan(direction.y, length(direction.xz))) / TURN;
}

vec3 rampAt(float place) {
    vec3 color = stops[0].rgb;
    for (int i = 1; i < stopCount; i++) {
        vec4 change = stops[i] - stops[i - 1];
        color += change.rgb * clamp((place - stops[i - 1].w) / max(change.w, 1e-6), 0.0, 1.0);
    }
    return color;
}

vec3 displaced(vec3 point) {
    vec2 first = latLongOf(ahead * point), second = latLongOf(behind * point);
    vec3 sum = textureLod(displacementMap, vec2(first.x + scroll, first.y), 0.0).rgb +
               textureLod(displacementMap, vec2(second.x - scroll, 1.0 - second.y), 0.0).rgb;
    return point + displacement * (sum - 1.0);
}

float smoothstepIntegral(float x) {
    float t = clamp(x, 0.0, 1.0);
    return t * t * t * (1.0 - 0.5 * t) + max(x - 1.0, 0.0);
}

// The mean of smoothstep(0, 1, x) over a stretch, so that the cloud's edge may lie between steps.
float meanFill(float x, float stretch) {
    float reach = max(0.5 * stretch, 1.0 / 32.0), middle = min(x, 1.0 + reach);
    float sum = smoothstepIntegral(middle + reach) - smoothstepIntegral(middle - reach);
    return clamp(sum / (2.0 * reach), 0.0, 1.0);
}

// `entry` is on the unit sphere and `ray` has unit length, both in the marble's own axes. It returns
// the cloud's colour, and then V: the share of the steps in cloud, or how high a solid peak is.
vec4 marchCloud(vec3 entry, vec3 ray) {
    float perStep = 1.0 / float(iterations);
    float clear = 1.0, beforeSolid = 0.0, inCloud = 0.0, lastExcess = 0.0;
    vec3 gathered = vec3(0.0), picture = vec3(1.0);

    for (int i = 0; i < iterations && clear > 0.0; i++) {
        float cutoff = 1.0 - float(i) * perStep;
        vec2 place = latLongOf(displaced(entry + ray * depth * (1.0 - cutoff)));
        float excess = (textureLod(heightMap, place, 0.0).r - cutoff) / max(smoothing, 1e-6);
        float fill = blendSlices ? meanFill(excess, i == 0 ? 0.0 : abs(excess - lastExcess))
                                 : smoothstep(0.0, 1.0, excess);
        lastExcess = excess;

        float weight = fill * perStep;
        if (mode == SOLID) {
            // The ray stops part of the way through a step, so that the steps do not show.
            float met = weight * solidity + 1e-12;
            weight = min(clear, met);
            beforeSolid += weight / met * perStep;
            clear -= weight;
        }
        if (hasPicture) picture = textureLod(pictureMap, place, 0.0).rgb;
        gathered += weight * picture * (mode == LAYERS ? rampAt(cutoff) : vec3(1.0));
        inCloud += weight;
    }

    if (mode == SOLID) return vec4((gathered + clear * picture) * rampAt(1.0 - beforeSolid), 1.0 - beforeSolid);
    if (mode == LAYERS) return vec4(gathered, inCloud);
    return vec4(hasPicture ? (1.0 - inCloud) * rampAt(0.0) + gathered * rampAt(1.0) : rampAt(inCloud), inCloud);
}
