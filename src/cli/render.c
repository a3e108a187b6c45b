#include "commands.h"
#include "progress.h"
#include "render_flags.h"
#include "status.h"

static bool on_frame_saved(const marbler_progress *report, void *progress) {
    progress_update(progress, report);
    return !stop_was_asked();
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

static marbler_status run(int argc, char **argv, marbler_error *error) {
    RenderJob job;
    marbler_status status = render_job_parse(&job, argc, argv, error);
    if (status == MARBLER_OK) status = render(&job, error);
    render_job_free(&job);
    return status;
}

int command_render(int argc, char **argv) {
    return run_command(&RENDER_FLAGS, RENDER_HELP, run, argc, argv);
}
