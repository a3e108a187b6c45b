/* What the commands' flags have in common. */
#pragma once

#include <getopt.h>
#include <marbler/marbler.h>

/* As getopt_long() takes them. The short ones start with ':' and have 'h' for help. */
typedef struct {
    const char *short_flags;
    const struct option *long_flags;
} Flags;

#define VALUE_FLAG(name, code)                                                                     \
    { name, required_argument, NULL, code }
#define BARE_FLAG(name, code)                                                                      \
    { name, no_argument, NULL, code }

/* Calls `apply` for each flag, with its value in `optarg`. The name is that of a long flag. */
typedef marbler_status FlagFn(void *job, int flag, const char *name, marbler_error *error);
marbler_status flags_apply(const Flags *flags, int argc, char **argv, FlagFn *apply, void *job,
                           marbler_error *error);

/* These read the value of the flag that has this name. */
marbler_status flag_real(double *number, const char *name, double least, double most,
                         marbler_error *error);
marbler_status flag_whole(int *number, const char *name, int least, int most, marbler_error *error);

/* A whole command: checks its flags, and then prints its help or runs it, with the other arguments
 * from `optind` on. Returns the exit code. */
typedef marbler_status CommandFn(int argc, char **argv, marbler_error *error);
int run_command(const Flags *flags, const char *help, CommandFn *run, int argc, char **argv);

/* For a command that has no flag but --help. */
extern const Flags NO_FLAGS;
