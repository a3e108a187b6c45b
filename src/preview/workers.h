/* The threads that render. Each connection has a thread too, but that only queues a job in a lane
 * and watches over it. One worker uses every core, for large pictures and the page. Beside it, each
 * core has a worker for small pictures, so neither kind waits for the other. A last one exports.
 *
 * The watching thread cancels a job whose client hangs up, or that runs past its time. Memory can
 * be measured only for the whole process, and workers keep their last scene's assets. So when the
 * process is over its allowance, the workers shed: each stops its job, drops all that it holds, and
 * starts the job again. A job that is running at a second shedding needs too much, and is refused.
 */
#pragma once

#include "base/error.h"
#include "preview/limits.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum { LANE_LARGE, LANE_SMALL, LANE_EXPORT, LANE_COUNT } LaneKind;

/* How far an export has come, in frames. */
typedef struct {
    atomic_int done, total;
} Progress;

typedef struct {
    const marbler_scene *scene;
    int frame;
    const char *ending; /* of the kind of file, with its dot */
    int lossy;
    LaneKind lane;
    bool is_hurried;
    const char *output; /* where an export is saved */
    Progress *progress; /* of that export */

    char *bytes; /* to free() */
    size_t size;
    double milliseconds;
} RenderJob;

typedef struct Ticket Ticket;
typedef struct Worker Worker;

typedef struct {
    Ticket *first;
    pthread_cond_t has_work;
} Lane;

typedef struct {
    Worker *workers;
    int count;
    Allowance allowance;
    double reserve_mib;   /* room for every worker to load the served scene, beside the allowance */
    pthread_mutex_t lock; /* guards the rest, and the tickets */
    Lane lanes[LANE_COUNT];
    int waiting;
    int shedding;        /* how many workers have yet to drop their assets */
    pthread_cond_t shed; /* signals that all of them have */
    double resting_mib;  /* what the process has used without any assets, since the last shedding */
    bool is_closed;
} Workers;

/* Call it once the served scene has been tried, which shows how much memory that needs. It changes
 * the options. Stop the workers even after a failure. */
marbler_status workers_start(Workers *workers, Allowance allowance, marbler_options *options,
                             marbler_error *error);

/* Drops every job, and waits for the workers. */
void workers_stop(Workers *workers);

/* Fails as workers_render() would if no more jobs may wait, but needs no job to be made first. */
marbler_status workers_check_room(Workers *workers, marbler_error *error);

/* Waits for the job's picture. It is MARBLER_BAD_INPUT if the job overruns the allowance. It is
 * MARBLER_CANCELLED if the server is too busy, or if the client hangs up on `socket`. */
marbler_status workers_render(Workers *workers, RenderJob *job, int socket, marbler_error *error);
