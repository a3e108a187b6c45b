/* What all work on a frame is given: the instruction set, the timers and the flag that cancels
 * it. No finished result depends on any of these. */
#pragma once

#include "base/error.h"
#include "base/isa.h"

#include <omp.h>
#include <stdalign.h>
#include <stdatomic.h>

/* The stages that a frame's time is counted under. */
typedef enum {
    TIMER_TABLES,
    TIMER_MARCH, /* both the spoke march and the direct march */
    TIMER_RAYS,
    TIMER_RESAMPLE,
    TIMER_SHADE,
    TIMER_LIGHT, /* baking the inner light, and the light on the fillings */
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

/* Cancelled work leaves its results incomplete, so call this before using them. */
static inline marbler_status context_check(const Context *context, marbler_error *error) {
    return context->is_cancelled ? CANCELLED(error) : MARBLER_OK;
}

static inline void timer_start(const Context *context) {
    if (context->stopwatches) context->stopwatches[omp_get_thread_num()].last = omp_get_wtime();
}

/* Adds this thread's time since its last timer_start() or timer_lap() to a stage. */
static inline void timer_lap(const Context *context, Timer timer) {
    if (!context->stopwatches) return;
    Stopwatch *watch = &context->stopwatches[omp_get_thread_num()];
    const double now = omp_get_wtime();
    watch->seconds[timer] += now - watch->last;
    watch->last = now;
}
