/* How many threads to use when the user has not said. */
#pragma once

/* OMP_NUM_THREADS if it is set. Otherwise the CPUs in the affinity mask, but no more than the
 * control group's quota pays for: libgomp does not look at that, and threads past it only stall. */
int default_thread_count(void);

/* The tightest quota on this process, in CPUs, or infinity. `root` is put before /proc and /sys. */
double cgroup_cpu_quota(const char *root);
