/* Keeps the light that marbles reflect in a lattice of its own, in linear light for one sample. It
 * is faint and mostly smooth, but takes half of the work. Where it is smooth, a pixel traces only
 * its direct light, and interpolates the rest. */
#pragma once

#include "render/frame/lattice.h"
#include "render/frame/render_pass.h"

/* Starts every bend at 1, so that a cell with an unshaded corner is never interpolated. */
void reflected_light_start(Lattice *reflected, int spacing, Box pixels);

/* Where a batch of a lattice's own pixels is shaded to. */
typedef struct {
    Lattice *codes, *reflected;
    bool has_reflected; /* if so, that light is read from its lattice, and not traced */
    bool keeps_lookout; /* if so, a value near a flake or a waterline gets a bend of 1 */
} SplitTarget;

/* Shades a batch that one marble fills, with one sample of each view. */
void shade_split(SplitTarget target, const RenderPass *pass, const Integrator *integrators,
                 const Batch *batch);

/* Adds the bends of the reflected light, as the codes by which they would change the picture. */
void find_reflected_bends(Lattice *reflected, const Lattice *codes, const RenderPass *pass);
