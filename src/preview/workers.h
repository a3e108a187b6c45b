/* Each connection has a thread, but only workers render. One has every core, for large pictures
 * and the page. Beside it, each core has one for small pictures, so neither kind waits for
 * the other. A last one exports. */
#pragma once

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum { LANE_LARGE, LANE_SMALL, LANE_EXPORT, LANE_COUNT } LaneKind;

/* In frames. */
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
    Progress *progress; /* of that */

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
    pthread_mutex_t lock; /* guards the rest, and the tickets */
    Lane lanes[LANE_COUNT];
    int waiting;
    bool is_closed;
} Workers;

/* It changes the options. Stop the workers even after a failure. */
marbler_status workers_start(Workers *workers, marbler_options *options, marbler_error *error);

/* Drops every job, and waits for the workers. */
void workers_stop(Workers *workers);

/* Waits for the job's picture. It is MARBLER_CANCELLED if too many are waiting, or if the client
 * hangs up on `socket`. */
marbler_status workers_render(Workers *workers, RenderJob *job, int socket, marbler_error *error);
