/* Public entry points open one OpenMP team. Everything below them shares out work as tasks, so that
 * stages overlap, and so that the same code runs serially when there is no team. */
#pragma once

#include <omp.h>

/* Returns `threads`, after making sure that a child of fork() can start a team of its own. */
int fork_safe_team(int threads);

/* Runs the statement that follows on one thread of a new team. */
#define IN_TEAM(threads)                                                                           \
    PRAGMA(omp parallel num_threads(fork_safe_team(threads))) PRAGMA(omp single)
#define PRAGMA(words) _Pragma(#words)

/* How many tasks a loop should make: enough to balance uneven work, but far below the 64 a thread
 * at which libgomp stops queueing and runs the whole loop on the spot. */
static inline int task_count(void) { return 16 * omp_get_num_threads(); }

/* Runs the `for` loop that follows on the whole team, and waits for it. */
#define PARALLEL PARALLEL_IF(1)

/* The same, but serial unless `is_worth_it`. Use it for a loop that may have just one turn: a
 * thread that waits for a task loop cannot help with the loops nested inside it. */
#define PARALLEL_IF(is_worth_it)                                                                   \
    PRAGMA(omp taskloop default(shared) num_tasks(task_count()) if (is_worth_it))
