/* Works out the camera that looks straight at one marble, and where the marble lies on the film. */
#include "render/camera/marble_view.h"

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
MarbleView marble_view_of(const View *view, Ball ball) {
    const Disc disc = disc_of(view, ball);
    const Rotation turned = rotation_towards(vec3_scale(disc.axis, -1));
    const double distance = 1 / sin(disc.angle), radius = view->focal_length * tan(disc.angle),
                 cosine =
                     fmax(-disc.axis.z, cos(atan(slope_shown(view, (Disc){.axis = {0, 0, -1}}))));
    const double depth = distance * ball.radius * cosine,
                 outline_depth = depth * (1 - 1 / square(distance)),
                 blur =
                     view->focal_length * view->lens_width * (view->vergence - 1 / outline_depth),
                 width = length_of(1, blur);
    return (MarbleView){disc, disc_box(view, disc_grown(view, disc, PIXEL_REACH + (width - 1))),
                        .eye = {rotation_after(view->axes, turned), distance, view->focal_length,
                                radius, fmin(radius, view->focal_length * slope_shown(view, disc)),
                                distance * view->footprint * cosine * sqrt(cosine),
                                rotation_inverse(turned), view->lens_width / ball.radius,
                                -view->lens_width * view->vergence * cosine, view->share_inside},
                        (float)width};
}

double marble_view_area(const MarbleView *marble_view, const View *view) {
    const Box box = disc_box(view, marble_view->disc), film = view_box(view);
    const Extent columns = extent_within(box.columns, film.columns),
                 rows = extent_within(box.rows, film.rows);
    const MarbleCamera *eye = &marble_view->eye;
    return fmin(PI * square(eye->radius * eye->distance * view->footprint / eye->spacing),
                (double)(columns.end - columns.begin) * (rows.end - rows.begin));
}

void intersect_pixels(MarbleHits *hits, const MarbleCamera *eye, const View *view,
                      const Pixels *pixels, Subpixel offset, PixelFilter filter,
                      const Context *context) {
    Span3 directions;
    RUN_KERNEL(context->isa, cast_rays, &directions, view, &eye->camera, pixels, offset);
    RUN_KERNEL(context->isa, intersect_marble, hits, eye, &directions, filter, pixels->count);
    timer_lap(context, TIMER_RAYS);
}
