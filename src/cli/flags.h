/* What the commands' flags have in common. */
#pragma once

#include <getopt.h>
#include <marbler/marbler.h>

/* As getopt_long() takes them. The short ones start with ':' and have 'h' for help. */
typedef struct {
    const char *short_flags;
    const struct option *long_flags;
} Flags;

static inline int flags_next(const Flags *flags, int argc, char **argv, int *index) {
    return getopt_long(argc, argv, flags->short_flags, flags->long_flags, index);
}

/* Refuses unknown flags and missing values. It leaves the other arguments from `optind` on. */
marbler_status flags_check(const Flags *flags, int argc, char **argv, bool *wants_help,
                           marbler_error *error);

/* Applies the KEY=VALUE of a --set. */
marbler_status apply_setting(marbler_scene *scene, const char *setting, marbler_error *error);
