/* From channels to a file's pixels: bloom, exposure, tone mapping, the marble's edge and packing.
 */
#pragma once

#include "base/isa.h"
#include "image/pixel_format.h"
#include "render/core/span.h"
#include "scene/model/scene.h"

/* A view is one instant of the shutter, through one point of the lens. The 256 samples that a scene
 * may ask for are rounded up to a multiple of the views, which can nearly double them. */
enum { MAX_SAMPLES = 512 };

typedef struct {
    marbler_format format; /* 32 bits are linear floats with premultiplied alpha, not tone mapped */
    float exposure;
    int tonemap;
    bool dither;
    Color hidden;     /* the colour of fully transparent pixels far from the marble */
    float gain, bias; /* bring data within 0 to 1, unless the film is linear */
    int views;        /* sample i is of view i % views */
    int samples;
    Subpixel offsets[MAX_SAMPLES];
} Film;

marbler_format film_format(const WorldParams *params, Pass pass);

/* With one sample of one view. `params` are those of the frame's time. */
Film film_of(const WorldParams *params, Pass pass, bool is_linear);

/* The same film with about that many samples, and at least one of each view. If one sample is asked
 * for, every view's ray goes through the pixel's centre, so that what is in focus and at rest stays
 * sharp. */
Film film_with_views(const Film *film, int views, int samples);

static inline bool is_linear(const Film *film) { return film->format.bit_depth == 32; }
static inline bool has_alpha(const Film *film) { return film->format.channels == 4; }

/* Whether marbles' colours are carried on under no alpha. */
static inline bool bleeds(const Film *film) { return has_alpha(film) && !is_linear(film); }

/* Finished values, as the file codes them but not yet rounded. Grey is in the first plane. */
typedef struct {
    alignas(64) float planes[4][SPAN];
} Codes;

/* Makes sums that stand for part of each pixel stand for all of it. Their coverage stays. */
DECLARE_KERNEL(fill_out, Channels *sums, const Film *film, int count);

/* Lays the marble over the background. Either may be NULL, where none of it shows. */
DECLARE_KERNEL(develop_light, Codes *codes, const Film *film, const Channels *marble,
               const Channels *background, int count);
DECLARE_KERNEL(develop_data, Codes *codes, const Film *film, const Channels *sums, int count);

/* A file's pixels, with room for the overhang of a vector's store. */
typedef struct {
    alignas(64) uint8_t bytes[(SPAN + MAX_LANES) * MAX_PIXEL_BYTES];
} Packed;

DECLARE_KERNEL(pack_pixels, Packed *packed, const Film *film, const Codes *codes,
               const Pixels *pixels);

/* For 8 bits. Packs twice `count` pixels from column x of row y, half way between two rows of codes
 * that are two columns apart. It reads one more code than `count`, from each row's `first` on. */
DECLARE_KERNEL(pack_between, Packed *packed, const Film *film, const Codes *above,
               const Codes *below, int first, int count, int x, int y);
