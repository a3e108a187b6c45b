/* Reads an upload for the first time. A small file can unpack to gigabytes, and a decoder cannot be
 * cancelled. So the reading is done by `marbler render`, in a process that can be killed. */
#include "preview/upload_check.h"

#include "base/error.h"
#include "client/clock.h"
#include "client/own_program.h"
#include "preview/footprint.h"
#include "preview/uploads.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_MICROSECONDS = 2000 };

/* Starts a render of a tiny picture that uses the file. What it prints goes to `messages`. */
static marbler_status start_render(pid_t *process, int file, int messages, marbler_error *error) {
    char magic[7] = "", setting[64];
    const bool is_grid = pread(file, magic, 6, 0) > 0 && strcmp(magic, "\x93NUMPY") == 0;
    snprintf(setting, sizeof setting, "--set=%s=" PATH_OF_DESCRIPTOR,
             is_grid ? "smoke.grid" : "maps.height", getpid(), file);
    char *model = is_grid ? "--set=surface.model=glass" : "--set=surface.model=classic";
    char *const words[] = {"marbler",  "render",        model,         setting,
                           "--size=8", "--pass=volume", "--threads=1", "--frames=0",
                           "--quiet",  "--output=-",    NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const int problem = posix_spawn(process, own_executable(), &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem ? WRITE_FAILED(error, "cannot check the upload: %s", strerror(problem))
                   : MARBLER_OK;
}

static marbler_status wait_within(int *outcome, pid_t process, Allowance allowance,
                                  marbler_error *error) {
    const double start = seconds_now();
    for (; waitpid(process, outcome, WNOHANG) == 0; usleep(WATCH_MICROSECONDS)) {
        if (seconds_now() - start <= allowance.seconds && resident_mib(process) <= allowance.mib)
            continue;
        kill(process, SIGKILL);
        waitpid(process, NULL, 0);
        return BAD_INPUT(error,
                         "cannot read the upload within the server's limit of %g s and %g MiB; "
                         "send a smaller image",
                         allowance.seconds, allowance.mib);
    }
    return MARBLER_OK;
}

/* The render's error reads "cannot read 'PATH': REASON", and the path means nothing to a client. */
static marbler_status explain_failure(int messages, marbler_error *error) {
    char text[sizeof error->message] = "";
    const char *reason = pread(messages, text, sizeof text - 1, 0) > 0 ? strstr(text, "': ") : NULL;
    reason = reason ? reason + strlen("': ") : text;
    return BAD_INPUT(error, "cannot read the upload: %.*s", (int)strcspn(reason, "\n"), reason);
}

marbler_status upload_check(int file, bool is_data, Allowance allowance, marbler_error *error) {
    const int messages = memfd_create("messages", MFD_CLOEXEC);
    if (messages < 0) return NO_MEMORY(error);
    pid_t process = 0;
    int outcome = 0;
    marbler_status status = start_render(&process, file, messages, error);
    if (status == MARBLER_OK) status = wait_within(&outcome, process, allowance, error);
    if (status == MARBLER_OK && outcome != 0 && !is_data) status = explain_failure(messages, error);
    close(messages);
    return status;
}
