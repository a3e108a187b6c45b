/* Options as the library sees them: how a picture is computed and saved, but not what it shows. */
#pragma once

#include "base/isa.h"

#include <marbler/marbler.h>

enum { NO_QUALITY = -1 };

struct marbler_options {
    int threads;
    Isa isa;
    bool timing, resume;
    int shards, shard;
    int columns, padding, max_sheet;
    int lossy; /* or NO_QUALITY */
    bool metadata;
    double max_bytes; /* 0 if there is no limit */
};

const char *isa_name(Isa isa);

/* Copies `given`, or the defaults if it is NULL, and settles what it leaves to the machine. */
marbler_status options_resolve(marbler_options *resolved, const marbler_options *given,
                               marbler_error *error);
