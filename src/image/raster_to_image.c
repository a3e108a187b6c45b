/* The one conversion from what a file holds to what the renderer uses. Each pixel goes through
 * these steps:
 *
 *   1. Integers are scaled to run from 0 to 1, and a premultiplied alpha is divided out of them.
 *   2. The colour is taken to sRGB, by color_transform.h.
 *   3. The pixel is stored in its upright place: codes with straight alpha, floats premultiplied.
 *
 * Last, floats that are not finite are mended. */
#include "image/raster.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/color_transform.h"

#include <float.h>

/* How to show the stored rows: first mirror them, and then perhaps make them columns. */
typedef struct {
    bool flip_x, flip_y, transpose;
} Turn;

static Turn turn_of(int orientation) {
    static const Turn TURNS[] = {[2] = {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1},
                                 {0, 1, 1},       {1, 1, 1}, {1, 0, 1}};
    return TURNS[orientation > 0 && orientation < (int)LENGTH_OF(TURNS) ? orientation : 0];
}

typedef struct {
    const Raster *raster;
    Image *image;
    ColorTransform colors;
    Turn turn;
    float color_white, alpha_white; /* the samples that stand for 1 */
    bool divides_alpha_out, multiplies_alpha_in;
} Conversion;

/* Step 1. Returns the pixel's alpha. */
static float load_pixel(ColorSamples *color, const Conversion *conversion, int x, int y) {
    const Raster *raster = conversion->raster;
    const Image *samples = &raster->samples;
    const size_t first = image_index(samples, x, y, 0),
                 channels = (size_t)model_channels(raster->model);
    const float alpha = raster->alpha == ALPHA_NONE
                            ? 1
                            : image_sample(samples, first + channels) / conversion->alpha_white;
    for (size_t c = 0; c < channels; c++) {
        float sample = image_sample(samples, first + c) / conversion->color_white;
        if (conversion->divides_alpha_out) sample = alpha > 0 ? sample / alpha : 0;
        color->channels[c] = raster->is_inverted ? 1 - sample : sample;
    }
    if (channels == 1) color->channels[1] = color->channels[2] = color->channels[0];
    return alpha;
}

static size_t upright_index(const Conversion *conversion, int x, int y) {
    const Image *samples = &conversion->raster->samples;
    const Turn turn = conversion->turn;
    const int column = turn.flip_x ? samples->width - 1 - x : x,
              row = turn.flip_y ? samples->height - 1 - y : y;
    return image_index(conversion->image, turn.transpose ? row : column,
                       turn.transpose ? column : row, 0);
}

/* Step 3. */
static void store_pixel(const Conversion *conversion, size_t first, ColorSamples color,
                        float alpha) {
    const Image *image = conversion->image;
    for (int c = 0; conversion->multiplies_alpha_in && c < 3; c++) color.channels[c] *= alpha;
    color.channels[3] = alpha;
    for (size_t c = 0; c < (size_t)image->channels; c++) {
        if (image->codes)
            image->codes[first + c] = code_of(color.channels[c]);
        else
            image->floats[first + c] = color.channels[c];
    }
}

/* A run of pixels is loaded before any is stored, so the image may share the raster's memory. */
static void convert_row(const Conversion *conversion, int y) {
    enum { RUN = 256 };
    const int width = conversion->raster->samples.width;
    ColorSamples colors[RUN];
    float alphas[RUN];
    for (int left = 0; left < width; left += RUN) {
        const int count = min_int(width - left, RUN);
        for (int i = 0; i < count; i++) alphas[i] = load_pixel(&colors[i], conversion, left + i, y);
        color_transform_apply(&conversion->colors, colors, count);
        for (int i = 0; i < count; i++)
            store_pixel(conversion, upright_index(conversion, left + i, y), colors[i], alphas[i]);
    }
}

/* Fills in the rest of a conversion whose colour transform is made, and the image's shape. */
static void plan(Conversion *conversion) {
    const Raster *raster = conversion->raster;
    Image *image = conversion->image;
    conversion->turn = turn_of(raster->orientation);
    image->width = conversion->turn.transpose ? raster->samples.height : raster->samples.width;
    image->height = conversion->turn.transpose ? raster->samples.width : raster->samples.height;
    const bool has_alpha = raster->alpha != ALPHA_NONE && image->keeps_alpha;
    image->channels = has_alpha ? 4 : raster->model == MODEL_GREY ? 1 : 3;
    image->crop = raster->crop;

    const bool is_measurement = raster->is_signed && !image->is_light;
    conversion->alpha_white = fmaxf(raster->integer_white, 1);
    conversion->color_white = is_measurement ? 1 : conversion->alpha_white;
    /* Premultiplied floats stay so: light may be added where alpha is 0, as round a flame. */
    conversion->divides_alpha_out =
        raster->alpha == ALPHA_PREMULTIPLIED && raster_has_integers(raster);
    conversion->multiplies_alpha_in =
        has_alpha && !conversion->colors.gives_codes &&
        (raster->alpha == ALPHA_STRAIGHT || conversion->divides_alpha_out);
}

static bool keeps_layout(const Conversion *conversion) {
    const Image *samples = &conversion->raster->samples;
    const Turn turn = conversion->turn;
    return !turn.flip_x && !turn.flip_y && !turn.transpose &&
           conversion->image->channels == samples->channels &&
           conversion->colors.gives_codes == (samples->codes != NULL);
}

static bool keeps_values(const Conversion *conversion) {
    return conversion->colors.method == KEEP_COLORS && conversion->alpha_white == 1 &&
           !conversion->raster->is_inverted && !conversion->divides_alpha_out &&
           !conversion->multiplies_alpha_in;
}

static void convert_rows(const Conversion *conversion) {
    PARALLEL
    for (int y = 0; y < conversion->raster->samples.height; y++) convert_row(conversion, y);
}

static marbler_status convert(Conversion *conversion, Raster *raster, marbler_error *error) {
    Image *image = conversion->image;
    plan(conversion);
    if (!keeps_layout(conversion)) {
        TRY((conversion->colors.gives_codes ? image_make_codes : image_make_floats)(image, error));
        convert_rows(conversion);
        return MARBLER_OK;
    }
    image->codes = raster->samples.codes;
    image->floats = raster->samples.floats;
    if (!keeps_values(conversion)) convert_rows(conversion);
    raster->samples = (Image){0};
    return MARBLER_OK;
}

/* The mean of the finite samples in the 3x3 block round a texel. The weights are eighths so that
 * the sum cannot overflow. */
static float mean_of_neighbours(const Image *image, int x, int y, int channel) {
    float sum = 0, weight = 0;
    for (int i = 0; i < 9; i++) {
        const int column = clamp_int(x + i % 3 - 1, 0, image->width - 1);
        const int row = clamp_int(y + i / 3 - 1, 0, image->height - 1);
        const float sample = image->floats[image_index(image, column, row, channel)];
        if (!isfinite(sample)) continue;
        sum += fmaxf(sample, 0) / 8;
        weight += 1.0F / 8;
    }
    return weight > 0 ? fminf(sum / weight, FLT_MAX) : 0;
}

/* An infinite texel is most often the core of a sun that overflowed, so its neighbours are a better
 * guess than black. */
static void mend_floats(Image *image) {
    float *sample = image->floats;
    for (int y = 0; y < image->height; y++) {
        for (int i = 0; i < image->width * image->channels; i++, sample++) {
            if (!isfinite(*sample))
                *sample = mean_of_neighbours(image, i / image->channels, y, i % image->channels);
            if (*sample < 0 && !image->keeps_sign) *sample = 0;
        }
    }
}

marbler_status image_from_raster(Image *image, Raster *raster, marbler_error *error) {
    Conversion conversion = {.raster = raster, .image = image};
    marbler_status status =
        color_transform_create(&conversion.colors, raster, image->is_light, error);
    if (status == MARBLER_OK) status = convert(&conversion, raster, error);
    color_transform_free(&conversion.colors);
    if (status == MARBLER_OK && image->floats) mend_floats(image);
    return status;
}
