/* JPEG and still WebP files, from pictures of 8 bits. A failure to write shows in ferror(). */
#pragma once

#include "image/canvas.h"

/* One past the best lossy quality. */
enum { LOSSLESS = 101 };

/* `quality` is from 0 to 100, and `metadata` may be NULL. */
typedef marbler_status StillWriter(FILE *file, const Canvas *canvas, int quality,
                                   const char *metadata, marbler_error *error);

/* Its canvas has no alpha. */
StillWriter write_jpeg;

/* Its canvas has colour. It takes LOSSLESS too. */
StillWriter write_webp;

enum { MAX_WEBP_SIDE = 16383 };
