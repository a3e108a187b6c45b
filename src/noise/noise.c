/* The public marbler_noise calls: its settings, and sums of octaves of Perlin noise at given
 * points. */
#include "noise/noise.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/values/value.h"

#include <stdlib.h>
#include <string.h>

#define MOST_OCTAVES 12

#define SETTING(name, type, initial) PARAM_ROW(marbler_noise, name, #name, type, initial, "")

static const Param SETTINGS[] = {
    SETTING(seed, TEXT, "0"),
    SETTING(frequency, REAL(1e-9, 65536), "1"),
    SETTING(octaves, WHOLE(1, MOST_OCTAVES), "1"),
    SETTING(persistence, REAL(0, 1), "0.5"),
    SETTING(tileable, SWITCH, "false"),
};

static const ParamTable TABLE = {SETTINGS, LENGTH_OF(SETTINGS)};

marbler_status marbler_noise_create(marbler_noise **noise, marbler_error *error) {
    NOT_NULL(error, noise);
    *noise = calloc(1, sizeof **noise);
    if (!*noise) return NO_MEMORY(error);
    (*noise)->isa = isa_best();
    return param_set_defaults(TABLE, *noise, error);
}

void marbler_noise_destroy(marbler_noise *noise) { free(noise); }

marbler_status marbler_noise_set(marbler_noise *noise, const char *name, const char *value,
                                 marbler_error *error) {
    NOT_NULL(error, noise, name, value);
    const Param *setting = param_find(TABLE, name);
    if (!setting) return param_refuse_key(TABLE, name, error);
    marbler_noise changed = *noise;
    TRY(value_parse(setting, value, &changed, error));
    if (changed.tileable && changed.frequency != floor(changed.frequency))
        return BAD_INPUT(error,
                         "a tile holds whole cells, so tileable noise needs a whole frequency");
    *noise = changed;
    return MARBLER_OK;
}

/* Works a block of points at a time, so that every octave finds them in the cache. `z` is NULL
 * in 2D. */
static void sum_octaves(const marbler_noise *noise, const double *x, const double *y,
                        const double *z, float *values, size_t count) {
    enum { BLOCK = 1024 };
    PlainOctave octaves[MOST_OCTAVES];
    for (int i = 0; i < noise->octaves; i++) {
        const double frequency = ldexp(noise->frequency, i);
        octaves[i] =
            (PlainOctave){.seed = (uint32_t)hash_at(hash_text(noise->seed.chars), i),
                          .frequency = frequency,
                          .y_frequency = noise->tile_rows ? ldexp(noise->tile_rows, i) : frequency,
                          .tiles = noise->tileable,
                          .amplitude = (float)octave_share(noise->persistence, i, noise->octaves)};
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = count - first < BLOCK ? count - first : BLOCK;
        memset(values + first, 0, size * sizeof *values);
        for (int i = 0; i < noise->octaves; i++) {
            RUN_KERNEL(noise->isa, add_noise, values + first, &octaves[i], x + first, y + first,
                       z ? z + first : NULL, size);
        }
    }
}

void marbler_noise_2d(const marbler_noise *noise, const double *x, const double *y, float *values,
                      size_t count) {
    sum_octaves(noise, x, y, NULL, values, count);
}

void marbler_noise_3d(const marbler_noise *noise, const double *x, const double *y, const double *z,
                      float *values, size_t count) {
    sum_octaves(noise, x, y, z, values, count);
}

marbler_status noise_image(Image *image, const marbler_noise *noise, Size size,
                           marbler_error *error) {
    *image = (Image){.width = size.width, .height = size.height, .channels = 1};
    TRY(image_make_floats(image, error));
    const size_t width = (size_t)size.width;
    double *x = calloc(2 * width, sizeof *x);
    if (!x) return NO_MEMORY(error);
    double *y = x + width;
    marbler_noise fitted = *noise;
    if (noise->tileable)
        fitted.tile_rows = (int)clamp(round(noise->frequency * size.height / size.width), 1, 65536);
    for (int row = 0; row < size.height; row++) {
        for (int i = 0; i < size.width; i++) {
            x[i] = (i + 0.5) / size.width;
            y[i] = (row + 0.5) / (noise->tileable ? size.height : size.width);
        }
        float *values = image->floats + image_index(image, 0, row, 0);
        marbler_noise_2d(&fitted, x, y, values, width);
        for (size_t i = 0; i < width; i++) values[i] += 0.5F;
    }
    free(x);
    return MARBLER_OK;
}
