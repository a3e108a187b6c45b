#include "render/shot_bloom.h"

#include "base/error.h"
#include "base/tasks.h"
#include "render/film/film.h"
#include "render/sight.h"

static void gather_spans(Bloom *bloom, const Shot *shot, int y, Extent extent, bool on_ball) {
    for (int x = extent.begin; (on_ball || has_light_behind(shot)) && x < extent.end; x += SPAN) {
        const Place place = {x, y, min_int(SPAN, extent.end - x)};
        const Samples samples = centres_of(&shot->lens, place);
        Layer ball = {0}, behind = {0};
        Hits hits;
        if (has_light_behind(shot) && crosses_edge(&shot->lens, place))
            see_behind(&behind, shot, samples);
        if (on_ball) {
            see_ball(&ball, &hits, shot, samples, WHOLE_PIXEL);
            KERNEL_FOR(shot->isa, composite)
            (&ball.light, hits.coverage, &behind.light, place.count);
        }
        bloom_gather(bloom, on_ball ? &ball.light : &behind.light, x, y, place.count, shot->isa);
        stopwatch_lap(shot->stopwatches, STAGE_BLOOM);
    }
}

static void gather_row(Bloom *bloom, const Shot *shot, int y) {
    const Extent ball = disc_extent(&shot->lens, y, shot->lens.ball_radius + PIXEL_REACH);
    gather_spans(bloom, shot, y, (Extent){0, ball.begin}, false);
    gather_spans(bloom, shot, y, ball, true);
    gather_spans(bloom, shot, y, (Extent){ball.end, shot->lens.width}, false);
}

marbler_status bloom_of_shot(Bloom *bloom, const Shot *shot, const marbler_scene *now,
                             marbler_error *error) {
    TRY(bloom_start(bloom, now, error));
    const int stride = bloom->stride, rows = bloom->cell / stride;
    const Lens lens = shot->lens;
    Shot view = *shot;
    view.lens = (Lens){divide_up(lens.width, stride), divide_up(lens.height, stride), lens.distance,
                       lens.focal_length / stride, lens.ball_radius / stride};
    view.spacing = (float)(lens.distance / view.lens.focal_length);
    PARALLEL
    for (int top = 0; top < view.lens.height; top += rows) {
        stopwatch_start(shot->stopwatches);
        for (int y = top; y < min_int(top + rows, view.lens.height); y++)
            gather_row(bloom, &view, y);
    }
    stopwatch_start(shot->stopwatches);
    TRY(bloom_spread(bloom, error));
    stopwatch_lap(shot->stopwatches, STAGE_BLOOM);
    return MARBLER_OK;
}
