/* ZIP archives, with their files stored as they are. The layout is that of PKWARE's APPNOTE. */
#pragma once

#include "base/memory_file.h"

typedef struct {
    FILE *file;
    MemoryFile directory;
    unsigned count;
} Zip;

marbler_status zip_start(Zip *zip, FILE *file, marbler_error *error);

/* `name` is UTF-8. It closes the source, which is NULL if it could not be opened. */
marbler_status zip_add(Zip *zip, const char *name, FILE *source, marbler_error *error);

/* Call it after a failure too, which it passes on. */
marbler_status zip_finish(Zip *zip, marbler_status status, marbler_error *error);
