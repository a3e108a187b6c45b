/* An image as its file holds it. */
#pragma once

#include <marbler/marbler.h>
#include <stdint.h>

typedef struct {
    int width, height;
    int channels; /* 1 or 3, interleaved, top row first; alpha is dropped */
    /* One of these holds the samples, and the other is NULL. */
    uint16_t *codes; /* integers of any depth, stretched to 16 bits */
    float *floats;   /* finite and not negative */
} Image;

/* Fills in the size that a header claims, if it is within the limits. */
marbler_status image_set_size(Image *image, long width, long height, marbler_error *error);

void image_free(Image *image);

/* Where a texel's red, green or blue sample is. Grey stands for all three. */
static inline size_t image_index(const Image *image, int x, int y, int channel) {
    const size_t texel = (size_t)y * (size_t)image->width + (size_t)x;
    return image->channels == 1 ? texel : 3 * texel + (size_t)channel;
}

static inline size_t image_sample_count(const Image *image) {
    return image_index(image, 0, image->height, 0);
}
