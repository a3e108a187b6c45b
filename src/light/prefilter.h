/* Prefilters an environment for rough reflections. `alpha` is the GGX width: roughness squared. */
#pragma once

#include "base/isa.h"
#include "image/image.h"

/* The width in texels that a prefiltered map needs. `footprint` is the smallest angle that the
 * picture shows. */
int prefiltered_width(const Image *panorama, double alpha, double footprint);

/* Convolves a panorama with a GGX lobe. At an `alpha` of 1 the lobe is the cosine, so the result
 * is irradiance / pi. The caller frees `blurred`, even after a failure. */
marbler_status prefilter(Image *blurred, const Image *panorama, double alpha, int width, Isa isa,
                         marbler_error *error);
