#include "maps.h"

#include "harness.h"
#include "reference.h"

#include <math.h>

Picture wavy_map(int width, int height, int channels, double frequency, double gain) {
    enum { WAVES = 5 };
    const Picture map = picture_create(width, height, channels);
    double waves[3][WAVES][4];
    for (int i = 0; i < 3 * WAVES * 4; i++)
        waves[i / 4 / WAVES][i / 4 % WAVES][i % 4] = random_between(-frequency, frequency);
    for (int i = 0; i < width * height; i++) {
        const Vector d = texel_direction(map, i % width, i / width);
        for (int c = 0; c < channels; c++) {
            double sum = 0;
            for (int w = 0; w < WAVES; w++) {
                const double *wave = waves[c][w];
                sum += sin(wave[0] * d.x + wave[1] * d.y + wave[2] * d.z + wave[3]);
            }
            map.values[i * channels + c] =
                round(fmin(fmax(0.5 + gain * sum / WAVES, 0), 1) * 65535) / 65535;
        }
    }
    return map;
}

Picture grainy_map(int width, int height, int channels) {
    const Picture map = picture_create(width, height, channels);
    for (size_t i = 0; i < value_count(map); i++)
        map.values[i] = round(random_between(0, 255)) / 255;
    return map;
}

Picture flat_map(int width, int height, int channels, double value) {
    const Picture map = picture_create(width, height, channels);
    for (size_t i = 0; i < value_count(map); i++) map.values[i] = value;
    return map;
}
