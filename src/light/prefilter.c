/* The lighting half of the split sum (Karis, "Real Shading in Unreal Engine 4", 2013).
 *
 * Sampling the lobe would turn a small sun into speckles, so this sums over texels instead. A GGX
 * lobe has a narrow peak and a tail that spans the hemisphere. Smooth windows cut it into rings,
 * each twice as wide as the last and applied at half the resolution, so each is a few
 * texels wide. */
#include "light/prefilter.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/blur.h"
#include "image/resample.h"
#include "light/panorama.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_WIDTH = 128, MAX_LEVELS = 6, MAX_WIDTH = MIN_WIDTH << (MAX_LEVELS - 1) };

/* A level of the pyramid fades out, and the next fades in, between these distances from the
 * lobe's axis, in the level's own texels. */
#define FADE_FROM 1.0
#define FADE_TO 6.0
/* A lobe with less alpha than this is a mirror's, and blurs nothing. */
#define MIRROR_ALPHA 1e-5

typedef struct {
    double alpha;
    double inner, outer; /* a texel's angle in the finer level and in this one; 0 for no edge */
} LobeRing;

static double window(double chord, double texel) {
    return 1 - smoothstep(FADE_FROM * texel, FADE_TO * texel, chord);
}

/* A ring's weight at an angle from the axis: the GGX distribution D(h) times the angle's cosine,
 * up to a constant, times the ring's window. The view is taken to lie along the normal, so the
 * half vector h is at half the angle. */
static double ring_weight(const LobeRing *ring, double cosine) {
    if (cosine <= 0) return 0;
    const double sin2_half = fabs(1 - cosine) / 2, chord = 2 * sqrt(sin2_half);
    const double lobe = cosine / square(sin2_half + square(ring->alpha) * (1 - sin2_half));
    return lobe * ((ring->outer > 0 ? window(chord, ring->outer) : 1) -
                   (ring->inner > 0 ? window(chord, ring->inner) : 0));
}

/* Integrates a ring's weight over the sphere, up to a constant. The steps grow with the angle,
 * so that they resolve any peak. */
static double ring_integral(const LobeRing *ring) {
    double sum = 0;
    for (int step = 0; step < 400; step++) {
        const double angle = PI / 2 * exp(-0.04 * (step + 0.5));
        sum += ring_weight(ring, cos(angle)) * sin(angle) * angle;
    }
    return sum;
}

/* How many columns one tap stands for. Near a pole, columns are `crowding` times as close as at
 * the equator. */
static int stride_for(double crowding, int width) {
    int stride = 1;
    while (2 * stride <= 0.6 * crowding && stride < width / 32) stride *= 2;
    return stride;
}

/* One ring, on the level of the pyramid that it is applied to. */
typedef struct {
    const Image *sharp;
    Image *blurred;
    LobeRing ring;
    double share;                      /* the ring's share of the whole lobe */
    double least_cosine;               /* at the ring's outer edge */
    double cosines[MAX_WIDTH / 2 + 1]; /* of the longitude that i columns span */
    Isa isa;
} PyramidLevel;

/* The product of the cosines of two rows' latitudes. */
static double cosine_product(const PyramidLevel *level, int y, int row) {
    const int sum = y + row + 1;
    return (level->cosines[abs(y - row)] -
            level->cosines[min_int(sum, level->sharp->width - sum)]) /
           2;
}

/* The taps with which one source `row` adds to a *bank*: the BANK_FILTERS output rows from `top`
 * down. Every texel of an output row has the same taps. Their weights are added to `totals`. */
static Taps weigh_row(float (*weights)[BANK_FILTERS], const PyramidLevel *level, int top, int row,
                      double *totals) {
    const int width = level->sharp->width;
    const int stride =
        stride_for(1 / sqrt(cosine_product(level, top + BANK_FILTERS - 1, row)), width);
    const double area = cos(row_latitude(row, width / 2)) * stride;
    Taps taps = {*weights, .stride = 3 * stride, .sum_stride = 3 * width};
    for (int columns = 0, tap = 0; columns <= width / 2; columns += stride, tap++) {
        const bool own_mirror = columns == 0 || columns == width / 2;
        bool is_reached = false;
        for (int i = 0; i < BANK_FILTERS; i++) {
            const double cosine =
                level->cosines[abs(top + i - row)] -
                cosine_product(level, top + i, row) * (1 - level->cosines[columns]);
            is_reached |= cosine > level->least_cosine;
            weights[tap][i] =
                cosine > level->least_cosine
                    ? (float)(ring_weight(&level->ring, cosine) * area / (1 + own_mirror))
                    : 0;
            totals[i] += 2.0 * weights[tap][i];
        }
        if (!is_reached) break;
        taps.count++;
    }
    return taps;
}

/* A row is a circle, so its ends are filtered in a copy that joins them. */
static void convolve_round(float *sum, const float *row, int length, Taps taps, Isa isa) {
    const int margin = (taps.count - 1) * taps.stride,
              end = CONVOLVE_BLOCK * divide_up(margin, CONVOLVE_BLOCK);
    float joined[2 * 3 * MAX_WIDTH];
    float *seam =
        mempcpy(joined, row + length - end - margin, (size_t)(end + margin) * sizeof *row);
    memcpy(seam, row, (size_t)(end + margin) * sizeof *row);
    RUN_KERNEL(isa, convolve, sum, seam, end, taps);
    RUN_KERNEL(isa, convolve, sum + end, row + end, length - 2 * end, taps);
    RUN_KERNEL(isa, convolve, sum + length - end, seam - end, end, taps);
}

static bool is_one_color(const float *texels, int width) {
    const char *bytes = (const char *)texels;
    const size_t texel = 3 * sizeof *texels;
    return memcmp(bytes, bytes + texel, (size_t)(width - 1) * texel) == 0;
}

/* Adds a source row to the bank at `y`. The row is first blurred as widely as the taps lie
 * apart, so that a small sun cannot fall between them. */
static void add_row(const PyramidLevel *level, int y, int row, Taps taps) {
    const int length = 3 * level->sharp->width;
    const float *texels = panorama_row(level->sharp, row);
    float spares[2][3 * MAX_WIDTH];
    for (int stride = 3, turn = 0; stride < taps.stride; stride *= 2, turn = !turn) {
        memset(spares[turn], 0, (size_t)length * sizeof *texels);
        convolve_round(spares[turn], texels, length,
                       (Taps){(const float[]){0.25F, 0.25F}, 2, .stride = stride}, level->isa);
        texels = spares[turn];
    }
    convolve_round(panorama_row(level->blurred, y), texels, length, taps, level->isa);
}

/* A row of one colour, as a room's floor is, needs only one tap with all of the weight. */
static void add_any_row(const PyramidLevel *level, int y, int row, Taps taps) {
    const float *texels = panorama_row(level->sharp, row);
    float whole[BANK_FILTERS] = {0};
    if (is_one_color(texels, level->sharp->width)) {
        for (int i = 0; i < taps.count * BANK_FILTERS; i++)
            whole[i % BANK_FILTERS] += taps.weights[i];
        taps = (Taps){whole, 1, .stride = 3, taps.sum_stride};
    }
    add_row(level, y, row, taps);
}

/* Filters one bank of rows, and its mirror image in the equator, which has the same taps. Each
 * row is scaled to the ring's true share of the lobe, so uniform light stays uniform. */
static void filter_rows(const PyramidLevel *level, int top) {
    const int last = level->sharp->height - 1, reach = level->ring.outer > 0 ? (int)FADE_TO : last;
    float weights[MAX_WIDTH / 2 + 1][BANK_FILTERS];
    double totals[BANK_FILTERS] = {0};
    const size_t bank_bytes =
        (size_t)BANK_FILTERS * 3 * (size_t)level->sharp->width * sizeof(float);
    memset(panorama_row(level->blurred, top), 0, bank_bytes);
    memset(panorama_row(level->blurred, last + 1 - top - BANK_FILTERS), 0, bank_bytes);
    for (int row = max_int(top - reach, 0); row <= min_int(top + BANK_FILTERS - 1 + reach, last);
         row++) {
        Taps taps = weigh_row(weights, level, top, row, totals);
        if (taps.count == 0) continue;
        add_any_row(level, top, row, taps);
        taps.sum_stride *= -1;
        add_any_row(level, last - top, last - row, taps);
    }
    for (int y = top; y < top + BANK_FILTERS; y++) {
        const float scale = (float)(level->share / totals[y - top]);
        float *north = panorama_row(level->blurred, y),
              *south = panorama_row(level->blurred, last - y);
        for (int i = 0; i < 3 * level->sharp->width; i++) north[i] *= scale, south[i] *= scale;
    }
}

static marbler_status filter_level(Image *blurred, const Image *sharp, LobeRing ring, Isa isa,
                                   marbler_error *error) {
    TRY(panorama_create_unset(blurred, sharp->width, error));
    PyramidLevel level = {.sharp = sharp,
                          .blurred = blurred,
                          .ring = ring,
                          .share = ring_integral(&ring) /
                                   ring_integral(&(LobeRing){.alpha = ring.alpha}),
                          .least_cosine = ring.outer > 0 ? 1 - square(FADE_TO * ring.outer) / 2 : 0,
                          .isa = isa};
    for (int i = 0; i <= sharp->width / 2; i++) level.cosines[i] = cos(2 * PI * i / sharp->width);
    PARALLEL
    for (int top = 0; top < sharp->height / 2; top += BANK_FILTERS) filter_rows(&level, top);
    return MARBLER_OK;
}

/* Each level before and after its ring is applied, finest first. */
typedef struct {
    Image sharp[MAX_LEVELS], blurred[MAX_LEVELS];
} Pyramid;

static marbler_status filter_pyramid(Pyramid *pyramid, const Image *panorama, int width,
                                     double alpha, Isa isa, marbler_error *error) {
    LobeRing ring = {.alpha = alpha};
    int level = 0;
    for (; width >= MIN_WIDTH; width /= 2, level++) {
        if (panorama->width != width || panorama->height != width / 2) {
            TRY(image_resampled(&pyramid->sharp[level], panorama, width, width / 2, 0, error));
            panorama = &pyramid->sharp[level];
        }
        ring.inner = ring.outer;
        ring.outer = width > MIN_WIDTH ? 2 * PI / width : 0;
        TRY(filter_level(&pyramid->blurred[level], panorama, ring, isa, error));
    }
    while (--level > 0)
        TRY(image_add_resampled(&pyramid->blurred[level - 1], &pyramid->blurred[level], 0, error));
    return MARBLER_OK;
}

/* Texels are a fraction of the lobe's peak, unless the source or the picture has no such detail. */
int prefiltered_width(const Image *panorama, double alpha, double footprint) {
    const double texel = fmax(0.35 * alpha, footprint);
    const int source = max_int(max_int(panorama->width, 2 * panorama->height), 2 * MIN_WIDTH);
    int width = MIN_WIDTH;
    while (width < MAX_WIDTH && width < source && 2 * PI / width > texel) width *= 2;
    return width;
}

marbler_status prefilter(Image *blurred, const Image *panorama, double alpha, int width, Isa isa,
                         marbler_error *error) {
    if (alpha < MIRROR_ALPHA) return image_resampled(blurred, panorama, width, width / 2, 0, error);
    Pyramid pyramid = {0};
    const marbler_status status = filter_pyramid(&pyramid, panorama, width, alpha, isa, error);
    *blurred = pyramid.blurred[0];
    pyramid.blurred[0] = (Image){0};
    for (int level = 0; level < MAX_LEVELS; level++) {
        image_free(&pyramid.sharp[level]);
        image_free(&pyramid.blurred[level]);
    }
    return status;
}
