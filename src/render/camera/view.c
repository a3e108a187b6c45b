#include "render/camera/view.h"

View view_of(const WorldParams *params, Camera camera) {
    const Size size = params->film_size;
    const double focal_length = size.height / (2 * tan(radians(params->camera_fov) / 2));
    return (View){size,
                  focal_length,
                  size.width / 2.0 + params->camera_shift.x * size.height,
                  size.height / 2.0 - params->camera_shift.y * size.height,
                  camera.position,
                  camera.axes,
                  1 / (focal_length * sqrt(params->film_samples))};
}

View view_coarser(const View *view, int factor) {
    return (View){{divide_up(view->size.width, factor), divide_up(view->size.height, factor)},
                  view->focal_length / factor,
                  view->centre_x / factor,
                  view->centre_y / factor,
                  view->position,
                  view->axes,
                  factor / view->focal_length};
}

Lens lens_of(const WorldParams *params) {
    const double to_target =
        vec3_length(vec3_subtract(params->camera_position, params->camera_target));
    return (Lens){params->camera_aperture,
                  fmax(params->camera_focus > 0 ? params->camera_focus : to_target, 1e-6)};
}

/* The points lie in opposite pairs on Vogel's spiral, drawn in to leave room for their parts. */
View view_through(const View *view, Lens lens, int index, int count) {
    const int pair = index / 2;
    const double out = lens.aperture * sqrt((2 * pair + 1.0) / count * (1 - 2 / (count + 1.0))),
                 angle = PI * (pair * GOLDEN_FRACTION + index % 2);
    const Vec3 offset = {out * cos(angle), out * sin(angle), 0};
    View moved = *view;
    moved.position = vec3_add(view->position, rotate(view->axes, offset));
    moved.centre_x += view->focal_length * offset.x / lens.focus;
    moved.centre_y -= view->focal_length * offset.y / lens.focus;
    return moved;
}
