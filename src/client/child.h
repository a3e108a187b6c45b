/* Runs work in a child process, whose time and memory can be measured or limited on their own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Calls `work` in a child of fork(), waits for it, and copies the child's `size` bytes of `data`
 * back. If the child cannot be started, or dies first, it returns false and leaves `data` alone. */
bool run_in_child(void (*work)(void *data), void *data, size_t size);
