/* Saves maps and other images that are data, not pictures. */
#pragma once

#include "image/image.h"

/* Refuses a name that data_save() could not write, and makes its folders. */
marbler_status data_prepare(const char *path, marbler_error *error);

/* By the name's extension, as an untagged 16-bit PNG or a 32-bit EXR. The image may be given
 * floats. */
marbler_status data_save(Image *image, const char *path, marbler_error *error);
