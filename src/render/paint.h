/* Runs the kernels along a row of a marched frame. */
#pragma once

#include "image/extent.h"
#include "render/frame.h"

/* Writes the pixels of `extent` at their places in `row`. */
void paint_row(uint8_t *row, const Frame *frame, int y, Extent extent);

/* Outside this part of a row, every frame is the same. */
Extent moving_extent(const marbler_renderer *renderer, int y);
