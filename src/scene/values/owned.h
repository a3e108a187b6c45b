/* A reference-counted list of the heap blocks that a scene owns, such as tracks and overrides. A
 * block never changes once it is adopted, so copies of a scene share the older part of the list. */
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

/* The first member of each block. */
typedef struct Owned {
    struct Owned *older; /* this block has one hold on the older one */
    atomic_int holds;
} Owned;

/* Puts a block at the head of a list. The list's hold on its old head passes to the block. */
static inline void owned_adopt(Owned **list, Owned *block) {
    block->older = *list;
    atomic_init(&block->holds, 1);
    *list = block;
}

/* Releases the blocks that are newer than `kept`, and frees those that no other list holds. */
static inline void owned_release(Owned **list, Owned *kept) {
    for (Owned *block = *list; block != kept && --block->holds == 0;) {
        Owned *older = block->older;
        free(block);
        block = older;
    }
    *list = kept;
}
