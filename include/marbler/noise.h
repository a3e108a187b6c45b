/* Perlin noise, and the maps that a scene bakes from it. */
#ifndef MARBLER_NOISE_H
#define MARBLER_NOISE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Calls that save data take a `size` such as "1024x512", and a `path` that ends in .png for 16 bits
 * or in .exr for floats. */

/* Bakes the scene's "height" or "displacement" generator. A NULL size is the scene's own. */
MARBLER_API marbler_status marbler_save_map(const marbler_scene *scene, const char *name,
                                            const char *size, const char *path,
                                            marbler_error *error);

typedef struct marbler_noise marbler_noise;

MARBLER_API marbler_status marbler_noise_create(marbler_noise **noise, marbler_error *error);
MARBLER_API void marbler_noise_destroy(marbler_noise *noise);

/* "seed"         any text; 0 by default
 * "frequency"    cells in one unit, 1 by default
 * "octaves"      1 (the default) to 12, each at twice the frequency of the last
 * "persistence"  an octave's amplitude over that of the one before, 0.5 by default
 * "tileable"     true to repeat flat noise every unit; it needs a whole frequency */
MARBLER_API marbler_status marbler_noise_set(marbler_noise *noise, const char *name,
                                             const char *value, marbler_error *error);

/* Perlin noise at `count` points: flat, within +-0.54, or solid, within about +-1. It is 0 at every
 * node, and keeps its detail up to 2^51 cells either side of 0. Any threads may share a noise. */
MARBLER_API void marbler_noise_2d(const marbler_noise *noise, const double *x, const double *y,
                                  float *values, size_t count);
MARBLER_API void marbler_noise_3d(const marbler_noise *noise, const double *x, const double *y,
                                  const double *z, float *values, size_t count);

/* Saves flat noise plus 1/2, over one unit of x. */
MARBLER_API marbler_status marbler_save_noise(const marbler_noise *noise, const char *size,
                                              const char *path, marbler_error *error);

#ifdef __cplusplus
}
#endif

#endif
