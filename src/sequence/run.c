/* What every kind of output shares: choosing frames, reporting progress, passing the guard, and
 * writing to a pipe. */
#include "base/error.h"
#include "base/whole_file.h"
#include "sequence/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MS = 100 };

void run_free(Run *run) {
    free(run->frames.numbers);
    guard_free(&run->guard);
}

marbler_status run_choose_frames(Run *run, const char *frames, const marbler_scene *scene,
                                 bool is_still, marbler_error *error) {
    char usual[32];
    if (!frames) {
        snprintf(usual, sizeof usual, "%d-%d", is_still ? scene->world.animation_still : 0,
                 is_still ? scene->world.animation_still : scene_frame_count(scene) - 1);
    }
    TRY(frame_list_parse(&run->frames, frames ? frames : usual, error));
    if (!is_still || run->frames.count == 1) return MARBLER_OK;
    return BAD_INPUT(error, "%d frames cannot share the name '%s'; put #### in it",
                     run->frames.count, run->output);
}

marbler_status run_report(Run *run, marbler_event event, const char *path, int frame,
                          marbler_error *error) {
    run->done += frame >= 0;
    const marbler_progress progress = {event, path, frame, run->done, run->frames.count};
    const bool goes_on = !run->progress || run->progress(&progress, run->user);
    if (event != MARBLER_WAITING && run->done == run->frames.count) return MARBLER_OK;
    if (!goes_on) return CANCELLED(error);
    return run->renderer ? context_check(&run->renderer->cache.context, error) : MARBLER_OK;
}

typedef struct {
    FilePattern pattern;
    const FrameList *frames;
} Names;

/* Another shard may be writing the other frames just now. */
static bool is_mine(const char *name, const void *owner) {
    const Names *names = owner;
    int frame = 0;
    return file_pattern_match(&names->pattern, name, &frame) &&
           (names->pattern.digits == 0 ? names->frames->count > 0
                                       : frame_list_has(names->frames, frame));
}

void run_remove_temporaries(const Run *run, const char *name, bool is_numbered) {
    const Names names = {is_numbered ? file_pattern_of(name) : (FilePattern){.text = name},
                         &run->frames};
    const Path folder = path_folder(name);
    if (run->options->resume) remove_temporaries(folder.chars, is_mine, &names);
}

marbler_status run_prepare_output(Run *run, const marbler_scene *scene, marbler_error *error) {
    if (run->options->shards > 1)
        return BAD_INPUT(error, "shards cannot share '%s'; save PNG frames, and then encode them",
                         run->output);
    marbler_scene_list_inputs(scene, guard_add_input, &run->guard);
    TRY(guard_check_named(&run->guard, run->output, error));
    TRY(prepare_folder_of(run->output, error));
    run_remove_temporaries(run, run->output, false);
    return MARBLER_OK;
}

/* A pipe that poll() calls writable takes PIPE_BUF bytes without blocking. */
static marbler_status write_in_steps(Run *run, int pipe, const char *bytes, size_t size,
                                     marbler_error *error) {
    const size_t step = fcntl(pipe, F_GETFL) & O_NONBLOCK ? size : PIPE_BUF;
    while (size > 0) {
        if (poll(&(struct pollfd){pipe, POLLOUT, 0}, 1, POLL_MS) <= 0) {
            TRY(run_report(run, MARBLER_WAITING, run->output, -1, error));
            continue;
        }
        const ssize_t written = write(pipe, bytes, size < step ? size : step);
        if (written < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (written < 0) return WRITE_FAILED(error, "%s", strerror(errno));
        bytes += written;
        size -= (size_t)written;
    }
    return MARBLER_OK;
}

marbler_status run_write(Run *run, int pipe, const char *bytes, size_t size, marbler_error *error) {
    sigset_t broken, before;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &before);
    const marbler_status status = write_in_steps(run, pipe, bytes, size, error);
    if (status == MARBLER_WRITE_FAILED) sigtimedwait(&broken, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}
