/* Finds how sharp each part of the picture can be, from the circles of confusion of what lies
 * there. Samples alone cannot tell: a speck that is in focus may fall between them. */
#include "render/frame/lens_grid.h"

#include "base/tasks.h"

/* Glass makes its contents seem nearer: they end this share of half a chord behind its middle. */
#define APPARENT_BACK 0.5

/* The ray through a node in the camera's axes, scaled to a depth of 1. */
static Vec3 ray_of_node(const View *view, const LensGrid *grid, int column, int row) {
    const double scale = 1 / view->focal_length;
    return (Vec3){(column * grid->spacing + 0.5 - view->centre_x) * scale,
                  (view->centre_y - row * grid->spacing - 0.5) * scale, -1};
}

static double background_blur(const Instant *instant, Vec3 ray) {
    const View *view = &instant->view;
    const double height = view->position.y - FLOOR_HEIGHT, fall = -rotate(view->axes, ray).y;
    const bool is_floor = instant->world.floor.is_on && height > 0 && fall > 0;
    const double far = blur_radius(view, instant->lens, INFINITY);
    return is_floor ? fabs(blur_radius(view, instant->lens, height / fall)) : far;
}

/* The least blur once a ball stands before things whose least is `behind`. The ball's centre is in
 * the camera's axes. Near its outline, both show. */
static double blur_with_ball(const Instant *instant, Ball ball, Vec3 ray, int spacing,
                             double behind) {
    const View *view = &instant->view;
    const double per_squared = 1 / vec3_dot(ray, ray), along = vec3_dot(ray, ball.centre),
                 depth = along * per_squared;
    if (depth <= 0) return behind;
    const double miss = sqrt(greater(vec3_dot(ball.centre, ball.centre) - along * depth, 0)),
                 half_chord = sqrt(greater(square(ball.radius) - square(miss), 0) * per_squared);
    const double front = blur_radius(view, instant->lens, depth - half_chord),
                 back = blur_radius(view, instant->lens, depth + APPARENT_BACK * half_chord),
                 own = greater(greater(front, -back), 0);
    const double pixels_inside = (ball.radius - miss) * view->focal_length / depth,
                 outline = fabs(blur_radius(view, instant->lens, depth)),
                 clearance = clamp((fabs(pixels_inside) - outline) / spacing - 1, 0, 1);
    return mix(lesser(own, behind), pixels_inside > 0 ? own : behind, clearance);
}

static void add_instant(float *least, float *blurs, const LensGrid *grid, int row,
                        const Instant *instant, const Integrator *centre) {
    const View *view = &instant->view;
    for (int column = 0; column < grid->columns; column++)
        blurs[column] = (float)background_blur(instant, ray_of_node(view, grid, column, row));
    for (int i = instant->world.count - 1; i >= 0; i--) {
        const int marble = centre->order[i];
        Ball ball = instant->world.marbles[marble].ball;
        const Extent pixels =
            disc_row(view,
                     disc_grown(view, centre->marbles[marble].view.disc,
                                blur_reach(view, instant->lens, ball) + 2 * grid->spacing),
                     row * grid->spacing);
        ball.centre =
            rotate(rotation_inverse(view->axes), vec3_subtract(ball.centre, view->position));
        for (int column = max_int(pixels.begin / grid->spacing, 0);
             column < min_int(divide_up(pixels.end, grid->spacing), grid->columns); column++)
            blurs[column] = (float)blur_with_ball(
                instant, ball, ray_of_node(view, grid, column, row), grid->spacing, blurs[column]);
    }
    for (int column = 0; column < grid->columns; column++)
        least[column] = (float)lesser(least[column], blurs[column]);
}

void find_least_blur(const LensGrid *grid, const FrameViews *views, float *scratch) {
    PARALLEL
    for (int row = 0; row < grid->rows; row++) {
        const ptrdiff_t first = (ptrdiff_t)row * grid->columns;
        for (int column = 0; column < grid->columns; column++)
            grid->least_blur[first + column] = INFINITY;
        for (int i = 0; i < views->instant_count; i++)
            add_instant(grid->least_blur + first, scratch + first, grid, row, &views->instants[i],
                        &views->integrators[i]);
    }
}
