/* Makes OpenMP safe to use again in a child of fork(). */
#include "base/tasks.h"

#include <pthread.h>

/* libgomp keeps idle threads for the next team. A child of fork() has none of those threads, and
 * would wait for them for ever, so they are dismissed before each fork. */
static void dismiss_idle_threads(void) { omp_pause_resource_all(omp_pause_soft); }

static void watch_for_forks(void) { pthread_atfork(dismiss_idle_threads, NULL, NULL); }

int fork_safe_team(int threads) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    return threads;
}
