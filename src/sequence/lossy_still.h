/* JPEG and still WebP, which are coded from a whole picture. */
#pragma once

#include "image/canvas.h"
#include "scene/options.h"

typedef enum { STILL_PNG, STILL_EXR, STILL_JPEG, STILL_WEBP, NOT_A_STILL } StillKind;

/* By a name's ending. */
StillKind still_kind_of(const char *name);

/* Refuses what this build, or that kind of file, cannot do. */
marbler_status check_still(StillKind kind, const char *name, marbler_format format,
                           const marbler_options *options, marbler_error *error);

/* A file's bytes, to free(). */
typedef struct {
    char *bytes;
    size_t size;
} Coded;

/* It replaces what `coded` held. `metadata` may be NULL. */
marbler_status code_still(Coded *coded, StillKind kind, const Canvas *canvas, const char *metadata,
                          const marbler_options *options, marbler_error *error);
