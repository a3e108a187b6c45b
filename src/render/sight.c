#include "render/sight.h"

#include <stdlib.h>

/* A sample lies no further than this from its pixel's centre, nor does the pixel's filter reach. */
#define PIXEL_REACH 1.0

/* How far from the disc's axis the picture goes, as a tangent. That is furthest at a corner. */
static double slope_shown(const View *view, Disc disc) {
    double least = 1;
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 ray = {corner % 2 * view->size.width - view->centre_x,
                          view->centre_y - (corner >= 2) * view->size.height, -view->focal_length};
        least = lesser(least, vec3_dot(vec3_normalize(ray), disc.axis));
    }
    return least > 0 ? sqrt(1 - square(least)) / least : INFINITY;
}

/* Off the camera's axis, samples lie closer together by the cosine to the power of 3 / 2. No marble
 * is taken to be further off it than the picture's corners. */
Sight sight_of(const View *view, Ball ball) {
    const Disc disc = disc_of(view, ball);
    const Rotation turned = rotation_towards(vec3_scale(disc.axis, -1));
    const double distance = 1 / sin(disc.angle), radius = view->focal_length * tan(disc.angle),
                 cosine =
                     fmax(-disc.axis.z, cos(atan(slope_shown(view, (Disc){.axis = {0, 0, -1}}))));
    return (Sight){disc, disc_box(view, disc_grown(view, disc, PIXEL_REACH)),
                   .silhouette = {rotation_after(view->axes, turned), distance, view->focal_length,
                                  radius,
                                  fmin(radius, view->focal_length * slope_shown(view, disc)),
                                  distance * view->footprint * cosine * sqrt(cosine),
                                  rotation_inverse(turned)}};
}

double sight_area(const Sight *sight, const View *view) {
    const Box box = disc_box(view, sight->disc), film = view_box(view);
    const Extent columns = extent_within(box.columns, film.columns),
                 rows = extent_within(box.rows, film.rows);
    const Silhouette *eye = &sight->silhouette;
    return fmin(PI * square(eye->radius * eye->distance * view->footprint / eye->spacing),
                (double)(columns.end - columns.begin) * (rows.end - rows.begin));
}

void enter_marble(Hits *hits, const Sight *sight, const View *view, const Pixels *pixels,
                  Subpixel offset, PixelFilter filter, const Context *context) {
    Span3 directions;
    RUN_KERNEL(context->isa, cast_rays, &directions, view, &sight->silhouette.camera, pixels,
               offset);
    RUN_KERNEL(context->isa, meet_marble, hits, &sight->silhouette, &directions, filter,
               pixels->count);
    timer_lap(context, TIMER_RAYS);
}

typedef struct {
    double power;
    int marble;
} Ranked;

static int by_power(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    return first->power != second->power ? (first->power > second->power ? 1 : -1)
                                         : first->marble - second->marble;
}

/* Of two balls that do not overlap, only the one with the shorter tangent can hide the other, since
 * their radical plane lies between them. */
bool order_by_depth(int *order, const Marble *marbles, int count, Vec3 eye) {
    Ranked *ranks = calloc((size_t)count, sizeof *ranks);
    if (!ranks) return false;
    for (int i = 0; i < count; i++) {
        const Vec3 way = vec3_subtract(marbles[i].ball.centre, eye);
        ranks[i] = (Ranked){vec3_dot(way, way) - square(marbles[i].ball.radius), i};
    }
    qsort(ranks, (size_t)count, sizeof *ranks, by_power);
    for (int i = 0; i < count; i++) order[i] = ranks[i].marble;
    free(ranks);
    return true;
}
