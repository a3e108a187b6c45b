/* What all work on a frame is given, and no result depends on. */
#pragma once

#include "base/error.h"
#include "base/isa.h"

#include <omp.h>
#include <stdalign.h>
#include <stdatomic.h>

/* Where a frame's time goes. */
typedef enum {
    TIMER_TABLES,
    TIMER_MARCH, /* by spokes and direct alike */
    TIMER_RAYS,
    TIMER_RESAMPLE,
    TIMER_SHADE,
    TIMER_LIGHT, /* the inner light, and the fillings' */
    TIMER_BLOOM,
    TIMER_FILM,
    TIMER_PNG,
    TIMER_WRITE,
    TIMER_COUNT
} Timer;

typedef struct {
    alignas(64) double last; /* aligned, so that threads share no cache line */
    double seconds[TIMER_COUNT];
} Stopwatch;

typedef struct {
    Isa isa;
    Stopwatch *stopwatches; /* one for each thread, or NULL when nobody asked */
    atomic_bool is_cancelled;
} Context;

/* Cancelled work leaves things out. Call this before using any. */
static inline marbler_status context_check(const Context *context, marbler_error *error) {
    return context->is_cancelled ? CANCELLED(error) : MARBLER_OK;
}

static inline void timer_start(const Context *context) {
    if (context->stopwatches) context->stopwatches[omp_get_thread_num()].last = omp_get_wtime();
}

/* Books this thread's time since its start, or its last lap. */
static inline void timer_lap(const Context *context, Timer timer) {
    if (!context->stopwatches) return;
    Stopwatch *watch = &context->stopwatches[omp_get_thread_num()];
    const double now = omp_get_wtime();
    watch->seconds[timer] += now - watch->last;
    watch->last = now;
}
