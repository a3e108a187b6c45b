/* Measures how two images differ, by mean square and largest error, and paints a heat map of that.
 */
#include "base/color.h"
#include "base/error.h"
#include "base/guard.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "image/canvas.h"
#include "image/image_file.h"

#include <stdlib.h>

/* EXR colours are premultiplied already. */
static double sample_of(const Image *image, int x, int y, int channel) {
    if (channel == 3) return image_alpha(image, x, y);
    const double value = image_sample(image, image_index(image, x, y, channel));
    return image->floats ? value : value * image_alpha(image, x, y);
}

/* On a fixed scale, so that maps can be compared: violet is one 8-bit level, red 16 and
 * white all. */
static void paint_heat(uint8_t *pixel, double difference) {
    static const double RAMP[][3] = {{0, 0, 0},     {60, 20, 130},  {150, 30, 130},
                                     {230, 60, 40}, {255, 190, 30}, {255, 255, 255}};
    const double levels = fmin(255 * difference, 255),
                 place = levels < 1 ? levels : 1 + log2(levels) / 2;
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)round(mix(RAMP[(int)place][c], RAMP[(int)place + 1][c], fract(place)));
}

static marbler_difference measure(const Image *a, const Image *b, const Canvas *heat) {
    const int channels = max_int(a->channels, b->channels);
    marbler_difference difference = {0};
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            double largest = 0;
            for (int c = 0; c < channels; c++) {
                const double gap = fabs(sample_of(a, x, y, c) - sample_of(b, x, y, c));
                difference.mean_square += square(gap);
                largest = fmax(largest, gap);
            }
            if (largest > difference.largest)
                difference = (marbler_difference){difference.mean_square, largest, x, y};
            if (heat->pixels) paint_heat(canvas_at(heat, x, y), largest);
        }
    }
    difference.mean_square /= (double)a->width * a->height * channels;
    return difference;
}

static marbler_status compare(const Image *a, const Image *b, const char *heat_map,
                              marbler_difference *difference, marbler_error *error) {
    if (a->width != b->width || a->height != b->height)
        return BAD_INPUT(error, "their sizes are %dx%d and %dx%d", a->width, a->height, b->width,
                         b->height);
    Canvas heat = {0};
    if (heat_map) TRY(prepare_folder_of(heat_map, error));
    if (heat_map) TRY(canvas_create(&heat, (marbler_format){a->width, a->height, 3, 8}, error));
    *difference = measure(a, b, &heat);
    const marbler_status status = heat_map ? canvas_save(&heat, NULL, heat_map, error) : MARBLER_OK;
    free(heat.pixels);
    return status;
}

marbler_status marbler_compare_images(const char *a, const char *b, const char *heat_map,
                                      marbler_difference *difference, marbler_error *error) {
    NOT_NULL(error, a, b, difference);
    if (heat_map && !text_ends_with(heat_map, ".png"))
        return BAD_INPUT(error, "cannot write '%s': expected a name that ends in .png", heat_map);
    if (heat_map)
        TRY(guard_check_against((const char *const[]){a, b}, 2, "an image that it compares",
                                heat_map, error));
    Image first = {0}, second = {0};
    marbler_status status = image_load_with_alpha(&first, a, error);
    if (status == MARBLER_OK) status = image_load_with_alpha(&second, b, error);
    if (status == MARBLER_OK) {
        status = compare(&first, &second, heat_map, difference, error);
        if (status == MARBLER_BAD_INPUT)
            error_prefix(error, "cannot compare '%s' with '%s': ", a, b);
    }
    image_free(&first);
    image_free(&second);
    return status;
}
