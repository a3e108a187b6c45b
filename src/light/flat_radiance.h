/* Light over a square, as a radiance map with mips. */
#pragma once

#include "light/radiance_map.h"

/* The image's side is a power of two. Making the mips uses its texels up. Free the map even after a
 * failure. */
marbler_status flat_radiance_create(Map *map, Image *image, Isa isa, marbler_error *error);

/* Halves a square image of three channels in place, by means of four texels. */
void halve_square(Image *image);
