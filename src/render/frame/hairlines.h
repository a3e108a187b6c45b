/* Says where a picture may have *hairlines*: lines and specks that could slip between the pixels
 * that adaptive shading looks at first. */
#pragma once

#include "render/frame/render_pass.h"

/* Whether a marble holds hairlines that a Lookout can find. */
bool needs_lookout(const Marble *marble);

/* Whether a batch's reflected light is kept apart, to be interpolated. Only then is there a
 * Lookout. */
bool splits_light(const RenderPass *pass, const Batch *batch);

/* Whether the floor's mirror may show hairlines. */
bool mirrors_hairlines(const Integrator *integrator);

/* Whether a batch may show hairlines that no Lookout finds, so that every pixel must be shaded. */
bool has_hairlines(const RenderPass *pass, const Batch *batch);
