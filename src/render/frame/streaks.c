/* Measures how far things move on the film while the shutter is open. See streaks.h. */
#include "render/frame/streaks.h"

#include <stdlib.h>

/* The floor's mirror shows no speck if it blurs an image by more pixels than this. */
#define SPECKLESS_BLUR 4.0

/* In pixels, of what is far off. */
static double camera_travel(const View *from, const View *to) {
    return rotation_distance(from->axes, to->axes) * from->focal_length +
           fabs(to->focal_length / from->focal_length - 1) *
               length_of(from->size.width, from->size.height) / 2 +
           length_of(to->centre_x - from->centre_x, to->centre_y - from->centre_y);
}

/* Equal shapes are one asset, so one that has changed, as falling flakes do, has another address.
 */
static bool have_same_shapes(const Interior *a, const Interior *b) {
    for (int i = 0; i < min_int(a->shape_count, b->shape_count); i++) {
        if (a->shapes[i].data != b->shapes[i].data) return false;
    }
    return a->shape_count == b->shape_count;
}

/* In pixels, of any point of a marble. It is infinite if the marble's contents move on their own.
 */
static double marble_travel(const Integrator *from, const Integrator *to, int index) {
    const Marble *before = &from->trace.world->marbles[index],
                 *after = &to->trace.world->marbles[index];
    const MarbleView *first = &from->marbles[index].view, *second = &to->marbles[index].view;
    if (!have_same_shapes(&before->interior, &after->interior)) return INFINITY;
    const double turn = rotation_distance(rotation_after(before->to_marble, first->eye.axes),
                                          rotation_after(after->to_marble, second->eye.axes));
    return vec3_length(vec3_subtract(second->disc.axis, first->disc.axis)) *
               from->view.focal_length +
           fabs(second->eye.radius - first->eye.radius) + turn * first->eye.radius;
}

/* Adds the pixels that a marble sweeps over, and those of its image in the floor if that is sharp.
 */
static void add_marble(Streaks *streaks, const Integrator *instants, int count, int index) {
    const Floor *floor = &instants->trace.world->floor;
    Box own = {0}, image = {0};
    for (const Integrator *each = instants; each < instants + count; each++) {
        const Ball ball = each->trace.world->marbles[index].ball;
        own = box_union(own, each->marbles[index].view.box);
        image = box_union(image, marble_view_of(&each->view, ball_mirrored_in_floor(ball)).box);
    }
    streaks->boxes[streaks->count++] = own;
    if (has_mirror(floor) &&
        floor->material.spread * instants->marbles[index].view.eye.radius < SPECKLESS_BLUR)
        streaks->boxes[streaks->count++] = image;
}

marbler_status streaks_create(Streaks *streaks, const Integrator *instants, int count,
                              marbler_error *error) {
    const int marbles = instants->trace.world->count;
    *streaks = (Streaks){.boxes = calloc(2 * (size_t)marbles + 1, sizeof(Box))};
    if (!streaks->boxes) return NO_MEMORY(error);
    double travel = 0;
    for (int i = 1; i < count; i++)
        travel += camera_travel(&instants[i - 1].view, &instants[i].view);
    if (travel > STEADY_TRAVEL) streaks->boxes[streaks->count++] = view_box(&instants->view);
    for (int marble = 0; marble < marbles; marble++) {
        travel = 0;
        for (int i = 1; i < count; i++)
            travel += marble_travel(&instants[i - 1], &instants[i], marble);
        if (travel > STEADY_TRAVEL) add_marble(streaks, instants, count, marble);
    }
    return MARBLER_OK;
}
