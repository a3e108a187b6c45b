/* An image in memory, as a grid of 16-bit integers ("codes") or of floats.
 *
 * A picture from a file is upright. Its codes are sRGB with straight alpha, and its floats are
 * linear sRGB with premultiplied alpha. Data, such as heights, keeps the values that it had. */
#pragma once

#include "base/maths.h"

#include <marbler/marbler.h>
#include <stdint.h>

/* Where a partial panorama lies, in fractions of the whole panorama, from its top left. */
typedef struct {
    float left, top, width, height;
} Crop;

typedef struct {
    int width, height;
    int channels; /* 1, 3 or 4, interleaved, top row first */
    /* The caller sets these three flags before reading, to say what the image is for. */
    bool keeps_alpha; /* a file's alpha becomes a fourth channel; otherwise it is dropped */
    bool is_light;    /* the samples are colours, and are converted to sRGB; otherwise, data */
    bool keeps_sign;  /* negative floats are kept; otherwise they become 0 */
    /* One of these holds the samples, and the other is NULL. */
    uint16_t *codes; /* integers of any depth, stretched to 16 bits */
    float *floats;   /* always finite */
    Crop crop;       /* all 0 unless the file has one */
} Image;

/* Fills in the size that a header claims, if it is within the limits. */
marbler_status image_set_size(Image *image, long width, long height, marbler_error *error);

/* Each makes room for the samples of an image whose size and channels are set. Codes start
 * unset, and floats at 0. */
marbler_status image_make_codes(Image *image, marbler_error *error);
marbler_status image_make_floats(Image *image, marbler_error *error);

/* For a caller that writes every float, and so is spared a pass over a large image's memory. */
marbler_status image_make_unset_floats(Image *image, marbler_error *error);

void image_free(Image *image);

/* Where a texel's red, green or blue sample is. Grey stands for all three. */
static inline size_t image_index(const Image *image, int x, int y, int channel) {
    const size_t texel = (size_t)y * (size_t)image->width + (size_t)x;
    return image->channels == 1 ? texel : (size_t)image->channels * texel + (size_t)channel;
}

static inline size_t image_sample_count(const Image *image) {
    return image_index(image, 0, image->height, 0);
}

/* A sample as plain data, with codes from 0 to 1. */
static inline float image_sample(const Image *image, size_t index) {
    return image->codes != NULL ? (float)image->codes[index] / UINT16_MAX : image->floats[index];
}

static inline float image_alpha(const Image *image, int x, int y) {
    return image->channels == 4 ? image_sample(image, image_index(image, x, y, 3)) : 1;
}

static inline uint16_t code_of_byte(uint8_t byte) { return (uint16_t)(byte * 257); }

/* The nearest code to a value from 0 to 1. */
static inline uint16_t code_of(double value) {
    return (uint16_t)(clamp(value, 0, 1) * UINT16_MAX + 0.5); // NOLINT(*-roundings): never negative
}

/* The angles of a texel's centre in a latitude-longitude image. Its direction is
 * (cos lat cos lon, sin lat, cos lat sin lon). */
static inline double column_longitude(int x, int width) {
    return 2 * PI * ((x + 0.5) / width - 0.5);
}
static inline double row_latitude(int y, int height) { return PI * (0.5 - (y + 0.5) / height); }
