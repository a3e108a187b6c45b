/* What a scene keeps on the heap: tracks and overrides. These never change once they are adopted,
 * so copies of a scene share them. */
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

/* It starts each such block. */
typedef struct Owned {
    struct Owned *older; /* on which this has one hold */
    atomic_int holds;
} Owned;

/* The list's hold moves to the block. */
static inline void owned_adopt(Owned **list, Owned *block) {
    block->older = *list;
    atomic_init(&block->holds, 1);
    *list = block;
}

/* Lets go of all that is newer than `kept`. */
static inline void owned_release(Owned **list, Owned *kept) {
    for (Owned *block = *list; block != kept && --block->holds == 0;) {
        Owned *older = block->older;
        free(block);
        block = older;
    }
    *list = kept;
}
