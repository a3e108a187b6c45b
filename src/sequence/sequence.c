/* Saves a range of frames. Several are under way at once, so that no thread waits while another
 * finishes a frame's last band or writes its file. */
#include "base/error.h"
#include "base/tasks.h"
#include "base/whole_file.h"
#include "sequence/file_pattern.h"
#include "sequence/frame_range.h"
#include "sequence/png_frames.h"

/* Frames under way hold about this many pixels together, though there may always be two. */
#define PIXELS_UNDER_WAY 20e6

typedef struct {
    FilePattern pattern;
    FrameRange range;
    PngFrames frames;
    marbler_progress_fn *progress;
    void *user;

    omp_lock_t lock; /* guards the rest, and the calls to `progress` */
    int next, saved;
    marbler_status status;
    marbler_error *error;
} Run;

static int total_of(const Run *run) { return run->range.last - run->range.first + 1; }

static bool take_frame(Run *run, int *number) {
    omp_set_lock(&run->lock);
    const bool has_one = run->status == MARBLER_OK && run->next <= run->range.last;
    if (has_one) *number = run->next++;
    omp_unset_lock(&run->lock);
    return has_one;
}

/* Only the first reason to stop is kept. */
static void stop(Run *run, marbler_status status, const char *reason) {
    omp_set_lock(&run->lock);
    if (run->status == MARBLER_OK) {
        run->status = status;
        error_set(run->error, "%s", reason);
    }
    omp_unset_lock(&run->lock);
}

static void announce(Run *run, const char *path, int number) {
    omp_set_lock(&run->lock);
    const marbler_progress progress = {path, number, ++run->saved, total_of(run)};
    const bool goes_on = !run->progress || run->progress(&progress, run->user);
    omp_unset_lock(&run->lock);
    if (!goes_on && progress.saved < progress.total) {
        stop(run, MARBLER_CANCELLED, "stopped before the last frame");
    }
}

static void save_in_turn(Run *run) {
    marbler_error error;
    PngFrame frame;
    marbler_status status = png_frame_create(&frame, &run->frames, &error);
    for (int number = 0; status == MARBLER_OK && take_frame(run, &number);) {
        char path[PATH_MAX];
        file_pattern_fill(&run->pattern, number, path);
        status = png_frame_encode(&frame, &run->frames, number, &error);
        if (status == MARBLER_OK) status = png_frame_save(&frame, &run->frames, path, &error);
        if (status == MARBLER_OK) announce(run, path, number);
    }
    if (status != MARBLER_OK) stop(run, status, error.message);
    png_frame_free(&frame, &run->frames);
}

static void save_all(Run *run, const marbler_renderer *renderer) {
    const double pixels =
        (double)renderer->scene->film_size.width * renderer->scene->film_size.height;
    const int under_way = min_int(min_int(total_of(run), omp_get_num_threads()),
                                  max_int(2, (int)(PIXELS_UNDER_WAY / pixels)));
    run->status = png_frames_create(&run->frames, renderer, run->error);
    if (run->status == MARBLER_OK) {
#pragma omp taskloop default(shared) num_tasks(under_way)
        for (int i = 0; i < under_way; i++) save_in_turn(run);
    }
    png_frames_free(&run->frames);
}

static marbler_status choose_frames(Run *run, const marbler_renderer *renderer,
                                    const char *frames) {
    const bool is_numbered = run->pattern.digits > 0;
    const int still = renderer->scene->animation_still;
    run->range = is_numbered ? (FrameRange){0, scene_frame_count(renderer->scene) - 1}
                             : (FrameRange){still, still};
    if (frames) TRY(frame_range_parse(&run->range, frames, run->error));
    run->next = run->range.first;
    if (is_numbered || total_of(run) == 1) return MARBLER_OK;
    return BAD_INPUT(run->error, "%d frames cannot share the name '%s'; put #### in it",
                     total_of(run), run->pattern.text);
}

marbler_status marbler_save_frames(marbler_renderer *renderer, const char *output,
                                   const char *frames, marbler_progress_fn *progress, void *user,
                                   marbler_error *error) {
    Run run = {.progress = progress, .user = user, .error = error};
    TRY(file_pattern_parse(&run.pattern, output, error));
    TRY(choose_frames(&run, renderer, frames));
    TRY(prepare_folder_of(output, error));
    omp_init_lock(&run.lock);
#pragma omp parallel num_threads(renderer->options.threads)
#pragma omp single
    save_all(&run, renderer);
    omp_destroy_lock(&run.lock);
    return run.status;
}
