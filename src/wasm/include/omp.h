/* OpenMP's run-time functions for a program with one thread. The compiler ignores the directives,
 * so each team is of one, and each task runs where it stands. */
#pragma once

static inline int omp_get_num_threads(void) { return 1; }
static inline int omp_get_thread_num(void) { return 0; }

/* Only the "timing" option reads the clock, and the JavaScript package does not offer it. */
static inline double omp_get_wtime(void) { return 0; }
