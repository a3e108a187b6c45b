/* Where a frame's time goes. Each thread has its own stopwatch, or NULL when nobody asked. */
#pragma once

#include <omp.h>
#include <stdalign.h>

typedef enum {
    STAGE_TABLES,
    STAGE_MARCH, /* by spokes and direct alike */
    STAGE_RAYS,
    STAGE_RESAMPLE,
    STAGE_SHADE,
    STAGE_LIGHT, /* the inner light */
    STAGE_BLOOM,
    STAGE_FILM,
    STAGE_PNG,
    STAGE_WRITE,
    STAGE_COUNT
} Stage;

typedef struct {
    alignas(64) double last; /* aligned, so that threads share no cache line */
    double seconds[STAGE_COUNT];
} Stopwatch;

/* The calling thread's, from those of the whole team. */
static inline Stopwatch *own_stopwatch(Stopwatch *team) {
    return team ? &team[omp_get_thread_num()] : NULL;
}

static inline void stopwatch_start(Stopwatch *team) {
    if (team) own_stopwatch(team)->last = omp_get_wtime();
}

/* Books the time since the start, or the last lap, to a stage. */
static inline void stopwatch_lap(Stopwatch *team, Stage stage) {
    if (!team) return;
    Stopwatch *watch = own_stopwatch(team);
    const double now = omp_get_wtime();
    watch->seconds[stage] += now - watch->last;
    watch->last = now;
}
