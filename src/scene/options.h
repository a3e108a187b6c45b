#pragma once

#include "base/isa.h"

#include <marbler/marbler.h>

typedef enum { QUALITY_DRAFT, QUALITY_NORMAL, QUALITY_EXACT } Quality;
typedef enum { PASS_BEAUTY, PASS_VOLUME } Pass;

struct marbler_options {
    Quality quality;
    Pass pass;
    int threads;
    Isa isa;
    bool timing;
};

const char *quality_name(Quality quality);
const char *isa_name(Isa isa);

/* Copies `given`, or the defaults if it is NULL, and settles what it leaves to the machine. */
marbler_status options_resolve(marbler_options *resolved, const marbler_options *given,
                               marbler_error *error);
