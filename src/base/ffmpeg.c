/* Starts ffmpeg with posix_spawn(), exchanges bytes with it, and collects how it ended. */
#include "base/ffmpeg.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, POLL_MS = 10 };

/* OMP_PROC_BIND pins this thread to one of OpenMP's places, and a child would inherit that. */
static void unpin(cpu_set_t cpus) {
    for (int place = 0; omp_get_proc_bind() && place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE) continue;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++) CPU_SET((size_t)ids[i], &cpus);
    }
    sched_setaffinity(0, sizeof cpus, &cpus);
}

/* Returns an error number. The shell leads a process group, so that ffmpeg is killed with it. */
static int spawn(pid_t *shell, char *const *words, const int streams[3]) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    cpu_set_t cpus = {0};
    int problem = posix_spawn_file_actions_init(&files);
    if (problem) return problem;
    for (int i = 0; !problem && i < 3; i++)
        problem = posix_spawn_file_actions_adddup2(&files, streams[i], i);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    sched_getaffinity(0, sizeof cpus, &cpus);
    unpin(cpus);
    if (!problem) problem = posix_spawn(shell, "/bin/sh", &files, &attributes, words, environ);
    sched_setaffinity(0, sizeof cpus, &cpus);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return problem;
}

marbler_status ffmpeg_start(Ffmpeg *ffmpeg, const char *arguments, const char *first,
                            const char *second, bool is_read, marbler_error *error) {
    /* The pipe is the shell's standard input, since its standard output takes the exit code. */
    char script[2048];
    snprintf(script, sizeof script, "ffmpeg -nostdin -loglevel error %s %s; echo $?", arguments,
             is_read ? ">&0" : ">&2");
    const union {
        const char *given[7];
        char *taken[7]; /* as posix_spawn() wants them, though it changes none */
    } words = {{"sh", "-c", script, "sh", first, second}};
    int ends[2];
    if (is_read ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) : pipe2(ends, O_CLOEXEC))
        return WRITE_FAILED(error, "cannot start ffmpeg: %s", strerror(errno));
    *ffmpeg = (Ffmpeg){.pipe = ends[1],
                       .exit_code = memfd_create("code", MFD_CLOEXEC),
                       .messages = memfd_create("messages", MFD_CLOEXEC)};
    const int streams[] = {ends[0], ffmpeg->exit_code, ffmpeg->messages};
    const int problem =
        streams[1] < 0 || streams[2] < 0 ? errno : spawn(&ffmpeg->shell, words.taken, streams);
    fcntl(ffmpeg->pipe, F_SETFL, O_NONBLOCK);
    if (!is_read) fcntl(ffmpeg->pipe, F_SETPIPE_SZ, PIPE_BYTES);
    close(ends[0]);
    if (!problem) return MARBLER_OK;
    close(ffmpeg->pipe);
    close(ffmpeg->exit_code);
    close(ffmpeg->messages);
    return WRITE_FAILED(error, "cannot start ffmpeg through /bin/sh: %s", strerror(problem));
}

static void send_some(int socket, FfmpegInput *input) {
    if (input->sent == input->size) {
        input->size = input->read(input->bytes, sizeof input->bytes, input->user);
        input->sent = 0;
    }
    const ssize_t size =
        send(socket, input->bytes + input->sent, input->size - input->sent, MSG_NOSIGNAL);
    if (size > 0) input->sent += (size_t)size;
    input->has_ended = input->size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
    if (input->has_ended) shutdown(socket, SHUT_WR);
}

size_t ffmpeg_read(Ffmpeg *ffmpeg, void *bytes, size_t room, FfmpegInput *input) {
    size_t filled = 0;
    while (filled < room) {
        const bool is_sending = input && !input->has_ended;
        struct pollfd socket = {ffmpeg->pipe, .events = is_sending ? POLLIN | POLLOUT : POLLIN};
        poll(&socket, 1, -1);
        if (is_sending && socket.revents & POLLOUT) send_some(ffmpeg->pipe, input);
        const ssize_t size = read(ffmpeg->pipe, (char *)bytes + filled, room - filled);
        if (size > 0)
            filled += (size_t)size;
        else if (size == 0 || (errno != EAGAIN && errno != EINTR))
            break;
    }
    return filled;
}

FfmpegOutcome ffmpeg_finish(Ffmpeg *ffmpeg, bool (*goes_on)(void *user), void *user) {
    close(ffmpeg->pipe);
    while (waitpid(ffmpeg->shell, NULL, WNOHANG) == 0) {
        if (goes_on && !goes_on(user)) kill(-ffmpeg->shell, SIGKILL);
        poll(NULL, 0, goes_on ? POLL_MS : 1);
    }
    FfmpegOutcome outcome = {0};
    char code[8] = "";
    if (pread(ffmpeg->exit_code, code, sizeof code - 1, 0) > 0) text_trim_end(code);
    if (pread(ffmpeg->messages, outcome.messages, sizeof outcome.messages - 1, 0) > 0)
        text_trim_end(outcome.messages);
    outcome.is_missing = strcmp(code, "127") == 0;
    outcome.has_worked = strcmp(code, "0") == 0;
    close(ffmpeg->exit_code);
    close(ffmpeg->messages);
    return outcome;
}
