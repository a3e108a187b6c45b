/* A raster is what a reader finds in a file: the samples as they are stored, and a description of
 * what they mean. Readers never convert. image_from_raster() does that for every format, so a
 * picture comes out the same in whatever file it arrives. */
#pragma once

#include "image/color_space.h"
#include "image/image.h"

typedef enum {
    MODEL_GREY,
    MODEL_RGB,
    MODEL_CMYK, /* 0 is no ink */
    MODEL_XYZ,  /* CIE XYZ, in floats */
    MODEL_LAB   /* CIE L*a*b*, in codes: L* spans the range, and a* and b* are code / 256 - 128 */
} ColorModel;

typedef enum { ALPHA_NONE, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED } AlphaKind;

/* It starts as zeros, which describe an upright sRGB picture with no alpha. */
typedef struct {
    /* The caller sets this. If it is false, a reader may save memory by leaving out an alpha that
     * is straight, or that belongs to floats. */
    bool wants_alpha;

    /* In the file's own row order. Each pixel has the model's channels, and then any alpha. */
    Image samples;
    ColorModel model;
    AlphaKind alpha;
    bool is_inverted; /* the colour channels run from 1 down to 0 */

    /* Integers that do not fit in codes are held as floats. Then `integer_white` is the one that
     * stands for 1; otherwise it is 0. Signed integers that are used as data are measurements,
     * such as heights in metres, and keep their values. */
    float integer_white;
    bool is_signed;

    ColorSpace space; /* true floats are linear light, so they follow only its primaries */
    int orientation;  /* from 1 to 8, as in EXIF; any other number is upright */
    Crop crop;
    char *metadata; /* the text that Marbler saved with a frame, or NULL */
} Raster;

static inline int model_channels(ColorModel model) {
    return model == MODEL_GREY ? 1 : model == MODEL_CMYK ? 4 : 3;
}

static inline bool raster_has_integers(const Raster *raster) {
    return raster->samples.codes != NULL || raster->integer_white > 0;
}

/* Each makes room for the samples of a raster whose size, model and alpha are set. */
marbler_status raster_make_codes(Raster *raster, marbler_error *error);
marbler_status raster_make_floats(Raster *raster, marbler_error *error);

/* Keeps a copy of an ICC profile. An empty one is no profile. */
marbler_status raster_set_profile(Raster *raster, const void *profile, size_t size,
                                  marbler_error *error);

void raster_free(Raster *raster);

/* Makes the image that the flags in `image` ask for. It may take the raster's samples. Free both,
 * even after a failure. */
marbler_status image_from_raster(Image *image, Raster *raster, marbler_error *error);
