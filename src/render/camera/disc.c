/* Finds the pixels that a ball covers. Its outline is a conic on the film, but the rays of one row
 * lie in a plane, which cuts the ball's disc in a plain arc. */
#include "render/camera/view.h"

Disc disc_of(const View *view, Ball ball) {
    const Vec3 way =
        rotate(rotation_inverse(view->axes), vec3_subtract(ball.centre, view->position));
    const double distance = vec3_length(way);
    return (Disc){distance > 0 ? vec3_scale(way, 1 / distance) : (Vec3){0, 0, -1},
                  asin(ball.radius / fmax(distance, MIN_CAMERA_DISTANCE * ball.radius))};
}

/* Off the camera's axis by some angle, a pixel spans at most its cosine over the focal length. */
Disc disc_grown(const View *view, Disc disc, double pixels) {
    const double most = pixels / view->focal_length,
                 nearest = fabs(acos(clamp(-disc.axis.z, -1, 1)) - disc.angle) - fabs(most);
    disc.angle += most * cos(clamp(nearest, 0, PI / 2));
    return disc;
}

/* A way in a plane through the camera: so far to one side, and so far ahead. */
typedef struct {
    double aside, ahead;
} Heading;

/* The arc reaches from `middle` both ways, by the angle of `half`. The film is `distance` ahead,
 * and has that many pixels in a line whose `centre` is straight ahead. */
static Extent arc_on_film(Heading middle, Heading half, double distance, double centre,
                          int pixels) {
    int ends[2], behind = 0;
    for (int i = 0; i < 2; i++) {
        const double side = 2 * i - 1,
                     aside = middle.aside * half.ahead + side * middle.ahead * half.aside,
                     ahead = middle.ahead * half.ahead - side * middle.aside * half.aside;
        const double place = ahead > 0 ? centre + distance * aside / ahead : side * INFINITY;
        ends[i] = (int)(clamp(place, -SPAN, pixels + SPAN) + (SPAN + 0.5)) - SPAN;
        behind += ahead <= 0;
    }
    return behind == 2 ? (Extent){0, 0} : (Extent){ends[0], ends[1]};
}

static Extent whole_line(int pixels) { return (Extent){-SPAN, pixels + SPAN}; }

Extent disc_row(const View *view, Disc disc, int y) {
    if (disc.angle >= PI / 2) return whole_line(view->size.width);
    const double up = view->centre_y - (y + 0.5), distance = length_of(up, view->focal_length);
    const double off_plane = (disc.axis.y * view->focal_length + disc.axis.z * up) / distance,
                 sine = sin(disc.angle);
    if (fabs(off_plane) >= sine) return (Extent){0, 0};
    return arc_on_film(
        (Heading){disc.axis.x, (disc.axis.y * up - disc.axis.z * view->focal_length) / distance},
        (Heading){sqrt(square(sine) - square(off_plane)), sqrt(1 - square(sine))}, distance,
        view->centre_x, view->size.width);
}

/* Seen along one of the film's edges, the disc is an arc too. */
static Extent disc_across(const View *view, Disc disc, double aside, double centre, int pixels) {
    const double sine = sin(disc.angle), length = length_of(aside, disc.axis.z);
    if (disc.angle >= PI / 2 || length <= sine) return whole_line(pixels);
    return arc_on_film((Heading){aside, -disc.axis.z},
                       (Heading){sine, sqrt(square(length) - square(sine))}, view->focal_length,
                       centre, pixels);
}

Box disc_box(const View *view, Disc disc) {
    return (Box){disc_across(view, disc, disc.axis.x, view->centre_x, view->size.width),
                 disc_across(view, disc, -disc.axis.y, view->centre_y, view->size.height)};
}
