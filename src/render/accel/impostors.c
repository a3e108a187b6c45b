/* Each marble is rendered once more, small and at sketch quality, from under the floor. */
#include "render/accel/impostors.h"

#include "base/tasks.h"
#include "image/blur.h"
#include "light/radiance_map.h"
#include "render/accel/accelerator.h"
#include "render/camera/marble_view.h"

#include <stdlib.h>

/* A satin floor blurs what it mirrors, by these shares of the impostor's side, chosen by eye. At
 * the largest side that is over a texel, and it hides the steps of so short a march. */
#define BLUR_ACROSS 0.007
#define BLUR_DOWN 0.012
enum { LEAST_SIDE = 24, MOST_SIDE = 224 };
static const StepBudget BUDGET = {.steps = 24, .knots = 11};

/* Its side, over the marble's radius in the picture: about a third of the picture's sharpness. */
#define SIDE_A_RADIUS 0.7

/* Room for the blur outside the outline, as a share of the side. */
#define MARGIN 0.03

/* A camera at the real one's mirror image, which frames one marble. */
typedef struct {
    int marble;
    View view;
    MarbleCamera eye;
    Accelerator accelerator;
    TraceContext trace;
} ImpostorCamera;

/* A ray that misses is moved to the rim, so the marble's edge runs out to fill the picture. */
static void draw_span(Image *image, const ImpostorCamera *camera, int first) {
    const Context *context = camera->trace.context;
    timer_start(context);
    Pixels pixels = {.count = min_int(SPAN, image->width * image->height - first)};
    for (int i = 0; i < SPAN; i++) {
        const div_t place = div(first + i, image->width);
        pixels.x[i] = (float)place.rem, pixels.y[i] = (float)place.quot;
    }
    MarbleHits hits;
    Channels sums = {0};
    intersect_pixels(&hits, &camera->eye, &camera->view, &pixels, (Subpixel){0, 0},
                     (PixelFilter){.width = 1}, context);
    trace_marble((MarbleSums){&sums, &sums}, &hits, camera->marble, camera->accelerator,
                 camera->trace);
    for (int i = 0; i < pixels.count; i++) {
        for (int c = 0; c < 3; c++) image->floats[3 * (first + i) + c] = sums.planes[c][i];
    }
    timer_lap(context, TIMER_SHADE);
}

static marbler_status draw(Impostor *impostor, int index, const TraceContext *trace,
                           marbler_error *error) {
    const World *world = trace->world;
    const View *view = trace->view;
    const Context *context = trace->context;
    const Ball ball = world->marbles[index].ball;
    const Vec3 from = mirrored_in_floor(view->position);
    const int side = (int)clamp(SIDE_A_RADIUS * view->focal_length * tan(disc_of(view, ball).angle),
                                LEAST_SIDE, MOST_SIDE);
    const MarbleCamera eye = marble_camera_framing(
        vec3_scale(vec3_subtract(from, ball.centre), 1 / ball.radius), side * (0.5 - MARGIN));
    Lease *lease = &world->leases[index];
    ImpostorCamera camera = {index,
                             {{side, side},
                              eye.focal_length,
                              side / 2.0,
                              side / 2.0,
                              from,
                              eye.axes,
                              eye.spacing / eye.distance},
                             eye,
                             acquire_view_accelerator(lease, &world->marbles[index], &eye,
                                                      (Accuracy){INFINITY, .rays = square(side)}),
                             *trace};
    camera.accelerator.budget = BUDGET;
    camera.trace.quality = &SKETCH_QUALITY;
    camera.trace.shows_backdrop = false;
    TRY(lease_check(lease, error));

    Image image = {side, side, .channels = 3};
    TRY(image_make_floats(&image, error));
    PARALLEL_IF(side > 2 * LEAST_SIDE)
    for (int first = 0; first < side * side; first += SPAN) draw_span(&image, &camera, first);

    impostor->to_camera = rotation_inverse(eye.axes);
    impostor->focal_length = (float)eye.focal_length;
    impostor->radius = (float)eye.radius;
    marbler_status status =
        image_blur(&image, BLUR_ACROSS * side, BLUR_DOWN * side, context->isa, error);
    if (status == MARBLER_OK)
        status = radiance_map_create(&impostor->map, &image, POLES_CLAMP, context->isa, error);
    image_free(&image);
    return status;
}

/* Keeps the marbles whose images are in view, and turns their order round. */
static void choose_shown(FloorMirror *mirror, int *shown, const int *order, const World *world) {
    for (int i = world->count; i-- > 0;) {
        const Ball ball = world->marbles[order[i]].ball;
        Disc disc = disc_of(&mirror->view, (Ball){mirrored_in_floor(ball.centre), ball.radius});
        disc.angle = atan(MIRROR_REACH * tan(disc.angle));
        const Box box = disc_box(&mirror->view, disc_grown(&mirror->view, disc, 1));
        if (!boxes_meet(box, view_box(&mirror->view))) continue;
        shown[mirror->count] = order[i];
        mirror->impostors[mirror->count++] = (Impostor){ball, .box = box};
    }
}

marbler_status floor_mirror_create(FloorMirror *mirror, const TraceContext *trace,
                                   marbler_error *error) {
    const World *world = trace->world;
    const View *view = trace->view;
    const Context *context = trace->context;
    int order[MAX_MARBLES], shown[MAX_MARBLES] = {0};
    *mirror = (FloorMirror){*view, calloc((size_t)world->count, sizeof(Impostor)), 0};
    if (!mirror->impostors || !order_by_depth(order, world, mirrored_in_floor(view->position)))
        return NO_MEMORY(error);
    choose_shown(mirror, shown, order, world);

    atomic_bool failed = false;
    PARALLEL_IF(mirror->count > 1)
    for (int i = 0; i < mirror->count; i++) {
        if (context->is_cancelled || draw(&mirror->impostors[i], shown[i], trace, NULL))
            failed = true;
    }
    TRY(context_check(context, error));
    TRY(world_check(world, error));
    return failed ? NO_MEMORY(error) : MARBLER_OK;
}

void floor_mirror_free(FloorMirror *mirror) {
    for (int i = 0; i < mirror->count; i++) map_free(&mirror->impostors[i].map);
    free(mirror->impostors);
    *mirror = (FloorMirror){0};
}
