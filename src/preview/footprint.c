/* Measures and limits the process's memory. */
#include "preview/footprint.h"

#include "base/text.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

/* Reads a line such as "VmRSS:  2196 kB". */
static double status_mib(const char *label) {
    FILE *file = fopen("/proc/self/status", "re");
    if (!file) return 0;
    char line[256];
    const char *number = NULL;
    while (!number && fgets(line, sizeof line, file)) number = text_after(line, label);
    fclose(file);
    return number ? (double)strtoll(number, NULL, 10) / 1024 : 0;
}

double resident_mib(void) { return status_mib("VmRSS:"); }

double peak_resident_mib(void) { return status_mib("VmHWM:"); }

void release_freed_memory(void) {
#ifdef __GLIBC__ /* musl does this in free() */
    malloc_trim(0);
#endif
}

void limit_growth(double mib) {
    const rlim_t bytes = (rlim_t)(status_mib("VmData:") + mib) << 20;
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
}
