/* Measures a process's resident memory. */
#include "preview/footprint.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

/* Reads a line such as "VmRSS:  2196 kB". */
static double status_mib(pid_t process, const char *label) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/status", process);
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    char line[256];
    const char *number = NULL;
    while (!number && fgets(line, sizeof line, file)) number = text_after(line, label);
    fclose(file);
    return number ? (double)strtoll(number, NULL, 10) / 1024 : 0;
}

double resident_mib(pid_t process) { return status_mib(process, "VmRSS:"); }

double peak_resident_mib(pid_t process) { return status_mib(process, "VmHWM:"); }
