/* Most of a picture with motion blur does not move. A *steady* block of pixels looks the same at
 * the instant nearest to the middle of the shutter's time as it does over all of that time, so it
 * is shaded at that one instant. */
#pragma once

#include "render/frame/render_pass.h"

/* Whether a pass blends instants, and its quality lets it leave some out. */
bool may_be_steady(const RenderPass *pass);

/* Renders each block of a rectangle adaptively, with one instant if it is steady and otherwise with
 * all. The rectangle must start at the top of a band of STRIP_ROWS, and stay within that band. */
void render_by_steadiness(Rectangle *rectangle);
