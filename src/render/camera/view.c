/* Makes a pinhole view from a scene's camera keys. */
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
                  .footprint = 1 / (focal_length * sqrt(params->film_samples))};
}

View view_coarser(const View *view, int factor) {
    return (View){{divide_up(view->size.width, factor), divide_up(view->size.height, factor)},
                  view->focal_length / factor,
                  view->centre_x / factor,
                  view->centre_y / factor,
                  view->position,
                  view->axes,
                  factor / view->focal_length,
                  view->lens_width,
                  view->vergence,
                  view->share_inside};
}
