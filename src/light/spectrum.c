/* Gives each band of the spectrum its index of refraction and its colour. The index is linear
 * across the spectrum, and `dispersion` is its whole range. */
#include "light/spectrum.h"

/* How strongly a channel responds to a band: a Gaussian round the channel's own place in the
 * spectrum, which runs from 0 at red to 1 at blue. */
static double response(int channel, int band, int bands) {
    return exp(-square(((band + 0.5) / bands - (0.12 + 0.38 * channel)) / 0.2));
}

Spectrum spectrum_of(double ior, double dispersion, int bands) {
    if (dispersion == 0) return (Spectrum){1, {{.ior = (float)ior, .share = {{1, 1, 1}}}}};
    Spectrum spectrum = {.count = bands};
    double totals[3] = {0};
    for (int i = 0; i < 3 * bands; i++) totals[i % 3] += response(i % 3, i / 3, bands);
    for (int i = 0; i < bands; i++) {
        Waveband *band = &spectrum.bands[i];
        band->ior = (float)fmax(ior + dispersion * ((i + 0.5) / bands - 0.5), 1);
        band->ior_range = (float)(dispersion / bands);
        for (int c = 0; c < 3; c++) band->share.rgb[c] = (float)(response(c, i, bands) / totals[c]);
    }
    return spectrum;
}
