/* Runs the kernels that find what a span of samples sees. */
#pragma once

#include "render/place.h"
#include "render/shot.h"

static const Aperture WHOLE_PIXEL = {.width = 1};

/* Casts and marches. */
void trace(Hits *hits, Volume *volume, const Shot *shot, Samples samples, Aperture aperture);

/* Each adds one sample to the sums. Only glass adds to the ball's backdrop. */
void see_ball(Layer *sums, Hits *hits, const Shot *shot, Samples samples, Aperture aperture);
void see_behind(Layer *sums, const Shot *shot, Samples samples);

static inline bool has_backdrop(const Shot *shot) {
    return shot->background != BACKGROUND_ENVIRONMENT;
}

static inline bool has_light_behind(const Shot *shot) {
    return shot->floor.is_on || !has_backdrop(shot);
}
