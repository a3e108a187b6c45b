/* Turns what a frame's samples see into pixels, a span at a time. */
#pragma once

#include "image/extent.h"
#include "render/frame.h"

/* Writes the pixels of `extent` at their places in `row`. */
void paint_row(uint8_t *row, const Frame *frame, int y, Extent extent);

/* Outside this part of a row, every frame is the same as this one. */
Extent moving_extent(const Frame *frame, int y);
