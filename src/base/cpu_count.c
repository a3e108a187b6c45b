/* Reads the CPU quota of this process's Linux control group, in version 1 or 2. */
#include "base/cpu_count.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads up to two whole numbers. What is missing, or is "max", is 0. */
static void read_numbers(const char *folder, const char *name, long numbers[2]) {
    char path[2 * PATH_MAX], line[64] = "", *rest = NULL;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file)) *line = '\0';
        fclose(file);
    }
    numbers[0] = strtol(line, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
}

static double quota_in(const char *folder) {
    long quota[2], period[2];
    read_numbers(folder, "cpu.max", quota); /* version 2 has both in one file */
    if (quota[0] > 0 && quota[1] > 0) return (double)quota[0] / (double)quota[1];
    read_numbers(folder, "cpu.cfs_quota_us", quota);
    read_numbers(folder, "cpu.cfs_period_us", period);
    return quota[0] > 0 && period[0] > 0 ? (double)quota[0] / (double)period[0] : INFINITY;
}

/* The tightest quota of a group and all of its ancestors. In a container, only the topmost may
 * be visible. */
static double quota_from(const char *root, const char *mount, const char *group) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s/", root, mount, group);
    const size_t top = strlen(root) + strlen(mount);
    double quota = INFINITY;
    for (char *slash = NULL; (slash = strrchr(folder, '/')) && slash >= folder + top;) {
        *slash = '\0';
        quota = fmin(quota, quota_in(folder));
    }
    return quota;
}

/* Each line is "number:controllers:group", and version 2 names no controllers. */
double cgroup_cpu_quota(const char *root) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file) return INFINITY;
    double quota = INFINITY;
    while (fgets(line, sizeof line, file)) {
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group) continue;
        group[strcspn(group, "\n")] = '\0';
        if (!*controllers) quota = fmin(quota, quota_from(root, "/sys/fs/cgroup", group));
        for (const char *name = NULL; (name = strsep(&controllers, ","));) {
            if (strcmp(name, "cpu") != 0) continue;
            quota = fmin(quota, quota_from(root, "/sys/fs/cgroup/cpu", group));
        }
    }
    fclose(file);
    return quota;
}
