/* Reads a command's flags with getopt_long(), in two passes. The first finds --help and unknown
 * flags before any work is done, and the second applies the rest. */
#include "flags.h"

#include "status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Flags NO_FLAGS = {":h", (const struct option[]){BARE_FLAG("help", 'h'), {0}}};

static int flags_next(const Flags *flags, int argc, char **argv, int *index) {
    return getopt_long(argc, argv, flags->short_flags, flags->long_flags, index);
}

static marbler_status flags_check(const Flags *flags, int argc, char **argv, bool *wants_help,
                                  marbler_error *error) {
    for (int flag = 0; (flag = flags_next(flags, argc, argv, NULL)) != -1;) {
        const char letter[] = {'-', (char)optopt, '\0'};
        if (flag == ':') return BAD_INPUT(error, "a value must follow '%s'", argv[optind - 1]);
        if (flag == '?') {
            return BAD_INPUT(error, "unknown flag '%s'; see 'marbler %s --help'",
                             optopt ? letter : argv[optind - 1], argv[0]);
        }
        *wants_help |= flag == 'h';
    }
    return MARBLER_OK;
}

marbler_status flags_apply(const Flags *flags, int argc, char **argv, FlagFn *apply, void *job,
                           marbler_error *error) {
    optind = 0;
    for (int flag = 0, index = 0; (flag = flags_next(flags, argc, argv, &index)) != -1;)
        TRY(apply(job, flag, flags->long_flags[index].name, error));
    return MARBLER_OK;
}

marbler_status flag_real(double *number, const char *name, double least, double most,
                         marbler_error *error) {
    char *end = NULL;
    *number = strtod(optarg, &end);
    if (end > optarg && !*end && *number >= least && *number <= most) return MARBLER_OK;
    return BAD_INPUT(error, "--%s: expected a number from %g to %g, got '%s'", name, least, most,
                     optarg);
}

marbler_status flag_whole(int *number, const char *name, int least, int most,
                          marbler_error *error) {
    double real = 0;
    TRY(flag_real(&real, name, least, most, error));
    *number = (int)real;
    return *number == real
               ? MARBLER_OK
               : BAD_INPUT(error, "--%s: expected a whole number, got '%s'", name, optarg);
}

int run_command(const Flags *flags, const char *help, CommandFn *run, int argc, char **argv) {
    marbler_error error;
    bool wants_help = false;
    marbler_status status = flags_check(flags, argc, argv, &wants_help, &error);
    if (status == MARBLER_OK && wants_help) {
        fputs(help, stdout);
    } else if (status == MARBLER_OK) {
        status = run(argc, argv, &error);
    }
    if (status == MARBLER_OK) status = flush_output(stdout, &error);
    return exit_code_for(status, &error);
}
