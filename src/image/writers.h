/* JPEG and still WebP files, from pictures of 8 bits. A failure to write shows in ferror(). */
#pragma once

#include "image/canvas.h"

/* One past the best lossy quality. */
enum { LOSSLESS = 101 };

/* `quality` is from 0 to 100, and `metadata` may be NULL. */
typedef marbler_status StillWriter(FILE *file, const Canvas *canvas, int quality,
                                   const char *metadata, marbler_error *error);

/* The canvas must have no alpha. */
StillWriter write_jpeg;

/* The canvas must not be grey. The quality may also be LOSSLESS. */
StillWriter write_webp;

enum { MAX_WEBP_SIDE = 16383 };
