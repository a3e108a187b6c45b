#include "noise/fractal.h"

#include "base/hash.h"

/* Finer octaves than this are far below any texel, and their cells would overflow an int. */
#define MAX_FREQUENCY 1e6

Fractal fractal_make(const FractalRecipe *recipe, uint64_t seed) {
    double total = 0;
    for (int i = 0; i < recipe->octaves; i++) total += pow(recipe->persistence, i);

    Fractal fractal = {.octave_count = recipe->octaves};
    for (int i = 0; i < recipe->octaves; i++) {
        const uint64_t own = hash_at(seed, i);
        fractal.octaves[i] = (Octave){
            .seed = (uint32_t)own,
            .frequency = (float)fmin(recipe->frequency * pow(recipe->lacunarity, i), MAX_FREQUENCY),
            .amplitude = (float)(0.5 * recipe->contrast * pow(recipe->persistence, i) / total),
            /* Noise is 0 at every node, so without this all octaves and seeds share their zeros. */
            .offset = {hash_unit(own, 0), hash_unit(own, 1), hash_unit(own, 2)},
        };
    }
    return fractal;
}
