/* How one view sees one marble. Camera rays do not search the world for marbles: each marble's
 * outline on the film is known in closed form, as a rasteriser would have it. */
#pragma once

#include "render/camera/view.h"
#include "render/core/context.h"
#include "render/core/hits.h"

typedef struct {
    Disc disc;
    Box box; /* of the pixels that any of the marble covers */
    MarbleCamera eye;
    float outline_width; /* in pixels, over which its outline is filtered: 1 if it is in focus */
} MarbleView;

MarbleView marble_view_of(const View *view, Ball ball);

/* About how many of the picture's pixels the marble covers. */
double marble_view_area(const MarbleView *marble_view, const View *view);

/* The box filter over which the outline is smoothed: its width, and its centre from the sample. */
typedef struct {
    float width, x, y;
} PixelFilter;

/* Finds where one sample of each pixel hits the marble. */
void intersect_pixels(MarbleHits *hits, const MarbleCamera *eye, const View *view,
                      const Pixels *pixels, Subpixel offset, PixelFilter filter,
                      const Context *context);

/* The same for rays whose directions are given, in the eye's own axes. */
DECLARE_KERNEL(intersect_marble, MarbleHits *hits, const MarbleCamera *eye, const Span3 *directions,
               PixelFilter filter, int count);
