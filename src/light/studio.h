#pragma once

#include "image/image.h"

/* The built-in environment, as a panorama: a dim room with two windows and several soft boxes. */
marbler_status studio_create(Image *panorama, marbler_error *error);
