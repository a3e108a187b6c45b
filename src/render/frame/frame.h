/* One frame: set it up as a whole, then render its bands of rows in any order, on any thread. */
#pragma once

#include "render/frame/render_pass.h"
#include "render/frame/views.h"

/* To start one, set `loaded` and `is_linear`, and leave the rest zero. */
typedef struct {
    const LoadedScene *loaded;
    bool is_linear; /* then its pixels are floats */
    int number;
    bool is_unaccelerated; /* as in a FrameViewsSpec */
    FrameViews views;
    RenderPass pass;

    Warnings *warnings;      /* hears of its maps, if it is not NULL */
    double least_reflection; /* as in a WorldSpec */
} Frame;

void frame_free(Frame *frame);

/* Makes a frame's assets, and does no more. */
marbler_status frame_acquire_assets(Frame *frame, int number, marbler_error *error);

/* For the scene's own pass. It can be set up again for any number, and reuses what it can. */
marbler_status frame_set_up(Frame *frame, int number, marbler_error *error);

/* Turns a frame that is set up to another pass. `marble` is as in an Aov. */
marbler_status frame_choose_pass(Frame *frame, Pass kind, int marble, marbler_error *error);

/* Into rows that lie `stride` bytes apart. */
marbler_status frame_render(const Frame *frame, void *pixels, size_t stride, marbler_error *error);

/* Outside these columns of some rows, every frame is the same as this one. */
Extent moving_extent(const Frame *frame, Extent rows);
