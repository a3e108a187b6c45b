/* Each command takes the arguments from its own name on, and returns the exit code. */
#pragma once

enum {
    EXIT_FAILED = 1,    /* a frame could not be written, or memory ran out */
    EXIT_BAD_INPUT = 2, /* the command line, the scene or an input file is wrong */
};

int command_render(int argc, char **argv);
int command_params(int argc, char **argv);

/* Prints "marbler: ..." on the standard error, and returns `exit_code`. */
__attribute__((format(printf, 2, 3))) int complain(int exit_code, const char *format, ...);
