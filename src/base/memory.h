/* Allocation for large arrays, such as maps and grids. */
#pragma once

#include "base/host.h" /* for release_freed_memory() */

#include <stddef.h>

/* Uninitialised room for `count` items, aligned for any vector, or NULL. Release it with free(). */
void *allocate(size_t count, size_t item_size);

/* As calloc(), for what may be large. */
void *allocate_zeros(size_t count, size_t item_size);

/* Says that much of a part of a block will never be touched, so that huge pages would waste memory.
 */
void expect_gaps(void *memory, size_t size);
