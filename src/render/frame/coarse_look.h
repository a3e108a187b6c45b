/* A first look at a tile through one pixel in sixteen, which spares adaptive shading most of its
 * points on a plain floor and in smoke. It is used only for what cannot have a fine texture, since
 * faint grain would pass for smooth at that spacing. */
#pragma once

#include "render/frame/reflected_light.h"

bool gains_by_coarse_look(const RenderPass *pass);

/* Adaptive shading's points, which a coarse look fills in. */
typedef struct {
    Lattice *points, *reflected;
    Batcher *whole;  /* takes the points that must be shaded after all */
    Batcher *direct; /* takes those of them whose reflected light is known */
} FinerLook;

/* Interpolates all of the points of a tile of `pixels`. Returns whether it has started their
 * reflected light too. */
bool take_coarse_look(FinerLook finer, const RenderPass *pass, Box pixels);
