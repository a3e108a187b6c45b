/* Makes an environment from a file's image. A partial panorama is placed where its tags say, and
 * its edges are extended outwards and faded to its mean colour. */
#include "light/panorama.h"

#include "base/error.h"
#include "image/resample.h"

/* Thousands of times the sun's disc in a photograph, and low enough that sums stay finite. */
#define MAX_RADIANCE 1e9F

static Image panorama_of_width(int width) {
    return (Image){.width = width, .height = width / 2, .channels = 3};
}

marbler_status panorama_create(Image *panorama, int width, marbler_error *error) {
    *panorama = panorama_of_width(width);
    return image_make_floats(panorama, error);
}

marbler_status panorama_create_unset(Image *panorama, int width, marbler_error *error) {
    *panorama = panorama_of_width(width);
    return image_make_unset_floats(panorama, error);
}

/* How far beyond its edge a partial panorama has faded to its mean colour, in half turns. */
#define FADE_DISTANCE 0.12

/* `part` is floats, already at the size that it has in the whole. Across a narrow gap between its
 * left and right edges, the fade is shortened so that both sides reach the mean by the middle. */
static void place_part(Image *whole, const Image *part, Crop crop) {
    double mean[3] = {0};
    for (size_t i = 0; i < image_sample_count(part); i++)
        mean[i % 3] += part->floats[i] / ((double)part->width * part->height);
    const int left = (int)roundf(crop.left * (float)whole->width),
              top = (int)roundf(crop.top * (float)whole->height), gap = whole->width - part->width;
    for (int y = 0; y < whole->height; y++) {
        for (int x = 0; x < whole->width; x++) {
            const int across = (x - left + gap / 2 + whole->width) % whole->width - gap / 2,
                      column = clamp_int(across, 0, part->width - 1),
                      row = clamp_int(y - top, 0, part->height - 1);
            const double away = length_of(across - column, y - top - row) / whole->height,
                         faded = smoothstep(
                             0,
                             lesser(FADE_DISTANCE,
                                    across == column ? 1 : gap / 2.0 / whole->height + 1e-9),
                             away);
            for (int c = 0; c < 3; c++)
                whole->floats[image_index(whole, x, y, c)] =
                    (float)mix(part->floats[image_index(part, column, row, c)], mean[c], faded);
        }
    }
}

static marbler_status complete_partial(Image *panorama, int most_width, marbler_error *error) {
    Image file = *panorama, part = {.channels = 3};
    const Crop crop = file.crop;
    marbler_status status = panorama_create(
        panorama, (int)clamp(file.width / (double)crop.width, 16, min_int(most_width, 16384)),
        error);
    part.width = max_int((int)roundf(crop.width * (float)panorama->width), 1);
    part.height = max_int((int)roundf(crop.height * (float)panorama->height), 1);
    if (status == MARBLER_OK) status = image_make_floats(&part, error);
    if (status == MARBLER_OK)
        status = image_add_resampled(&part, &file, RESAMPLE_SRGB | RESAMPLE_FLAT, error);
    if (status == MARBLER_OK) place_part(panorama, &part, crop);
    image_free(&part);
    image_free(&file);
    return status;
}

marbler_status panorama_from_image(Image *panorama, int most_width, marbler_error *error) {
    const size_t count = panorama->floats ? image_sample_count(panorama) : 0;
    for (size_t i = 0; i < count; i++) {
        if (panorama->floats[i] > MAX_RADIANCE) panorama->floats[i] = MAX_RADIANCE;
    }
    if (panorama->crop.width > 0) return complete_partial(panorama, most_width, error);
    if (panorama->floats && panorama->channels == 3 && panorama->width <= most_width)
        return MARBLER_OK;

    Image file = *panorama;
    *panorama = (Image){min_int(file.width, most_width), min_int(file.height, most_width / 2),
                        .channels = 3};
    marbler_status status = image_make_floats(panorama, error);
    if (status == MARBLER_OK) status = image_add_resampled(panorama, &file, RESAMPLE_SRGB, error);
    image_free(&file);
    return status;
}
