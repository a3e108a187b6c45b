/* Runs work in a child process. Its result comes back through shared memory. */
#include "client/child.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

bool run_in_child(void (*work)(void *data), void *data, size_t size) {
    char *shared = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return false;
    char *is_done = shared + size;
    const pid_t child = fork();
    if (child == 0) {
        work(data);
        memcpy(shared, data, size);
        *is_done = true;
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    const bool has_result = *is_done;
    if (has_result) memcpy(data, shared, size);
    munmap(shared, size + 1);
    return has_result;
}
