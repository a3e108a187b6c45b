/* Saves a file a frame. Several are in flight at once, so that no thread waits while another
 * finishes a frame's last band or writes its file. */
#include "base/error.h"
#include "base/tasks.h"
#include "sequence/image_writer.h"
#include "sequence/metadata.h"
#include "sequence/outputs.h"

#include <stdlib.h>

/* Limits on the pixels of all frames in flight: a total that keeps any team busy, and the most for
 * each thread, which bounds the memory. */
#define AMPLE_IN_FLIGHT 20e6
#define MOST_A_THREAD 2.5e6

/* The same for cells of smoke. Two frames of the finest smoke have this many. */
#define MOST_CELLS (2.0 * 256 * 256 * 256)

typedef struct {
    FilePattern pattern;
    ImageWriter writer;
    ImageJob first; /* frame 0, from which the writer makes its PNG templates */

    omp_lock_t lock; /* guards the rest */
    Run *run;
    int next;
    marbler_status status;
    marbler_error *error;
} Queue;

static bool take_frame(Queue *queue, int *number) {
    omp_set_lock(&queue->lock);
    const bool has_one = queue->status == MARBLER_OK && queue->next < queue->run->frames.count;
    if (has_one) *number = queue->run->frames.numbers[queue->next++];
    omp_unset_lock(&queue->lock);
    return has_one;
}

/* Only the first reason to stop is kept. */
static void stop(Queue *queue, marbler_status status, const char *reason) {
    omp_set_lock(&queue->lock);
    if (queue->status == MARBLER_OK) queue->status = FAIL(status, queue->error, "%s", reason);
    omp_unset_lock(&queue->lock);
}

static bool is_up_to_date(const char *path, const ImageWriter *writer, int number) {
    Metadata metadata;
    const bool is_same = metadata_read(&metadata, path, NULL) == MARBLER_OK &&
                         metadata.inputs.is_known && metadata.frame == number &&
                         metadata_bodies_agree(writer->metadata_body, metadata.body);
    free(metadata.text);
    return is_same;
}

static marbler_status save_one(Queue *queue, ImageJob *job, int number, marbler_error *error) {
    const Path path = file_pattern_fill(&queue->pattern, number);
    const bool is_kept =
        queue->writer.renderer->options.resume && is_up_to_date(path.chars, &queue->writer, number);
    if (!is_kept) {
        TRY(image_job_set_up(job, &queue->writer, number, error));
        TRY(image_job_render(job, &queue->writer, error));
        TRY(image_job_save(job, &queue->writer, path.chars, error));
    }
    omp_set_lock(&queue->lock);
    const marbler_status status =
        run_report(queue->run, is_kept ? MARBLER_KEPT : MARBLER_SAVED, path.chars, number, error);
    omp_unset_lock(&queue->lock);
    return status;
}

/* Saves the frame of that number, and then others until none is left. */
static void drain_queue(Queue *queue, ImageJob *job, int number) {
    marbler_error error;
    marbler_status status = save_one(queue, job, number, &error);
    while (status == MARBLER_OK && take_frame(queue, &number))
        status = save_one(queue, job, number, &error);
    if (status != MARBLER_OK) stop(queue, status, error.message);
}

/* A frame alone has work for about four threads, since some of it is serial. Where several marbles
 * have motion blur, each instant bakes all their light, and so has the work and the memory of a
 * frame. */
static int frames_in_flight(const Run *run) {
    const Size size = run->renderer->loaded->scene->world.film_size;
    const FrameViews *views = &run->renderer->frame.views;
    const World *world = views->middle->trace.world;
    const int instants = world->count > 1 ? views->instant_count : 1;
    const double pixels = (double)size.width * size.height * instants,
                 threads = omp_get_num_threads();
    double cells = 1;
    for (int i = 0; i < world->count; i++) cells += world->marbles[i].interior.grid_cells;
    const double wanted = fmin(fmax(AMPLE_IN_FLIGHT / pixels, threads / 3),
                               fmin(threads * MOST_A_THREAD / pixels, MOST_CELLS / cells));
    return (int)fmin(fmin(fmax(wanted, instants > 1 ? 1 : 2), threads), run->frames.count);
}

/* Starts a task for each frame in flight, and returns without waiting. A thread that waited for
 * them could not help with their nested tasks, as a thread at the team's last barrier can. */
static void start_savers(Queue *queue) {
    const int in_flight = frames_in_flight(queue->run);
    /* The PNG templates always come from frame 0, so that a file's bytes do not depend on which
     * other frames were asked for. */
    queue->status = image_job_set_up(&queue->first, &queue->writer, 0, queue->error);
    /* The renderer's own frame would otherwise keep its smoke and its light all through the run. */
    frame_views_retire(&queue->run->renderer->frame.views);
    /* Frames are handed out here, so that frame 0 goes to the job that has it set up already. */
    for (int i = 0, number = 0; i < in_flight && take_frame(queue, &number); i++) {
#pragma omp task firstprivate(queue, i, number)
        {
            ImageJob own = {0};
            drain_queue(queue, i == 0 ? &queue->first : &own, number);
            image_job_free(&own, &queue->writer);
        }
    }
}

/* Looking for each of a million frames takes seconds, and an empty folder has none to lose. */
static marbler_status guard_frames(Run *run, const FilePattern *pattern, marbler_error *error) {
    if (run->frames.count > 1 && is_empty_folder(path_folder(run->output).chars)) return MARBLER_OK;
    marbler_scene_list_inputs(run->renderer->loaded->resolved.scene, guard_add_input, &run->guard);
    for (int i = 0; i < run->frames.count; i++) {
        const Path path = file_pattern_fill(pattern, run->frames.numbers[i]);
        TRY(guard_check_named(&run->guard, path.chars, error));
    }
    return MARBLER_OK;
}

marbler_status save_images(Run *run, marbler_error *error) {
    if (run->frames.count == 0) return MARBLER_OK;
    Queue queue = {file_pattern_of(run->output), .run = run, .error = error};
    TRY(guard_frames(run, &queue.pattern, error));
    run_remove_temporaries(run, run->output, true);
    queue.status = image_writer_create(&queue.writer, run->renderer, run->output, error);
    omp_init_lock(&queue.lock);
    if (queue.status == MARBLER_OK) {
        IN_TEAM(run->options->threads)
        start_savers(&queue);
    }
    image_job_free(&queue.first, &queue.writer);
    omp_destroy_lock(&queue.lock);
    image_writer_free(&queue.writer);
    return queue.status;
}
