/* A binary max-heap that records where each cell is, so that a cell's level can be raised in
 * place. */
#include "light/front.h"

#include <stdlib.h>

/* calloc() maps pages lazily, so only the part of the heap that is used takes memory. */
bool front_create(Front *front, size_t cells) {
    *front =
        (Front){calloc(cells + 1, sizeof *front->heap), calloc(cells, sizeof *front->places), 0};
    return front->heap && front->places;
}

void front_free(Front *front) {
    free(front->heap);
    free(front->places);
}

static void place(Front *front, uint32_t index, Arrival arrival) {
    front->heap[index] = arrival;
    front->places[arrival.cell] = index;
}

static void rise_from(Front *front, uint32_t index, Arrival arrival) {
    for (; index > 1 && front->heap[index / 2].level < arrival.level; index /= 2)
        place(front, index, front->heap[index / 2]);
    place(front, index, arrival);
}

void front_raise(Front *front, Arrival arrival) {
    const uint32_t index = front->places[arrival.cell];
    rise_from(front, index ? index : ++front->count, arrival);
}

/* Floyd's bottom-up deletion: the gap at the root moves all the way down, with no branch to
 * mispredict, and the last leaf is put in it and seldom rises far. */
Arrival front_pop(Front *front) {
    const Arrival brightest = front->heap[1], last = front->heap[front->count--];
    uint32_t gap = 1;
    for (uint32_t child = 2; child <= front->count; gap = child, child *= 2) {
        child += front->heap[child + 1].level > front->heap[child].level && child < front->count;
        place(front, gap, front->heap[child]);
    }
    if (front->count > 0) rise_from(front, gap, last);
    front->places[brightest.cell] = SETTLED;
    return brightest;
}
