/* Writing OpenEXR files. Reading them is in readers.h. */
#pragma once

#include "image/image.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char name[32];        /* empty for the main picture */
    const char *letters;  /* the name of each channel, such as "RGB" */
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
    const char *metadata; /* may be NULL */
} ExrPicture;

marbler_status write_exr(FILE *file, const ExrPicture *picture, marbler_error *error);

/* Metadata is kept in pieces, in the string attributes "marbler", "marbler.1" and so on. */
typedef struct {
    char name[32];
} ExrAttribute;

static inline ExrAttribute exr_metadata_attribute(int piece) {
    ExrAttribute attribute = {"marbler"};
    if (piece > 0) snprintf(attribute.name, sizeof attribute.name, "marbler.%d", piece);
    return attribute;
}
