#include "preview/workers.h"

#include "client/clock.h"
#include "client/renderers.h"
#include "preview/limits.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

/* How often a waiting request looks for its client. Only a large picture is worth stopping soon. */
static const long WATCH_NANOSECONDS[LANE_COUNT] = {5000000, 100000000, 100000000};
enum { BILLION = 1000000000 };

struct Worker {
    Workers *all;
    Lane *lane;
    marbler_renderer *renderer;
    pthread_t thread;
};

struct Ticket {
    RenderJob *job;
    Ticket *next;
    Worker *worker; /* once one has taken it */
    pthread_cond_t finished;
    bool is_stale, is_done;
    marbler_status status;
    marbler_error *error;
};

static void leave_lane(Workers *workers, Lane *lane, const Ticket *ticket) {
    Ticket **link = &lane->first;
    while (*link != ticket) link = &(*link)->next;
    *link = ticket->next;
    workers->waiting--;
}

static bool note_progress(const marbler_progress *news, void *user) {
    Progress *progress = user;
    progress->done = news->done;
    progress->total = news->total;
    return true;
}

static marbler_status render(marbler_renderer *renderer, RenderJob *job, marbler_error *error) {
    const double start = seconds_now();
    TRY((job->is_hurried ? marbler_renderer_nudge : marbler_renderer_update)(renderer, job->scene,
                                                                             error));
    if (job->output)
        return marbler_save_frames(renderer, job->output, NULL, note_progress, job->progress,
                                   error);
    TRY(marbler_render_file(renderer, job->frame, job->ending + 1, job->lossy, &job->bytes,
                            &job->size, error));
    job->milliseconds = 1000 * (seconds_now() - start);
    return MARBLER_OK;
}

/* A cancellation that came too late for one job stops the next, which then starts again. */
static void serve_first(Worker *worker) {
    Ticket *ticket = worker->lane->first;
    leave_lane(worker->all, worker->lane, ticket);
    ticket->worker = worker;
    do {
        pthread_mutex_unlock(&worker->all->lock);
        ticket->status = render(worker->renderer, ticket->job, ticket->error);
        pthread_mutex_lock(&worker->all->lock);
    } while (ticket->status == MARBLER_CANCELLED && !ticket->is_stale);
    ticket->is_done = true;
    pthread_cond_signal(&ticket->finished);
}

static void *work(void *context) {
    Worker *worker = context;
    pthread_mutex_lock(&worker->all->lock);
    while (!worker->all->is_closed) {
        if (worker->lane->first) {
            serve_first(worker);
        } else {
            pthread_cond_wait(&worker->lane->has_work, &worker->all->lock);
        }
    }
    pthread_mutex_unlock(&worker->all->lock);
    marbler_renderer_destroy(worker->renderer);
    return NULL;
}

static marbler_status add_worker(Workers *workers, Lane *lane, const marbler_options *options,
                                 marbler_error *error) {
    Worker *worker = &workers->workers[workers->count];
    *worker = (Worker){.all = workers, .lane = lane};
    TRY(create_idle_renderer(&worker->renderer, options, error));
    if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
        marbler_renderer_destroy(worker->renderer);
        return NO_MEMORY(error);
    }
    workers->count++;
    return MARBLER_OK;
}

marbler_status workers_start(Workers *workers, marbler_options *options, marbler_error *error) {
    *workers = (Workers){.lock = PTHREAD_MUTEX_INITIALIZER};
    Lane *lanes = workers->lanes;
    for (int i = 0; i < LANE_COUNT; i++) lanes[i] = (Lane){NULL, PTHREAD_COND_INITIALIZER};
    int threads = 0;
    TRY(count_threads(&threads, options, error));
    workers->workers = calloc((size_t)threads + 2, sizeof *workers->workers);
    if (!workers->workers) return NO_MEMORY(error);
    TRY(add_worker(workers, &lanes[LANE_LARGE], options, error));
    TRY(marbler_options_set(options, "threads", "1", error));
    for (int i = 0; i < threads; i++) TRY(add_worker(workers, &lanes[LANE_SMALL], options, error));

    /* What suits the pictures that are served need not suit an export. */
    char all[16];
    snprintf(all, sizeof all, "%d", threads);
    TRY(marbler_options_set(options, "threads", all, error));
    TRY(marbler_options_set(options, "lossy", "-1", error));
    TRY(marbler_options_set(options, "max_bytes", "0", error));
    return add_worker(workers, &lanes[LANE_EXPORT], options, error);
}

void workers_stop(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->is_closed = true;
    for (int i = 0; i < LANE_COUNT; i++) pthread_cond_broadcast(&workers->lanes[i].has_work);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->count; i++) pthread_join(workers->workers[i].thread, NULL);
    free(workers->workers);
}

static void wait_a_moment(Workers *workers, Ticket *ticket) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + WATCH_NANOSECONDS[ticket->job->lane];
    until = (struct timespec){until.tv_sec + nanoseconds / BILLION, nanoseconds % BILLION};
    pthread_cond_timedwait(&ticket->finished, &workers->lock, &until);
}

/* An update forgets a cancellation that came before it, so a stale job gets one at each look. */
static void wait_for(Workers *workers, Lane *lane, Ticket *ticket, int socket) {
    for (; !ticket->is_done; wait_a_moment(workers, ticket)) {
        ticket->is_stale |=
            workers->is_closed || poll(&(struct pollfd){socket, POLLRDHUP, 0}, 1, 0) > 0;
        if (!ticket->is_stale) continue;
        if (!ticket->worker) {
            leave_lane(workers, lane, ticket);
            return;
        }
        marbler_renderer_cancel(ticket->worker->renderer);
    }
}

marbler_status workers_render(Workers *workers, RenderJob *job, int socket, marbler_error *error) {
    Ticket ticket = {job, .finished = PTHREAD_COND_INITIALIZER, .error = error};
    Lane *lane = &workers->lanes[job->lane];
    pthread_mutex_lock(&workers->lock);
    if (workers->waiting < MAX_WAITING && !workers->is_closed) {
        Ticket **end = &lane->first;
        while (*end) end = &(*end)->next;
        *end = &ticket;
        workers->waiting++;
        pthread_cond_signal(&lane->has_work);
        wait_for(workers, lane, &ticket, socket);
    }
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_destroy(&ticket.finished);
    return ticket.is_done ? ticket.status
                          : FAIL(MARBLER_CANCELLED, error, "too many requests are waiting");
}
