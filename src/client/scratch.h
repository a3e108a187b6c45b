/* Temporary folders, for files that are made only to be read back. */
#pragma once

#include <limits.h>
#include <marbler/marbler.h>

/* That leaves room for a short name in it. */
enum { MAX_SCRATCH = PATH_MAX - 16 };

/* A new folder under $TMPDIR. */
marbler_status make_scratch_folder(char folder[MAX_SCRATCH], marbler_error *error);
