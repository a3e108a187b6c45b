#include "noise/fractal.h"

#include "base/hash.h"

/* Finer octaves than this are far below any texel, and their cells would overflow an int. */
#define MAX_FREQUENCY 1e6

static Octave octave_of(uint64_t seed, double frequency, double amplitude) {
    /* Noise is 0 at every node, so without an offset all octaves and seeds share their zeros. */
    return (Octave){.seed = (uint32_t)seed,
                    .frequency = (float)fmin(frequency, MAX_FREQUENCY),
                    .amplitude = (float)amplitude,
                    .offset = {hash_unit(seed, 0), hash_unit(seed, 1), hash_unit(seed, 2)}};
}

Fractal fractal_make(const FractalRecipe *recipe, uint64_t seed) {
    double total = 0;
    for (int i = 0; i < recipe->octaves; i++) total += pow(recipe->persistence, i);

    Fractal fractal = {.octave_count = recipe->octaves, .mean = (float)(0.5 + recipe->bias)};
    for (int i = 0; i < recipe->octaves; i++) {
        fractal.octaves[i] =
            octave_of(hash_at(seed, i), recipe->frequency * pow(recipe->lacunarity, i),
                      0.5 * recipe->contrast * pow(recipe->persistence, i) / total);
    }
    for (int axis = 0; axis < 3; axis++) {
        fractal.warps[axis] = octave_of(hash_at(seed, MAX_OCTAVES + axis), recipe->frequency / 2,
                                        recipe->warp / recipe->frequency);
    }
    return fractal;
}
