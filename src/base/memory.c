/* Allocates large blocks in transparent huge pages, which are much quicker to fault in. */
#include "base/memory.h"

#include "base/maths.h"
#include "base/tasks.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, MOST_CLEARED = 16 * HUGE_PAGE };

/* Faulting a large map in by small pages takes longer than filling it. */
void *allocate(size_t count, size_t item_size) {
    size_t size = 0;
    void *memory = NULL;
    if (__builtin_mul_overflow(count, item_size, &size) ||
        posix_memalign(&memory, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, size) != 0)
        return NULL;
    if (size >= HUGE_PAGE) host_advise_huge_pages(memory, size / HUGE_PAGE * HUGE_PAGE, true);
    return memory;
}

void expect_gaps(void *memory, size_t size) {
    const size_t lead = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= lead + HUGE_PAGE)
        host_advise_huge_pages((char *)memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, false);
}

/* The pages are cleared here, because one that calloc() has left untouched faults twice when it is
 * read and then written, which stalls every other core. A very large block is still left to
 * calloc(): its size may be only a damaged file's claim, and then its pages are never needed. */
void *allocate_zeros(size_t count, size_t item_size) {
    if (count > MOST_CLEARED / item_size) return calloc(count, item_size);
    char *memory = allocate(count, item_size);
    const int size = memory ? (int)(count * item_size) : 0;
    PARALLEL
    for (int at = 0; at < size; at += HUGE_PAGE)
        memset(memory + at, 0, (size_t)min_int(size - at, HUGE_PAGE));
    return memory;
}
