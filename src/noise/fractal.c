/* Sets up the octaves of a fractal: each one's seed, frequency, amplitude and offset. */
#include "noise/fractal.h"

#include "base/hash.h"

/* Finer octaves than this are far below any texel, and their cells would overflow an int. */
#define MAX_FREQUENCY 1e6

static Octave octave_of(uint64_t seed, double frequency, double amplitude) {
    /* Gradient noise is 0 at every lattice node. Without an offset, all octaves and seeds would
     * be 0 at the same points. */
    return (Octave){.seed = (uint32_t)seed,
                    .frequency = (float)fmin(frequency, MAX_FREQUENCY),
                    .amplitude = (float)amplitude,
                    .offset = {hash_unit(seed, 0), hash_unit(seed, 1), hash_unit(seed, 2)}};
}

double octave_share(double persistence, int octave, int octaves) {
    double total = 0;
    for (int i = 0; i < octaves; i++) total += pow(persistence, i);
    return pow(persistence, octave) / total;
}

Fractal fractal_make(const FractalRecipe *recipe, uint64_t seed) {
    Fractal fractal = {.recipe = *recipe};
    for (int i = 0; i < recipe->octaves; i++) {
        fractal.octaves[i] =
            octave_of(hash_at(seed, i), recipe->frequency * pow(recipe->lacunarity, i),
                      octave_share(recipe->persistence, i, recipe->octaves));
    }
    for (int axis = 0; axis < 3; axis++) {
        fractal.warps[axis] = octave_of(hash_at(seed, MAX_OCTAVES + axis), recipe->frequency / 2,
                                        recipe->warp / recipe->frequency);
    }
    return fractal;
}
