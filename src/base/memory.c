#include "base/memory.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

void *allocate(size_t count, size_t item_size) {
    size_t size = 0;
    void *memory = NULL;
    if (__builtin_mul_overflow(count, item_size, &size)) return NULL;
    return posix_memalign(&memory, CACHE_LINE, size) == 0 ? memory : NULL;
}
