/* Collects the bright parts of a picture, and blurs them by a Gaussian pyramid. See bloom.h. */
#include "render/film/bloom.h"

#include "base/error.h"
#include "base/tasks.h"
#include "image/blur.h"
#include "image/resample.h"
#include "light/radiance_map.h"

enum { GAUSSIANS = 5, MOST_ROWS = 540 };

/* A glow that the picture's edge cut off would show as a box on a page. This is a share of the
 * shorter side. */
#define FADING_BORDER 0.15

/* Any narrower, in texels, and a Gaussian would show the texels. */
#define LEAST_SIGMA 1.6

marbler_status bloom_start(Bloom *bloom, const WorldParams *params, int most_stride,
                           marbler_error *error) {
    const Size size = params->film_size;
    const double sigma = params->film_bloom_radius * size.height / 2.5 / (1 << (GAUSSIANS - 1));
    const int widest = max_int(max_int((int)(sigma / LEAST_SIGMA), size.height / MOST_ROWS), 1);
    const int stride = min_int(widest, most_stride), cell = widest / stride * stride;
    *bloom = (Bloom){
        .amount = (float)params->film_bloom,
        .threshold = (float)(params->film_bloom_threshold / fmax(params->film_exposure, 1e-9)),
        .cell = cell,
        .stride = stride,
        .sigma = sigma / cell,
        .size = size,
        .border = params->background_type == BACKGROUND_TRANSPARENT
                      ? (float)(FADING_BORDER * min_int(size.width, size.height))
                      : 0,
        .source = {divide_up(size.width, cell), divide_up(size.height, cell), .channels = 3}};
    return image_make_floats(&bloom->source, error);
}

void bloom_gather(Bloom *bloom, const Channels *sums, const Pixels *pixels, Isa isa) {
    Span3 bright;
    RUN_KERNEL(isa, keep_bright, &bright, sums, bloom->threshold, pixels->count);
    const float per_texel = (float)bloom->stride / (float)bloom->cell;
    for (int i = 0; i < pixels->count; i++) {
        float *texel = bloom->source.floats +
                       image_index(&bloom->source, (int)((pixels->x[i] + 0.5F) * per_texel),
                                   (int)((pixels->y[i] + 0.5F) * per_texel), 0);
        texel[0] += bright.x[i];
        texel[1] += bright.y[i];
        texel[2] += bright.z[i];
    }
}

/* Replaces an image with the sum of its Gaussians. */
static marbler_status sum_gaussians(Image *image, double sigma, int count, Isa isa,
                                    marbler_error *error) {
    Image wider = {0};
    marbler_status status = MARBLER_OK;
    if (count > 1) {
        status = image_resampled(&wider, image, divide_up(image->width, 2),
                                 divide_up(image->height, 2), RESAMPLE_FLAT, error);
        if (status == MARBLER_OK) status = sum_gaussians(&wider, sigma, count - 1, isa, error);
    }
    if (status == MARBLER_OK) status = image_blur(image, sigma, sigma, isa, error);
    if (status == MARBLER_OK && count > 1)
        status = image_add_resampled(image, &wider, RESAMPLE_FLAT, error);
    image_free(&wider);
    return status;
}

/* The distance in pixels to the nearest edge of the picture. It is 0 at the outermost texels. */
static double distance_to_edge(const Bloom *bloom, double x, double y) {
    return lesser(lesser(x, bloom->size.width - x), lesser(y, bloom->size.height - y)) -
           bloom->cell / 2.0;
}

/* How far a point is inside the region that may glow: the largest circle round each marble that
 * fits the picture, or a ring as wide as the border if the marble is close to an edge. */
static double room_for_glow(const Bloom *bloom, const FilmCircle *marbles, int count, double x,
                            double y) {
    double room = 0;
    for (const FilmCircle *each = marbles; each < marbles + count && room < bloom->border; each++) {
        const double radius =
            greater(distance_to_edge(bloom, each->x, each->y), each->radius + bloom->border / 2);
        room = greater(room, radius - length_of(x - each->x, y - each->y));
    }
    return lesser(room, distance_to_edge(bloom, x, y));
}

/* The fade is squared because a glow's alpha is an sRGB code, about the square root of light. */
static void fade_round_marbles(Bloom *bloom, const FilmCircle *marbles, int count) {
    Image *glow = &bloom->source;
    PARALLEL
    for (int y = 0; y < glow->height; y++) {
        for (int x = 0; x < glow->width; x++) {
            const double room = room_for_glow(bloom, marbles, count, (x + 0.5) * bloom->cell,
                                              (y + 0.5) * bloom->cell);
            const float fade = (float)square(smoothstep(0, bloom->border, room));
            for (int c = 0; c < 3; c++) glow->floats[image_index(glow, x, y, c)] *= fade;
        }
    }
}

marbler_status bloom_spread(Bloom *bloom, const FilmCircle *marbles, int count, Isa isa,
                            marbler_error *error) {
    TRY(sum_gaussians(&bloom->source, bloom->sigma, GAUSSIANS, isa, error));
    if (bloom->border > 0) fade_round_marbles(bloom, marbles, count);
    TRY(radiance_map_create(&bloom->glow, &bloom->source, POLES_CLAMP, isa, error));
    bloom->glow.unit *=
        (float)(bloom->amount / GAUSSIANS * square((double)bloom->stride / bloom->cell));
    return MARBLER_OK;
}

void bloom_free(Bloom *bloom) {
    image_free(&bloom->source);
    map_free(&bloom->glow);
    *bloom = (Bloom){0};
}
