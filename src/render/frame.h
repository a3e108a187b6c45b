/* One frame: set it up as a whole, then paint its rows in any order, on any thread. */
#pragma once

#include "render/film/bloom.h"
#include "render/film/film.h"
#include "render/shot.h"

typedef struct {
    const marbler_renderer *renderer;
    int number;
    Film film;
    Shot *shots; /* one, or the moments that motion blur blends */
    Bloom bloom;
} Frame;

/* A frame can be set up again for any number. Free it even after a failure. */
marbler_status frame_create(Frame *frame, const marbler_renderer *renderer, marbler_format format,
                            marbler_error *error);
void frame_free(Frame *frame);
marbler_status frame_set_up(Frame *frame, int number, marbler_error *error);

/* Into rows that lie `stride` bytes apart. */
marbler_status frame_paint(const Frame *frame, void *pixels, size_t stride, marbler_error *error);
