/* A first look at a tile through one pixel in sixteen, which spares adaptive shading most of its
 * points on a plain floor and in smoke. It is used only for what cannot have a fine texture, since
 * faint grain would pass for smooth at that spacing. */
#pragma once

#include "render/frame/lattice.h"
#include "render/frame/render_pass.h"

bool gains_by_coarse_look(const RenderPass *pass);

/* Interpolates all of a tile's points, and hands the batcher those that must be shaded after all.
 */
void take_coarse_look(Lattice *points, Batcher *batcher, const RenderPass *pass, Extent rows);
