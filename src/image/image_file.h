/* Loads an Image from a file of any supported format, or from pixels in memory. */
#pragma once

#include "base/resources.h"
#include "image/canvas.h"
#include "image/image.h"

/* Reads a file, whose format is known by its content. Errors name the file. The image starts as
 * zeros, apart from the flags that say what it is for.
 *
 * `metadata` may be NULL. Otherwise it gets the text that Marbler saved with a frame, to free()
 * even after a failure. For a PNG, use png_metadata.h instead, which need not decode the pixels. */
marbler_status image_read(Image *image, char **metadata, const char *path, marbler_error *error);

/* The same for a file's bytes in memory, which errors call `name`. */
marbler_status image_read_bytes(Image *image, const void *bytes, size_t size, const char *name,
                                marbler_error *error);

/* These read samples as data, into an image that need not be initialised. */
marbler_status image_load(Image *image, const char *path, marbler_error *error);
marbler_status image_load_with_alpha(Image *image, const char *path, marbler_error *error);
marbler_status image_load_resource(Image *image, const Resource *resource, marbler_error *error);

/* Integers mean what they do in a PNG, and floats what they do in an EXR. Two channels are grey and
 * alpha. The image starts as for image_read(). Free it even after a failure. */
marbler_status image_from_canvas(Image *image, const Canvas *canvas, marbler_error *error);
