/* How one view sees one marble. */
#pragma once

#include "render/camera/view.h"
#include "render/marble/marble.h"

typedef struct {
    Disc disc;
    Box box; /* of the pixels that any of it covers */
    Silhouette silhouette;
    Shortcut shortcut;
} Sight;

/* It has no shortcut. */
Sight sight_of(const View *view, Ball ball);

/* About how many of the picture's pixels it covers. */
double sight_area(const Sight *sight, const View *view);

void enter_marble(Hits *hits, const Sight *sight, const View *view, const Pixels *pixels,
                  Subpixel offset, PixelFilter filter, const Context *context);

/* Lists the marbles from the front to the back. False if memory runs out. */
bool order_by_depth(int *order, const Marble *marbles, int count, Vec3 eye);
