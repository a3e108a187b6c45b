#pragma once

#include "image/image.h"

/* A Gaussian blur of a flat image of floats, with deviations in texels. Past the edges is black. */
marbler_status image_blur(Image *image, double sigma_x, double sigma_y, marbler_error *error);
