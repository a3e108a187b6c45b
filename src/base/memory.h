/* Allocation for large arrays, such as maps and grids. */
#pragma once

#include <stddef.h>

/* Uninitialised room for `count` items, aligned for any vector, or NULL. Release it with free(). */
void *allocate(size_t count, size_t item_size);

/* As calloc(), for what may be large. */
void *allocate_zeros(size_t count, size_t item_size);
