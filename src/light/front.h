/* The front of fast marching: a priority queue of the cells that light has reached but whose
 * levels are not yet final, brightest first. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double level;
    uint32_t cell;
} Arrival;

typedef struct {
    Arrival *heap;    /* counted from 1 */
    uint32_t *places; /* each cell's index in the heap; 0 if not yet reached; or SETTLED */
    uint32_t count;
} Front;

#define SETTLED UINT32_MAX

/* Returns false if memory runs out. Free the front even then. */
bool front_create(Front *front, size_t cells);
void front_free(Front *front);

/* Adds a cell, or makes one brighter. */
void front_raise(Front *front, Arrival arrival);

/* Takes the brightest cell out, and marks it settled. */
Arrival front_pop(Front *front);
