/* Half-open ranges of rows or columns, and the rectangles that two of them make. */
#pragma once

#include "base/maths.h"

#include <stdbool.h>

/* Columns or rows, from `begin` up to, but not including, `end`. */
typedef struct {
    int begin, end;
} Extent;

static inline bool extent_is_empty(Extent extent) { return extent.end <= extent.begin; }

/* The part of `a` that is in `b`. Even when it is empty, it lies within `b`. */
static inline Extent extent_within(Extent a, Extent b) {
    return (Extent){clamp_int(a.begin, b.begin, b.end), clamp_int(a.end, b.begin, b.end)};
}

/* The least extent that holds both. */
static inline Extent extent_union(Extent a, Extent b) {
    if (extent_is_empty(b)) return a;
    return extent_is_empty(a) ? b : (Extent){min_int(a.begin, b.begin), max_int(a.end, b.end)};
}

static inline bool extent_has(Extent extent, int x) { return x >= extent.begin && x < extent.end; }

typedef struct {
    Extent columns, rows;
} Box;

static inline bool boxes_meet(Box a, Box b) {
    return max_int(a.columns.begin, b.columns.begin) < min_int(a.columns.end, b.columns.end) &&
           max_int(a.rows.begin, b.rows.begin) < min_int(a.rows.end, b.rows.end);
}

static inline Box box_union(Box a, Box b) {
    return (Box){extent_union(a.columns, b.columns), extent_union(a.rows, b.rows)};
}
