/* Runs ffmpeg. A shell does that, and writes its exit code down: waitpid() would lose it to a
 * program that ignores SIGCHLD or reaps every child, and a library may not change how signals are
 * handled. */
#pragma once

#include <marbler/marbler.h>
#include <sys/types.h>

typedef struct {
    pid_t shell;
    int pipe;                /* to its standard input, or from its standard output */
    int exit_code, messages; /* files in memory, which cannot fill up and block it */
} Ffmpeg;

/* The arguments are in the shell's words, and know two files as "file:$1" and "file:$2". Without
 * the protocol, "-x.mp4" would be a flag and "tcp:x.mp4" an address. */
marbler_status ffmpeg_start(Ffmpeg *ffmpeg, const char *arguments, const char *first,
                            const char *second, bool is_read, marbler_error *error);

typedef struct {
    bool is_missing, has_worked;
    char said[1024];
} Outcome;

/* Closes the pipe, and waits for its end. It is killed once `goes_on` is false, unless that is
 * NULL. */
Outcome ffmpeg_finish(Ffmpeg *ffmpeg, bool (*goes_on)(void *user), void *user);
