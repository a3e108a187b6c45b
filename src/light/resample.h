#pragma once

#include "image/image.h"

/* Adds one panorama to another, whatever their sizes. A small sun keeps its power and its place. */
marbler_status panorama_add(Image *sum, const Image *source, marbler_error *error);
