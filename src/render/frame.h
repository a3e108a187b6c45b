/* One frame: march it as a whole, then paint its rows in any order, on any thread. */
#pragma once

#include "render/renderer.h"

typedef struct {
    const marbler_renderer *renderer;
    Moment moment;
    uint16_t *sheet; /* NULL if the march is direct */
} Frame;

/* A frame can be used again for any number. */
marbler_status frame_create(Frame *frame, const marbler_renderer *renderer, marbler_error *error);
void frame_free(Frame *frame);
void frame_march(Frame *frame, int number);
