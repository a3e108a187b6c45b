/* Saves a file a frame. Several are under way at once, so that no thread waits while another
 * finishes a frame's last band or writes its file. */
#include "base/error.h"
#include "base/tasks.h"
#include "sequence/file_pattern.h"
#include "sequence/note.h"
#include "sequence/outputs.h"
#include "sequence/press.h"

#include <stdlib.h>

/* Frames under way hold about this many pixels together, though there may always be two. */
#define PIXELS_UNDER_WAY 20e6

typedef struct {
    FilePattern pattern;
    Press press;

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

static bool is_up_to_date(const char *path, const Press *press, int number) {
    Note note;
    const bool is_same = note_read(&note, path, NULL) == MARBLER_OK && note.inputs.is_known &&
                         note.frame == number && note_bodies_agree(press->note_body, note.body);
    free(note.text);
    return is_same;
}

static marbler_status save_one(Queue *queue, Plate *plate, int number, marbler_error *error) {
    const Path path = file_pattern_fill(&queue->pattern, number);
    const bool is_kept =
        queue->press.renderer->options.resume && is_up_to_date(path.chars, &queue->press, number);
    if (!is_kept) {
        TRY(plate_set_up(plate, &queue->press, number, error));
        TRY(plate_render(plate, &queue->press, error));
        TRY(plate_save(plate, &queue->press, path.chars, error));
    }
    omp_set_lock(&queue->lock);
    const marbler_status status =
        run_announce(queue->run, is_kept ? MARBLER_KEPT : MARBLER_SAVED, path.chars, number, error);
    omp_unset_lock(&queue->lock);
    return status;
}

static void save_in_turn(Queue *queue, Plate *plate) {
    marbler_error error;
    marbler_status status = MARBLER_OK;
    for (int number = 0; status == MARBLER_OK && take_frame(queue, &number);)
        status = save_one(queue, plate, number, &error);
    if (status != MARBLER_OK) stop(queue, status, error.message);
}

static void save_all(Queue *queue) {
    const Size size = queue->run->renderer->scene->film_size;
    const int under_way = min_int(min_int(queue->run->frames.count, omp_get_num_threads()),
                                  max_int(2, (int)(PIXELS_UNDER_WAY / size.width / size.height)));
    /* The press learns from frame 0, so that a file's bytes do not depend on the others
     * asked for. */
    Plate first = {0};
    queue->status = plate_set_up(&first, &queue->press, 0, queue->error);
#pragma omp taskloop default(shared) num_tasks(under_way)
    for (int i = 0; i < under_way; i++) {
        Plate own = {0};
        save_in_turn(queue, i == 0 ? &first : &own);
        plate_free(&own, &queue->press);
    }
    plate_free(&first, &queue->press);
}

static marbler_status protect_inputs(const Queue *queue, marbler_error *error) {
    const InputFiles files = input_files_of(queue->run->renderer->scene);
    for (int i = 0; files.count > 0 && i < queue->run->frames.count; i++) {
        const Path path = file_pattern_fill(&queue->pattern, queue->run->frames.numbers[i]);
        TRY(input_files_protect(&files, path.chars, error));
    }
    return MARBLER_OK;
}

marbler_status save_images(Run *run, marbler_error *error) {
    if (run->frames.count == 0) return MARBLER_OK;
    Queue queue = {file_pattern_of(run->output), .run = run, .error = error};
    TRY(protect_inputs(&queue, error));
    run_clear_leftovers(run, run->output, true);
    queue.status = press_create(&queue.press, run->renderer, run->output, error);
    omp_init_lock(&queue.lock);
    if (queue.status == MARBLER_OK) {
#pragma omp parallel num_threads(run->options->threads)
#pragma omp single
        save_all(&queue);
    }
    omp_destroy_lock(&queue.lock);
    press_free(&queue.press);
    return queue.status;
}
