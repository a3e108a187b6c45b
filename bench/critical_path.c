/* Preloaded into a run on one thread, this times GCC's OpenMP loops task by task. At the end it
 * prints four times in ms: all the work; what lies outside any team; outside any loop; and what the
 * run would take if each loop had CORES cores, and nothing else overlapped. */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { CORES = 32, TASKS = 16 * CORES };

/* libgomp's GOMP_TASK_FLAG_IF. */
enum { IS_SHARED = 1 << 10 };

typedef void Body(void *data);
typedef void Loop(Body *body, void *data, void (*copy)(void *, void *), long size, long alignment,
                  unsigned flags, unsigned long tasks, int priority, long start, long end,
                  long step);
typedef void Team(Body *body, void *data, unsigned threads, unsigned flags);
Loop GOMP_taskloop;
Team GOMP_parallel;

static double in_teams, in_loops;

/* The loop that is running. A task's *span* is its time if its own loops were shared out too. */
typedef struct {
    Body *body;
    double longest_span;
} RunningLoop;
static RunningLoop *running;
static double saved; /* so far, by sharing out the loops that have ended in the present task */

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static void timed_task(void *data) {
    const double start = now();
    saved = 0;
    running->body(data);
    running->longest_span = fmax(running->longest_span, now() - start - saved);
}

void GOMP_taskloop(Body *body, void *data, void (*copy)(void *, void *), long size, long alignment,
                   unsigned flags, unsigned long tasks, int priority, long start, long end,
                   long step) {
    Loop *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    /* A loop that is run on the spot leaves the team free for the loops within it. */
    if (!(flags & IS_SHARED)) {
        real(body, data, copy, size, alignment, flags, tasks, priority, start, end, step);
        return;
    }
    RunningLoop loop = {body, 0}, *const outer = running;
    const double before = now(), saved_before = saved;
    running = &loop;
    real(timed_task, data, copy, size, alignment, flags, TASKS, priority, start, end, step);
    running = outer;
    const double work = now() - before;
    if (!outer) in_loops += work;
    saved = saved_before + work - fmax(work / CORES, loop.longest_span);
}

void GOMP_parallel(Body *body, void *data, unsigned threads, unsigned flags) {
    Team *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    const double before = now(), earlier = in_teams;
    real(body, data, threads, flags);
    in_teams = earlier + now() - before;
}

__attribute__((destructor)) static void report(void) {
    const double work = now();
    fprintf(stderr, "%.1f %.1f %.1f %.1f\n", work, work - in_teams, work - in_loops, work - saved);
}
