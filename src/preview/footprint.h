/* The memory that a process really uses, as Linux reports it in /proc/PID/status. Figures are in
 * MiB, and are 0 where that file cannot be read. */
#pragma once

#include <sys/types.h>

double resident_mib(pid_t process);
double peak_resident_mib(pid_t process);
