/* Runs the ffmpeg program, which encodes videos and decodes sound.
 *
 * ffmpeg runs under a shell that writes its exit code to a file. waitpid() would lose that code in
 * a program that ignores SIGCHLD or reaps every child, and a library may not change how signals are
 * handled. */
#pragma once

#include <marbler/marbler.h>
#include <sys/types.h>

typedef struct {
    pid_t shell;
    int pipe;                /* to ffmpeg's standard input; with `is_read`, a two-way socket */
    int exit_code, messages; /* files in memory, which cannot fill up and block ffmpeg */
} Ffmpeg;

/* `arguments` are shell words. They name the files `first` and `second` as "file:$1" and "file:$2",
 * so that the shell never reads a name as code. Without "file:", "-x.mp4" would be a flag and
 * "tcp:x.mp4" an address. With `is_read`, ffmpeg's standard output is for ffmpeg_read(). */
marbler_status ffmpeg_start(Ffmpeg *ffmpeg, const char *arguments, const char *first,
                            const char *second, bool is_read, marbler_error *error);

/* Bytes for the standard input of an ffmpeg that is being read. */
typedef struct {
    size_t (*read)(char *bytes, size_t room, void *user); /* gives the next ones, or 0 at the end */
    void *user;
    char bytes[32768];
    size_t size, sent; /* of `bytes` */
    bool has_ended;
} FfmpegInput;

/* Reads `room` bytes of ffmpeg's output, and meanwhile sends it `input`, unless that is NULL.
 * Returns how many bytes it read, which is fewer only at the end. */
size_t ffmpeg_read(Ffmpeg *ffmpeg, void *bytes, size_t room, FfmpegInput *input);

typedef struct {
    bool is_missing; /* from the PATH */
    bool has_worked; /* It exited with 0. */
    char messages[1024];
} FfmpegOutcome;

/* Closes the pipe, and waits for ffmpeg to exit. If `goes_on` is not NULL, it is asked now and
 * then, and ffmpeg is killed once it returns false. */
FfmpegOutcome ffmpeg_finish(Ffmpeg *ffmpeg, bool (*goes_on)(void *user), void *user);
