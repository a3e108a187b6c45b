/* Most of a picture with motion blur does not move. A *steady* block of pixels looks the same at
 * the middle of the shutter's time as it does over all of it, so it is shaded at that one instant.
 */
#pragma once

#include "render/frame/render_pass.h"

/* Whether a pass blends instants, and its quality lets it leave some out. */
bool may_be_steady(const RenderPass *pass);

/* Renders each block of a rectangle adaptively, with one instant if it is steady and otherwise with
 * all. */
void render_by_steadiness(Rectangle *rectangle);
