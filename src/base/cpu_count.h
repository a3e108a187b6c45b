/* How many CPUs a container is allowed. */
#pragma once

/* The tightest quota on this process, in CPUs, or infinity. `root` is put before /proc and /sys. */
double cgroup_cpu_quota(const char *root);
