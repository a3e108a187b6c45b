/* Shades the values of a lattice with their reflected light apart. See reflected_light.h. */
#include "render/frame/reflected_light.h"

void reflected_light_start(Lattice *reflected, int spacing, Box pixels) {
    lattice_start(reflected, spacing, pixels);
    memset(reflected->values, 0, sizeof reflected->values);
    for (int row = 0; row < reflected->rows; row++) {
        for (int i = 0; i < SPAN; i++) reflected->bends[row][i] = 1;
    }
}

/* Stores one sample's worth of the reflected light in the lattice, and adds all of it to `sums`. */
static void store_reflected(Lattice *lattice, Channels *sums, const Channels *reflected,
                            int samples, const Batch *batch) {
    Codes each;
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < batch->pixels.count; i++) {
            sums->planes[c][i] += reflected->planes[c][i];
            each.planes[c][i] = reflected->planes[c][i] / (float)samples;
        }
    }
    lattice_store(lattice, batch, &each, 3);
}

void shade_split(SplitTarget target, const RenderPass *pass, const Integrator *integrators,
                 const Batch *batch) {
    const Film *film = &pass->sparse;
    Channels sums, reflected;
    float near_hairlines[2][SPAN] = {0};
    const View *view = &integrators[film->views / 2].view;
    const Lookout lookout = {near_hairlines, lookout_widths(target.codes, view)};
    const LightSplit split = {target.has_reflected ? NULL : &reflected,
                              target.keeps_lookout ? &lookout : NULL};
    trace_split(&sums, &split, pass, integrators, film, batch);
    if (target.has_reflected) {
        lattice_add_interpolated(&sums.light, target.reflected, batch, (float)film->samples);
    } else {
        store_reflected(target.reflected, &sums, &reflected, film->samples, batch);
        lattice_store_bends(target.reflected, batch, near_hairlines[1]);
    }

    Codes codes;
    develop_batch(&codes, &sums, pass, film, batch);
    lattice_store(target.codes, batch, &codes, film->format.channels);
    if (!target.keeps_lookout) return;
    for (int i = 0; i < batch->pixels.count; i++) near_hairlines[0][i] += near_hairlines[1][i];
    lattice_store_bends(target.codes, batch, near_hairlines[0]);
}

/* The slope of sRGB's curve at the code c is about 0.45 / c^1.5, and at most 13. So an error shows
 * most in a value's darkest channel. */
void find_reflected_bends(Lattice *reflected, const Lattice *codes, const RenderPass *pass) {
    const float gain = 0.45F * fmaxf(pass->film.exposure, 1);
    lattice_add_bends(reflected, 3, pass->context->isa);
    for (int row = 0; row < reflected->rows; row++) {
        const Codes *own = &codes->values[row];
        for (int i = 1; i <= reflected->cells + 1; i++) {
            const float red = own->planes[0][i], green = own->planes[1][i],
                        blue = own->planes[2][i], lesser = red < green ? red : green,
                        code = blue < lesser ? blue : lesser;
            reflected->bends[row][i] *= gain / (code * sqrtf(fabsf(code)) + 0.035F);
        }
    }
}
