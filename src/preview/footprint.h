/* The memory that this process really uses, as Linux reports it in /proc/self/status. All figures
 * are in MiB, and are 0 where that file cannot be read. */
#pragma once

double resident_mib(void);
double peak_resident_mib(void);

/* Hands freed memory back to the system, so that it no longer counts as resident. */
void release_freed_memory(void);

/* Makes allocations fail once the process has grown by this much. It is for a child process. */
void limit_growth(double mib);
