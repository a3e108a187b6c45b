/* The workers' queues, and the watch on each job's client, time and memory. workers.h gives the
 * rules. */
#include "preview/workers.h"

#include "base/host.h"
#include "client/clock.h"
#include "client/renderers.h"
#include "preview/footprint.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* How often a request is looked at. One that is being rendered can take memory fast, and the page
 * wants a large picture that is out of date stopped at once. The others only wait. */
enum { BUSY_NANOSECONDS = 5000000, QUEUED_NANOSECONDS = 25000000, BILLION = 1000000000 };

struct Worker {
    Workers *all;
    Lane *lane;
    marbler_renderer *renderer;
    pthread_t thread;
    Ticket *ticket; /* its job, or NULL */
    bool is_rendering, must_shed;
};

/* Why a job is given up. */
typedef enum { STILL_WANTED, CLIENT_GONE, OUT_OF_TIME, OUT_OF_MEMORY, CROWDED_OUT } Verdict;

/* A job's place in a lane. It lives on the stack of the thread that waits for the job. */
struct Ticket {
    RenderJob *job;
    Ticket *next;
    Worker *worker; /* once one has taken it */
    double started; /* when that was */
    bool has_seen_shedding;
    Verdict verdict;
    pthread_cond_t finished;
    bool is_done;
    marbler_status status;
    marbler_error *error;
};

static bool is_exporter(const Worker *worker) {
    return worker->lane == &worker->all->lanes[LANE_EXPORT];
}

static Allowance allowance_for(const Workers *workers, LaneKind lane) {
    const Allowance usual = workers->allowance;
    return lane == LANE_EXPORT ? (Allowance){usual.seconds * EXPORT_TIME_FACTOR,
                                             .mib = usual.mib * EXPORT_MEMORY_FACTOR}
                               : usual;
}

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

/* This and the next two are called with the lock held, and let go of it for slow work. */
static void drop_assets(Worker *worker) {
    pthread_mutex_unlock(&worker->all->lock);
    make_renderer_idle(worker->renderer);
    release_freed_memory();
    pthread_mutex_lock(&worker->all->lock);
}

/* No picture is started until every worker has shed, or it would be blamed for their memory. */
static void take_part_in_shedding(Worker *worker) {
    Workers *workers = worker->all;
    while (workers->shedding > 0 && !is_exporter(worker)) {
        if (!worker->must_shed) {
            pthread_cond_wait(&workers->shed, &workers->lock);
            continue;
        }
        drop_assets(worker);
        worker->must_shed = false;
        if (--workers->shedding == 0) workers->resting_mib = resident_mib(getpid());
        pthread_cond_broadcast(&workers->shed);
    }
}

/* A job that is cancelled but still wanted starts again. That happens after a shedding, and when a
 * cancellation came too late for the job before it. */
static void serve_first(Worker *worker) {
    Workers *workers = worker->all;
    Ticket *ticket = worker->lane->first;
    leave_lane(workers, worker->lane, ticket);
    worker->ticket = ticket;
    ticket->worker = worker;
    ticket->started = seconds_now();
    ticket->status = MARBLER_CANCELLED;
    while (ticket->status == MARBLER_CANCELLED && ticket->verdict == STILL_WANTED) {
        worker->is_rendering = true;
        pthread_mutex_unlock(&workers->lock);
        ticket->status = render(worker->renderer, ticket->job, ticket->error);
        pthread_mutex_lock(&workers->lock);
        worker->is_rendering = false;
        if (ticket->status == MARBLER_CANCELLED) take_part_in_shedding(worker);
    }
    if (is_exporter(worker)) drop_assets(worker);
    worker->ticket = NULL;
    ticket->is_done = true;
    pthread_cond_signal(&ticket->finished);
}

static void *work(void *context) {
    Worker *worker = context;
    pthread_mutex_lock(&worker->all->lock);
    for (take_part_in_shedding(worker); !worker->all->is_closed; take_part_in_shedding(worker)) {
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

marbler_status workers_start(Workers *workers, Allowance allowance, marbler_options *options,
                             marbler_error *error) {
    *workers = (Workers){.allowance = allowance,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .shed = PTHREAD_COND_INITIALIZER};
    Lane *lanes = workers->lanes;
    for (int i = 0; i < LANE_COUNT; i++) lanes[i] = (Lane){NULL, PTHREAD_COND_INITIALIZER};
    int threads = 0;
    TRY(count_threads(&threads, options, error));
    if (allowance.mib == 0) workers->allowance.mib = USUAL_MIB + USUAL_MIB_A_THREAD * threads;
    workers->reserve_mib = peak_resident_mib(getpid()) * (threads + 1);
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

static void wake_all(Workers *workers) {
    for (int i = 0; i < LANE_COUNT; i++) pthread_cond_broadcast(&workers->lanes[i].has_work);
}

void workers_stop(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->is_closed = true;
    wake_all(workers);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->count; i++) pthread_join(workers->workers[i].thread, NULL);
    free(workers->workers);
}

static void wait_a_moment(Workers *workers, Ticket *ticket) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const bool is_busy = ticket->worker || ticket->job->lane == LANE_LARGE;
    const long nanoseconds = until.tv_nsec + (is_busy ? BUSY_NANOSECONDS : QUEUED_NANOSECONDS);
    until = (struct timespec){until.tv_sec + nanoseconds / BILLION, nanoseconds % BILLION};
    pthread_cond_timedwait(&ticket->finished, &workers->lock, &until);
}

/* The job that this worker is rendering, if it has already been through a shedding. */
static Ticket *suspect_of(const Worker *worker) {
    return worker->is_rendering && worker->ticket->has_seen_shedding ? worker->ticket : NULL;
}

/* If several jobs are to blame together, each might fit alone, so their clients may try again. */
static void start_shedding(Workers *workers) {
    Worker *const end = workers->workers + workers->count;
    int suspects = 0;
    for (const Worker *each = workers->workers; each < end; each++) suspects += !!suspect_of(each);
    for (Worker *each = workers->workers; each < end; each++) {
        if (is_exporter(each)) continue;
        Ticket *suspect = suspect_of(each);
        if (suspect && suspect->verdict == STILL_WANTED)
            suspect->verdict = suspects == 1 ? OUT_OF_MEMORY : CROWDED_OUT;
        if (each->is_rendering) each->ticket->has_seen_shedding = true;
        each->must_shed = true;
        workers->shedding++;
    }
    wake_all(workers);
}

/* The pictures' allowance lies on top of what shedding could not free, such as a running export. */
static void watch_usage(Workers *workers, Ticket *ticket) {
    const Allowance allowance = allowance_for(workers, ticket->job->lane);
    const double used = resident_mib(getpid());
    workers->resting_mib = fmin(workers->resting_mib, used);
    if (seconds_now() - ticket->started > allowance.seconds) {
        ticket->verdict = OUT_OF_TIME;
    } else if (is_exporter(ticket->worker)) {
        if (used > workers->reserve_mib + allowance.mib) ticket->verdict = OUT_OF_MEMORY;
    } else if (workers->shedding == 0 &&
               used > fmax(workers->reserve_mib, workers->resting_mib) + allowance.mib) {
        start_shedding(workers);
    }
}

/* An update forgets a cancellation that came before it, so the renderer gets one at each look. */
static void wait_for(Workers *workers, Lane *lane, Ticket *ticket, int socket) {
    const double patience = workers->allowance.wait,
                 last_call = patience > 0 ? seconds_now() + patience : INFINITY;
    for (; !ticket->is_done; wait_a_moment(workers, ticket)) {
        const Worker *worker = ticket->worker;
        const bool is_rendering = worker && worker->is_rendering;
        if (workers->is_closed || poll(&(struct pollfd){socket, POLLRDHUP, 0}, 1, 0) > 0)
            ticket->verdict = CLIENT_GONE;
        if (is_rendering && ticket->verdict == STILL_WANTED) watch_usage(workers, ticket);
        if (is_rendering && (ticket->verdict != STILL_WANTED || worker->must_shed))
            marbler_renderer_cancel(worker->renderer);
        if (!worker && (ticket->verdict != STILL_WANTED || seconds_now() > last_call)) {
            leave_lane(workers, lane, ticket);
            return;
        }
    }
}

#define TOO_BUSY(error) FAIL(MARBLER_CANCELLED, error, "too many requests are waiting")

static bool has_room(const Workers *workers) {
    return workers->waiting < MAX_WAITING && !workers->is_closed;
}

marbler_status workers_check_room(Workers *workers, marbler_error *error) {
    pthread_mutex_lock(&workers->lock);
    const bool is_full = !has_room(workers);
    pthread_mutex_unlock(&workers->lock);
    return is_full ? TOO_BUSY(error) : MARBLER_OK;
}

static marbler_status outcome_of(const Ticket *ticket, Allowance allowance) {
    marbler_error *error = ticket->error;
    if (!ticket->is_done) return TOO_BUSY(error);
    if (ticket->status != MARBLER_CANCELLED) return ticket->status;
    switch (ticket->verdict) {
    case OUT_OF_TIME:
        return BAD_INPUT(error,
                         "it takes longer than the server's limit of %g s; see --max-seconds",
                         allowance.seconds);
    case OUT_OF_MEMORY:
        return BAD_INPUT(error, "it needs more than the server's limit of %g MiB; see --max-memory",
                         allowance.mib);
    case CROWDED_OUT:
        return FAIL(MARBLER_CANCELLED, error, "other requests are using the server's memory");
    default: return MARBLER_CANCELLED;
    }
}

marbler_status workers_render(Workers *workers, RenderJob *job, int socket, marbler_error *error) {
    Ticket ticket = {job, .finished = PTHREAD_COND_INITIALIZER, .error = error};
    Lane *lane = &workers->lanes[job->lane];
    pthread_mutex_lock(&workers->lock);
    if (has_room(workers)) {
        Ticket **end = &lane->first;
        while (*end) end = &(*end)->next;
        *end = &ticket;
        workers->waiting++;
        pthread_cond_signal(&lane->has_work);
        wait_for(workers, lane, &ticket, socket);
    }
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_destroy(&ticket.finished);
    return outcome_of(&ticket, allowance_for(workers, job->lane));
}
