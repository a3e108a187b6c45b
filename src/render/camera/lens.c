/* Places views on a lens's aperture, so that each has an equal share of it. */
#include "render/camera/lens.h"

/* The side of a view's square patch, and the share of it that beams keep inside a marble. */
typedef struct {
    double width, share_inside;
} Patch;

Lens lens_of(const WorldParams *params) {
    const double to_target =
        vec3_length(vec3_subtract(params->camera_position, params->camera_target));
    return (Lens){params->camera_aperture,
                  fmax(params->camera_focus > 0 ? params->camera_focus : to_target, 1e-6)};
}

/* On an aperture of radius 1. A lone patch has the aperture's own variance, 1 / 4 along each axis.
 * The factors are measured. Filters are only approximate, so narrow patches come nearer to the true
 * blur. But only patches that overlap make a highlight's disc even, and more views can afford
 * more overlap. */
static Patch patch_of(int count, bool overlaps) {
    const double width = sqrt(3.0 / count);
    if (count == 1) return (Patch){width, 1};
    if (!overlaps) return (Patch){0.8 * width, 0.85};
    const double overlap = 1.55 * cbrt(count / 64.0);
    return (Patch){overlap * width, lesser(0.95 / overlap, 1)};
}

/* Where one of a pair of opposite views lies, on an aperture of radius 1. A few views make one
 * ring. More lie on Vogel's spiral, since several rings would show in a highlight as streaks. */
static Vec3 point_of_pair(int pair, int pairs) {
    const bool is_ring = pairs <= 4;
    const double radius = sqrt(is_ring ? 0.5 : (pair + 0.5) / pairs),
                 angle = PI * (pair + 0.25) * (is_ring ? 1.0 / pairs : GOLDEN_FRACTION);
    return (Vec3){radius * cos(angle), radius * sin(angle), 0};
}

View view_through(const View *centre, Lens lens, int index, int count, bool overlaps) {
    const Patch patch = patch_of(count, overlaps);
    View view = *centre;
    view.lens_width = lens.aperture * patch.width;
    view.share_inside = patch.share_inside;
    view.vergence = 1 / lens.focus;
    if (count == 1) return view;

    /* The points are drawn in, so that they and their patches together blur as the aperture does.
     */
    const int pairs = count / 2;
    const double scale = lens.aperture * sqrt(1 - square(patch.width) / 3);
    const Vec3 offset =
        vec3_scale(point_of_pair(index % pairs, pairs), index < pairs ? scale : -scale);
    view.position = vec3_add(centre->position, rotate(centre->axes, offset));
    view.centre_x += centre->focal_length * offset.x / lens.focus;
    view.centre_y -= centre->focal_length * offset.y / lens.focus;
    return view;
}

/* Twice the focal length takes a disc past the whole picture. */
double blur_reach(const View *centre, Lens lens, Ball ball) {
    const double depth = vec3_dot(vec3_subtract(centre->position, ball.centre), centre->axes.z);
    if (depth <= -ball.radius) return 0;
    return lesser(LENS_REACH * greater(fabs(blur_radius(centre, lens, depth - ball.radius)),
                                       fabs(blur_radius(centre, lens, depth + ball.radius))),
                  2 * centre->focal_length);
}
