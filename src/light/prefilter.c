/* The lighting half of the split sum (Karis, "Real Shading in Unreal Engine 4", 2013).
 *
 * Sampling the lobe would turn a small sun into speckles, so this sums over texels instead. A GGX
 * lobe has a narrow peak and a tail that spans the hemisphere. Smooth windows cut it into rings,
 * each twice as wide as the last and applied at half the resolution, so each is a few
 * texels wide. */
#include "light/prefilter.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/resample.h"
#include "light/panorama.h"

#include <string.h>

enum { MIN_WIDTH = 128, MAX_LEVELS = 6, MAX_WIDTH = MIN_WIDTH << (MAX_LEVELS - 1) };

/* A level hands over to the next between these many of its texels from the lobe's axis. */
#define FADE_FROM 2.0
#define FADE_TO 10.0
#define MIRROR_ALPHA 1e-5

typedef struct {
    double alpha;
    double inner,
        outer; /* texel angles of the level above and of this one; 0 if there is no edge */
} Ring;

static double window(double angle, double texel) {
    return 1 - smoothstep(FADE_FROM * texel, FADE_TO * texel, angle);
}

/* D(h) cos(angle), up to a constant. With the view along the normal, h is at half the angle. */
static double ring_weight(const Ring *ring, double cosine) {
    if (cosine <= 0) return 0;
    const double angle = acos(fmin(cosine, 1)), sin2_half = (1 - cosine) / 2;
    const double lobe = cosine / square(sin2_half + square(ring->alpha) * (1 - sin2_half));
    return lobe * ((ring->outer > 0 ? window(angle, ring->outer) : 1) -
                   (ring->inner > 0 ? window(angle, ring->inner) : 0));
}

/* Over the sphere, up to a constant. The steps grow with the angle, to resolve any peak. */
static double ring_integral(const Ring *ring) {
    double sum = 0;
    for (int step = 0; step < 2000; step++) {
        const double angle = PI / 2 * exp(-0.008 * (step + 0.5));
        sum += ring_weight(ring, cos(angle)) * sin(angle) * angle;
    }
    return sum;
}

/* The weights of one row's texels, by their distance in columns. They are the same for every texel
 * of the row being filtered. Returns how many there are, and adds them to `total`. */
static int weigh_row(float *weights, const Ring *ring, int width, const double latitudes[2],
                     double *total) {
    const double level = sin(latitudes[0]) * sin(latitudes[1]);
    const double swing = cos(latitudes[0]) * cos(latitudes[1]);
    const double least = ring->outer > 0 ? cos(FADE_TO * ring->outer) : 0;
    int taps = 0;
    for (; taps <= width / 2; taps++) {
        const double cosine = level + swing * cos(2 * PI * taps / width);
        if (cosine <= least) break;
        const bool own_mirror = taps == 0 || taps == width / 2;
        weights[taps] = (float)(ring_weight(ring, cosine) * cos(latitudes[1]) / (1 + own_mirror));
        *total += 2.0 * weights[taps];
    }
    return taps;
}

/* Each row is scaled to the ring's true share of the lobe, so uniform light stays uniform. */
static void filter_row(Image *blurred, const Image *panorama, int y, const Ring *ring, double share,
                       Isa isa) {
    const int width = panorama->width, height = panorama->height;
    float weights[MAX_WIDTH / 2 + 1], wrapped[2 * 3 * MAX_WIDTH];
    float *sum = panorama_row(blurred, y);
    double total = 0;
    for (int row = 0; row < height; row++) {
        if (ring->outer > 0 && fabs((double)row - y) > FADE_TO) continue;
        const double latitudes[] = {row_latitude(y, height), row_latitude(row, height)};
        const int taps = weigh_row(weights, ring, width, latitudes, &total);
        if (taps == 0) continue;
        const size_t length = 3 * (size_t)width, margin = 3 * (size_t)(taps - 1);
        const float *texels = panorama_row(panorama, row);
        memcpy(wrapped, texels + length - margin, margin * sizeof *texels);
        memcpy(wrapped + margin, texels, length * sizeof *texels);
        memcpy(wrapped + margin + length, texels, margin * sizeof *texels);
        KERNEL_FOR(isa, convolve_row)(sum, wrapped + margin, width, weights, taps);
    }
    const float scale = (float)(share / total);
    for (int i = 0; i < 3 * width; i++) sum[i] *= scale;
}

static marbler_status filter_level(Image *blurred, const Image *level, Ring ring, Isa isa,
                                   marbler_error *error) {
    TRY(panorama_create(blurred, level->width, error));
    const double share = ring_integral(&ring) / ring_integral(&(Ring){.alpha = ring.alpha});
    PARALLEL
    for (int y = 0; y < level->height; y++) filter_row(blurred, level, y, &ring, share, isa);
    return MARBLER_OK;
}

/* Finest first. */
typedef struct {
    Image sharp[MAX_LEVELS], blurred[MAX_LEVELS];
} Pyramid;

static marbler_status filter_pyramid(Pyramid *pyramid, const Image *panorama, int width,
                                     double alpha, Isa isa, marbler_error *error) {
    Ring ring = {.alpha = alpha};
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
static int width_for(const Image *panorama, Lobe lobe) {
    const double texel = fmax(0.35 * lobe.alpha, lobe.detail);
    const int source = max_int(max_int(panorama->width, 2 * panorama->height), 2 * MIN_WIDTH);
    int width = MIN_WIDTH;
    while (width < MAX_WIDTH && width < source && 2 * PI / width > texel) width *= 2;
    return width;
}

marbler_status prefilter(Image *blurred, const Image *panorama, Lobe lobe, Isa isa,
                         marbler_error *error) {
    const int width = width_for(panorama, lobe);
    if (lobe.alpha < MIRROR_ALPHA)
        return image_resampled(blurred, panorama, width, width / 2, 0, error);
    Pyramid pyramid = {0};
    const marbler_status status = filter_pyramid(&pyramid, panorama, width, lobe.alpha, isa, error);
    *blurred = pyramid.blurred[0];
    pyramid.blurred[0] = (Image){0};
    for (int level = 0; level < MAX_LEVELS; level++) {
        image_free(&pyramid.sharp[level]);
        image_free(&pyramid.blurred[level]);
    }
    return status;
}
