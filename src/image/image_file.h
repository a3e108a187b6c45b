#pragma once

#include "base/resources.h"
#include "image/canvas.h"
#include "image/image.h"

/* Reads a file of any supported format, known by its content. Errors name the file. The image is
 * all zeros but for its flags. Unless `metadata` is NULL, it gets what Marbler saved in any file
 * but a PNG, to free() even after a failure. */
marbler_status image_read(Image *image, char **metadata, const char *path, marbler_error *error);

/* The same, for any image. */
marbler_status image_load(Image *image, const char *path, marbler_error *error);
marbler_status image_load_with_alpha(Image *image, const char *path, marbler_error *error);
marbler_status image_load_resource(Image *image, const Resource *resource, marbler_error *error);

/* As if from a PNG or, of floats, an EXR. Two channels are grey and alpha. The image starts as for
 * image_read(). Free it even after a failure. */
marbler_status image_from_canvas(Image *image, const Canvas *canvas, marbler_error *error);
