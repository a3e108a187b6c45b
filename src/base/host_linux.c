/* The host of the native library: Linux, with glibc or musl. */
#include "base/host.h"

#include "base/cpu_count.h"
#include "base/error.h"
#include "base/hash.h"

#include <malloc.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

FileStatus host_file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileStatus){0};
    const FileKind kind = S_ISREG(status.st_mode)   ? REGULAR_FILE
                          : S_ISDIR(status.st_mode) ? FOLDER
                                                    : SPECIAL_FILE;
    return (FileStatus){kind, status.st_dev, status.st_ino,
                        hash_mix(status.st_ino) ^ hash_at((uint64_t)status.st_size, 0) ^
                            hash_at((uint64_t)status.st_mtim.tv_sec, (int)status.st_mtim.tv_nsec)};
}

marbler_status host_open(FILE **file, const char *path, marbler_error *error) {
    *file = fopen(path, "rbe");
    if (*file) return MARBLER_OK;
    return errno == ENOMEM ? NO_MEMORY(error)
                           : BAD_INPUT(error, "cannot open '%s': %s", path, strerror(errno));
}

void host_explain_lack(marbler_error *error, const char *feature, const char *library) {
    error_set(error, "this build lacks %s; install it and build with -D%s=enabled", library,
              feature);
}

/* OMP_NUM_THREADS if it is set. Otherwise the CPUs in the affinity mask, but no more than the
 * control group's quota pays for: libgomp does not look at that, and threads past it only stall. */
int default_thread_count(void) {
    const int offered = omp_get_max_threads();
    return getenv("OMP_NUM_THREADS") ? offered : (int)fmin(offered, ceil(cgroup_cpu_quota("")));
}

void host_advise_huge_pages(void *memory, size_t size, bool are_wanted) {
    madvise(memory, size, are_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void release_freed_memory(void) {
#ifdef __GLIBC__ /* musl keeps none back */
    malloc_trim(0);
#endif
}
