/* OpenEXR, through its C++ library: the C ones read either no DWA or no 32-bit floats. */
#pragma once

#include "image/image.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXR_FIRST_BYTE = 0x76 };

/* Reads the display window as it is stored, NaN and all. The caller frees the image and any
 * `metadata`, which may be NULL, even after a failure. */
marbler_status image_read_exr(Image *image, char **metadata, FILE *file, marbler_error *error);

typedef struct {
    char name[32];        /* empty for the main picture */
    const char *letters;  /* one for each channel */
    const float *samples; /* interleaved */
    bool as_half;
} ExrLayer;

static inline const char *exr_letters(int channels) {
    return channels == 1 ? "Y" : channels == 3 ? "RGB" : "RGBA";
}

typedef struct {
    int width, height;
    const ExrLayer *layers;
    int count;
    const char *metadata; /* kept in the attributes "marbler", "marbler.1", ...; may be NULL */
} ExrPicture;

marbler_status write_exr(FILE *file, const ExrPicture *picture, marbler_error *error);
