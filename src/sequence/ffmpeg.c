#include "sequence/ffmpeg.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, NAP_MS = 10 };

/* Returns an error number. */
static int spawn(Ffmpeg *ffmpeg, const Command *command, int frames) {
    posix_spawn_file_actions_t files;
    int problem = posix_spawn_file_actions_init(&files);
    if (problem) return problem;
    for (int target = STDIN_FILENO; !problem && target <= STDERR_FILENO; target++)
        problem = posix_spawn_file_actions_adddup2(
            &files, target == STDIN_FILENO ? frames : ffmpeg->messages, target);
    if (!problem)
        problem = posix_spawnp(&ffmpeg->process, command->arguments[0], &files, NULL,
                               command->arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return problem;
}

marbler_status ffmpeg_start(Ffmpeg *ffmpeg, const Command *command, marbler_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return WRITE_FAILED(error, "cannot start ffmpeg: %s", strerror(errno));
    *ffmpeg = (Ffmpeg){.input = ends[1], .messages = memfd_create("ffmpeg", MFD_CLOEXEC)};
    fcntl(ffmpeg->input, F_SETFL, O_NONBLOCK);
    fcntl(ffmpeg->input, F_SETPIPE_SZ, PIPE_BYTES);
    const int problem = ffmpeg->messages < 0 ? errno : spawn(ffmpeg, command, ends[0]);
    close(ends[0]);
    if (!problem) return MARBLER_OK;
    close(ffmpeg->input);
    if (ffmpeg->messages >= 0) close(ffmpeg->messages);
    if (problem == ENOENT)
        return WRITE_FAILED(error,
                            "videos need the ffmpeg program, which is not on the PATH; install it");
    return WRITE_FAILED(error, "cannot start ffmpeg: %s", strerror(problem));
}

static marbler_status explain(const Ffmpeg *ffmpeg, const Run *run, int outcome,
                              marbler_error *error) {
    char said[640] = "";
    if (pread(ffmpeg->messages, said, sizeof said - 1, 0) > 0) text_trim_end(said);
    const char *cause =
        WIFSIGNALED(outcome) ? strsignal(WTERMSIG(outcome)) : "it stopped, and gave no reason";
    return WRITE_FAILED(error, "cannot write '%s': ffmpeg failed: %s", run->output,
                        *said ? said : cause);
}

/* ffmpeg exits with 0 if the disk fills as it ends a file, and only its message tells. */
static bool has_complained(const Ffmpeg *ffmpeg) {
    char said[4096] = "";
    return pread(ffmpeg->messages, said, sizeof said - 1, 0) > 0 && strstr(said, "Error ");
}

marbler_status ffmpeg_finish(Ffmpeg *ffmpeg, Run *run, marbler_status status,
                             marbler_error *error) {
    close(ffmpeg->input);
    int outcome = 0;
    while (waitpid(ffmpeg->process, &outcome, WNOHANG) == 0) {
        if (status != MARBLER_OK && status != MARBLER_WRITE_FAILED) {
            kill(ffmpeg->process, SIGKILL);
        } else if (run_announce(run, MARBLER_WAITING, run->output, -1, error) != MARBLER_OK) {
            status = MARBLER_CANCELLED;
        }
        poll(NULL, 0, NAP_MS);
    }
    if (status == MARBLER_WRITE_FAILED ||
        (status == MARBLER_OK && (outcome != 0 || has_complained(ffmpeg))))
        status = explain(ffmpeg, run, outcome, error);
    close(ffmpeg->messages);
    return status;
}
