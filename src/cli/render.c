#include "commands.h"
#include "progress.h"
#include "render_flags.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int stop_signal;

static void note_signal(int number) { stop_signal = number; }

/* The first signal lets the frames under way finish, so that no temporary file is left. A second
 * one ends the program at once. */
static void catch_stop_signals(void) {
    const struct sigaction action = {.sa_handler = note_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static bool on_frame_saved(const marbler_progress *report, void *progress) {
    progress_update(progress, report);
    return !stop_signal;
}

static marbler_status render(const RenderJob *job, marbler_error *error) {
    marbler_renderer *renderer = NULL;
    marbler_status status = marbler_renderer_create(job->scene, job->options, &renderer, error);
    if (status != MARBLER_OK) return status;
    Progress progress;
    progress_start(&progress);
    catch_stop_signals();
    status =
        marbler_save_frames(renderer, job->output, job->frames, on_frame_saved, &progress, error);
    progress_finish(&progress, job->output);
    marbler_renderer_destroy(renderer);
    return status;
}

static int exit_code_for(marbler_status status) {
    if (status == MARBLER_CANCELLED) return 128 + stop_signal; /* as shells report a signal */
    return status == MARBLER_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

int command_render(int argc, char **argv) {
    marbler_error error;
    RenderJob job;
    marbler_status status = render_job_parse(&job, argc, argv, &error);
    if (status == MARBLER_OK && job.wants_help) {
        fputs(RENDER_HELP, stdout);
    } else if (status == MARBLER_OK) {
        status = render(&job, &error);
    }
    render_job_free(&job);
    return status == MARBLER_OK ? 0 : complain(exit_code_for(status), "%s", error.message);
}
