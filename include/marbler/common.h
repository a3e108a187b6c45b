/* What every part of the library shares: statuses, errors and pixel formats. */
#ifndef MARBLER_COMMON_H
#define MARBLER_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MARBLER_API __attribute__((visibility("default")))

typedef enum {
    MARBLER_OK = 0,
    MARBLER_BAD_INPUT, /* a key, value, name or input file is wrong, missing or past a limit */
    MARBLER_WRITE_FAILED,
    MARBLER_NO_MEMORY,
    MARBLER_CANCELLED,
} marbler_status;

typedef struct {
    char message[1024];
} marbler_error;

MARBLER_API const char *marbler_version(void);

/* Names the way that this build draws. Two builds with the same revision give a scene the same
 * pixels, so it suits the key of a cache. Two builds of one version may differ in it. */
MARBLER_API const char *marbler_revision(void);

/* Whether this build has an optional part: "jpeg", "exr", "tiff", "webp", "lcms", "text" or
 * "models". */
MARBLER_API bool marbler_has_feature(const char *name);

/* The best instruction set that this CPU has kernels for. */
MARBLER_API const char *marbler_best_isa(void);

/* Reads a list or table of up to 16 MiB as the library reads its own: from UTF-8 or UTF-16, into
 * UTF-8 with plain line feeds. */
MARBLER_API marbler_status marbler_read_text(const char *path, char **text, marbler_error *error);

typedef struct {
    int width, height;
    int channels;  /* 1 is grey data, 3 is sRGB or normals, 4 is sRGB with straight alpha */
    int bit_depth; /* 8 or 16 a channel, in the machine's byte order. Where a call takes 32, that is
                    * floats: linear light, with premultiplied alpha */
} marbler_format;

#ifdef __cplusplus
}
#endif

#endif
