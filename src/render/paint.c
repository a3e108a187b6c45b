#include "render/paint.h"

#include <string.h>

/* No part of a pixel is further than this from its centre. */
#define PIXEL_REACH 0.75

/* A span of a row, in pixels from the top left. */
typedef struct {
    int x, y, count;
} Place;

/* The pixels of a row whose centres are within `radius` of the film's centre. */
static Extent disc_extent(const Lens *lens, int y, double radius) {
    const double middle = lens->width / 2.0, height = fabs(y + 0.5 - lens->height / 2.0);
    if (height >= radius) return (Extent){0, 0};
    const double half = fmin(sqrt(square(radius) - square(height)), middle);
    return (Extent){(int)ceil(middle - half - 0.5), (int)floor(middle + half + 0.5)};
}

static Samples centres_of(const Lens *lens, Place place) {
    return (Samples){(float)(place.x + 0.5 - lens->width / 2.0),
                     (float)(lens->height / 2.0 - place.y - 0.5), place.count};
}

static Samples samples_of(const marbler_renderer *renderer, Place place, int index) {
    Samples samples = centres_of(&renderer->lens, place);
    samples.x += renderer->film.offsets[index].x;
    samples.y += renderer->film.offsets[index].y;
    return samples;
}

static void lap(const Frame *frame, Stage stage) {
    stopwatch_lap(frame->renderer->stopwatches, stage);
}

static void find_volume(float *volume, const Frame *frame, const Hits *hits, Samples samples) {
    const marbler_renderer *renderer = frame->renderer;
    const Isa isa = renderer->options.isa;
    const float direct_below = frame->sheet ? renderer->plan.core_sine : INFINITY;
    if (frame->sheet) {
        KERNEL_FOR(isa, read_sheet)(volume, frame->sheet, &renderer->plan, hits, samples);
        lap(frame, STAGE_RESAMPLE);
    }
    if (direct_below == 0) return;
    KERNEL_FOR(isa, march_directly)
    (volume, &renderer->cloud, frame->moment.scroll, hits, samples.count, direct_below);
    lap(frame, STAGE_MARCH);
}

/* Casts and marches one sample of each pixel. */
static void trace(Hits *hits, float *volume, const Frame *frame, Place place, int index) {
    const marbler_renderer *renderer = frame->renderer;
    const Samples samples = samples_of(renderer, place, index);
    const Aperture pixel = {1, -renderer->film.offsets[index].x, -renderer->film.offsets[index].y};
    const Aperture point = {.width = 1e-6F}; /* data is on the sphere or it is not */
    KERNEL_FOR(renderer->options.isa, cast_rays)
    (hits, &renderer->lens, &frame->moment, samples,
     renderer->options.pass == PASS_VOLUME ? point : pixel);
    lap(frame, STAGE_RAYS);
    find_volume(volume, frame, hits, samples);
}

static void draw_backdrop(Span3 *colors, const Frame *frame, Place place) {
    const marbler_renderer *renderer = frame->renderer;
    const Isa isa = renderer->options.isa;
    if (renderer->background != BACKGROUND_ENVIRONMENT) {
        KERNEL_FOR(isa, draw_gradient)
        (colors, &renderer->gradient, centres_of(&renderer->lens, place));
        return;
    }
    memset(colors, 0, sizeof *colors);
    for (int index = 0; index < renderer->film.samples; index++) {
        KERNEL_FOR(isa, add_scenery)
        (colors, &renderer->lighting.scenery, &renderer->lens, &frame->moment,
         samples_of(renderer, place, index));
    }
    KERNEL_FOR(isa, tone_map)(colors, &renderer->film, place.count);
}

static bool has_backdrop(const marbler_renderer *renderer) {
    return renderer->options.pass == PASS_BEAUTY && renderer->background != BACKGROUND_TRANSPARENT;
}

static void paint_backdrop(SpanPixels *pixels, const Frame *frame, Place place) {
    const marbler_renderer *renderer = frame->renderer;
    if (!has_backdrop(renderer)) {
        memset(pixels, 0, sizeof *pixels);
        return;
    }
    Span3 colors;
    draw_backdrop(&colors, frame, place);
    KERNEL_FOR(renderer->options.isa, encode_colors)
    (pixels, &colors, NULL, &renderer->film, place.x, place.y, place.count);
}

static void paint_volume(SpanPixels *pixels, const Frame *frame, Place place) {
    const Film *film = &frame->renderer->film;
    const Isa isa = frame->renderer->options.isa;
    Hits hits;
    alignas(64) float volume[SPAN], sums[SPAN] = {0};
    for (int index = 0; index < film->samples; index++) {
        trace(&hits, volume, frame, place, index);
        KERNEL_FOR(isa, shade_as_volume)(sums, &hits, volume, place.count);
        lap(frame, STAGE_SHADE);
    }
    KERNEL_FOR(isa, encode_volume)(pixels, sums, film, place.count);
}

static bool crosses_edge(const Lens *lens, Place place) {
    const double x =
        fmax(fabs(place.x - lens->width / 2.0), fabs(place.x + place.count - lens->width / 2.0));
    const double y = fabs(place.y + 0.5 - lens->height / 2.0) + PIXEL_REACH;
    return square(x + PIXEL_REACH) + square(y) > square(lens->ball_radius);
}

static void paint_ball(SpanPixels *pixels, const Frame *frame, Place place) {
    const marbler_renderer *renderer = frame->renderer;
    const Film *film = &renderer->film;
    const Isa isa = renderer->options.isa;
    Hits hits;
    alignas(64) float volume[SPAN];
    Span3 colors = {0};
    for (int index = 0; index < film->samples; index++) {
        trace(&hits, volume, frame, place, index);
        KERNEL_FOR(isa, shade)
        (&colors, &renderer->surface, &renderer->lighting, &hits, volume, place.count);
        lap(frame, STAGE_SHADE);
    }
    KERNEL_FOR(isa, tone_map)(&colors, film, place.count);
    if (has_backdrop(renderer) && crosses_edge(&renderer->lens, place)) {
        Span3 behind;
        draw_backdrop(&behind, frame, place);
        KERNEL_FOR(isa, composite)(&colors, hits.coverage, &behind, place.count);
    }
    KERNEL_FOR(isa, encode_colors)
    (pixels, &colors, hits.coverage, film, place.x, place.y, place.count);
}

static void paint_spans(uint8_t *row, const Frame *frame, int y, Extent extent,
                        void paint(SpanPixels *, const Frame *, Place)) {
    const size_t bytes = pixel_bytes(frame->renderer->film.format);
    for (int x = extent.begin; x < extent.end; x += SPAN) {
        const Place place = {x, y, min_int(SPAN, extent.end - x)};
        SpanPixels pixels;
        paint(&pixels, frame, place);
        memcpy(row + (size_t)x * bytes, pixels.bytes, (size_t)place.count * bytes);
        lap(frame, STAGE_FILM);
    }
}

static Extent ball_extent(const Lens *lens, int y) {
    return disc_extent(lens, y, lens->ball_radius + PIXEL_REACH);
}

void paint_row(uint8_t *row, const Frame *frame, int y, Extent extent) {
    const Extent ball = extent_within(ball_extent(&frame->renderer->lens, y), extent);
    paint_spans(row, frame, y, (Extent){extent.begin, ball.begin}, paint_backdrop);
    paint_spans(row, frame, y, ball,
                frame->renderer->options.pass == PASS_VOLUME ? paint_volume : paint_ball);
    paint_spans(row, frame, y, (Extent){ball.end, extent.end}, paint_backdrop);
}

Extent moving_extent(const marbler_renderer *renderer, int y) {
    const bool scenery_moves = has_backdrop(renderer) && renderer->motion.orbit != 0 &&
                               renderer->background == BACKGROUND_ENVIRONMENT;
    return scenery_moves ? (Extent){0, renderer->lens.width} : ball_extent(&renderer->lens, y);
}
