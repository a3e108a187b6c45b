#pragma once

#include "base/isa.h"

#include <marbler/marbler.h>

struct marbler_options {
    int threads;
    Isa isa;
    bool timing, resume;
    int shards, shard;
    int columns, padding;
};

const char *isa_name(Isa isa);

/* Copies `given`, or the defaults if it is NULL, and settles what it leaves to the machine. */
marbler_status options_resolve(marbler_options *resolved, const marbler_options *given,
                               marbler_error *error);
