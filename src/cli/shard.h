/* The --shard flag, which splits a run's frames among processes. */
#pragma once

#include <marbler/marbler.h>

/* Applies a --shard: "I/N", or "auto" or "auto/N" to ask the scheduler's environment. */
marbler_status apply_shard(marbler_options *options, const char *text, marbler_error *error);
