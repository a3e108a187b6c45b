/* Sets a film up from a scene's keys, and places its samples within a pixel. */
#include "render/film/film.h"

marbler_format film_format(const WorldParams *params, Pass pass) {
    const Size size = params->film_size;
    if (is_data(pass))
        return (marbler_format){size.width, size.height,
                                pass == PASS_NORMAL || pass == PASS_SHADOW ? 3 : 1, 16};
    return (marbler_format){size.width, size.height,
                            params->background_type == BACKGROUND_TRANSPARENT ? 4 : 3,
                            params->film_bit_depth == BIT_DEPTH_8 ? 8 : 16};
}

/* In steps that a float adds to any column exactly, wherever a span starts. */
static float offset_of(int place, int count) {
    return (float)(round(1024 * ((place + 0.5) / count - 0.5)) / 1024);
}

/* One sample in each of n columns and each of n rows, shuffled by the golden ratio. It suits any
 * count, is centred on the pixel, and for four is the usual rotated grid. */
static void place_samples(Film *film) {
    const int n = film->samples;
    for (int column = 0; column < n; column++) {
        int row = 0;
        for (int other = 0; other < n; other++) {
            row += fract(0.5 + other * GOLDEN_FRACTION) < fract(0.5 + column * GOLDEN_FRACTION);
        }
        film->offsets[column].x = offset_of(column, n);
        film->offsets[column].y = offset_of(row, n);
    }
}

Film film_with_views(const Film *film, int views, int samples) {
    Film sampled = *film;
    sampled.views = views;
    sampled.samples = divide_up(samples, views) * views;
    if (samples == 1) {
        memset(sampled.offsets, 0, sizeof sampled.offsets);
    } else {
        place_samples(&sampled);
    }
    return sampled;
}

Film film_of(const WorldParams *params, Pass pass, bool is_linear) {
    Film film = {film_format(params, pass),
                 (float)params->film_exposure,
                 params->film_tonemap,
                 params->film_dither,
                 .gain = pass == PASS_DEPTH    ? (float)(1 / params->film_far)
                         : pass == PASS_NORMAL ? 0.5F
                                               : 1,
                 .bias = pass == PASS_NORMAL ? 0.5F : 0,
                 .views = 1,
                 .samples = 1};
    if (is_linear) film.format.bit_depth = 32;
    return film;
}
