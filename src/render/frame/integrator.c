/* Sends a view's rays to the marbles and the background, and composites them from front to back. */
#include "render/frame/integrator.h"

#include <stdlib.h>

/* It gives a pixel the marble's colour, and no alpha that 16 bits would hold. */
#define TRACE 1e-6F

marbler_status integrator_create(Integrator *integrator, TraceContext trace, View view,
                                 marbler_error *error) {
    const World *world = trace.world;
    *integrator =
        (Integrator){trace, view, .marbles = calloc((size_t)world->count, sizeof(ViewedMarble)),
                     .order = calloc((size_t)world->count, sizeof(int))};
    integrator->trace.view = &integrator->view;
    if (!integrator->marbles || !integrator->order ||
        !order_by_depth(integrator->order, world, view.position))
        return NO_MEMORY(error);
    for (int i = 0; i < world->count; i++)
        integrator->marbles[i] = (ViewedMarble){
            marble_view_of(&view, world->marbles[i].ball),
            trace.accelerators ? trace.accelerators[i] : (Accelerator){0}, .rank = 0};
    for (int i = 0; i < world->count; i++) integrator->marbles[integrator->order[i]].rank = i;
    return MARBLER_OK;
}

void integrator_free(Integrator *integrator) {
    free(integrator->marbles);
    free(integrator->mirror_accelerators);
    for (int i = 0; integrator->mirror_maps && i < integrator->trace.world->count; i++)
        image_free(&integrator->mirror_maps[i].image);
    free(integrator->mirror_maps);
    free(integrator->order);
}

marbler_status integrator_trace_mirror_maps(Integrator *integrator, marbler_error *error) {
    for (int i = 0; integrator->mirror_maps && i < integrator->trace.world->count; i++)
        TRY(mirror_map_create(&integrator->mirror_maps[i], &integrator->trace, i, error));
    integrator->trace.mirror_maps = integrator->mirror_maps;
    return MARBLER_OK;
}

/* On a transparent background, a catcher fades out over this share of the frame's shorter side, so
 * that the frame's border does not cut a shadow off. */
#define CATCHER_BORDER 0.16

static double inside_border(double place, int length, double border) {
    return smoothstep(1, 1 + border, lesser(place + 1, length - place));
}

/* A catcher may pass more of one colour of the backdrop than of another. What it passes of all
 * three is `open`, and the rest is looked up here. */
static void trace_catcher(Channels *sums, Span3 *light, Rays *rays, const Integrator *integrator,
                          const Samples *samples) {
    const World *world = integrator->trace.world;
    const Size size = integrator->view.size;
    const double border = CATCHER_BORDER * min_int(size.width, size.height);
    for (int i = 0; i < rays->count && samples->aov.has_alpha; i++) {
        const double shown = inside_border(samples->pixels->x[i], size.width, border) *
                             inside_border(samples->pixels->y[i], size.height, border);
        span3_set(&rays->throughput, i, (Vec3){shown, shown, shown});
        sums->open[i] += (float)(1 - shown);
    }
    trace_floor(light, rays, &integrator->trace);
    Span3 *passed = &rays->throughput;
    for (int i = 0; i < rays->count; i++) {
        const float red_or_green = passed->x[i] < passed->y[i] ? passed->x[i] : passed->y[i],
                    least = red_or_green < passed->z[i] ? red_or_green : passed->z[i];
        sums->open[i] += least;
        passed->x[i] -= least, passed->y[i] -= least, passed->z[i] -= least;
    }
    if (shows(samples->aov, PASS_BACKGROUND) || samples->aov.has_alpha)
        RUN_KERNEL(integrator->trace.context->isa, add_backdrop, &sums->backdrop, &world->backdrop,
                   &integrator->view, rays);
}

void integrate_background(Channels *sums, const Integrator *integrator, const Samples *samples) {
    const World *world = integrator->trace.world;
    const View *view = &integrator->view;
    const Aov aov = samples->aov;
    const Isa isa = integrator->trace.context->isa;
    const int count = samples->pixels->count;
    if (aov.pass == PASS_VOLUME || aov.pass == PASS_MASK) return;
    if (!is_data(aov.pass) &&
        (!has_lit_background(world) || (aov.has_alpha && !shows(aov, PASS_FLOOR)))) {
        RUN_KERNEL(isa, add_plane, sums->open, NULL, count);
        return;
    }

    Rays rays;
    RUN_KERNEL(isa, start_rays, &rays, view, count);
    RUN_KERNEL(isa, cast_rays, &rays.direction, view, &view->axes, samples->pixels,
               samples->offset);
    if (is_data(aov.pass)) {
        add_background_data(sums, integrator, &rays, aov);
        return;
    }
    if (view->lens_width > 0) RUN_KERNEL(isa, widen_by_lens, &rays, view, true);
    Span3 unseen;
    if (!shows(aov, PASS_FLOOR)) unseen = (Span3){0};
    Span3 *on_floor = shows(aov, PASS_FLOOR) ? &sums->light : &unseen;
    if (world->floor.material.is_catcher && !world->scenery.words) {
        trace_catcher(sums, on_floor, &rays, integrator, samples);
        timer_lap(integrator->trace.context, TIMER_SHADE);
        return;
    }
    if (world->floor.is_on) trace_floor(on_floor, &rays, &integrator->trace);
    rays.environment = &world->scenery;
    if (!world->scenery.words) {
        RUN_KERNEL(isa, add_plane, sums->open, rays.throughput.x, count);
    } else if (shows(aov, PASS_BACKGROUND)) {
        if (view->lens_width > 0) RUN_KERNEL(isa, widen_by_lens, &rays, view, false);
        RUN_KERNEL(isa, add_environment, &sums->light, &rays);
    }
    timer_lap(integrator->trace.context, TIMER_SHADE);
}

#define POINT_WIDTH 1e-6F

/* Most data is on a marble or it is not. */
static bool has_point_filter(Pass pass) {
    return pass == PASS_VOLUME || pass == PASS_DEPTH || pass == PASS_NORMAL;
}

static void enter(MarbleHits *hits, const Integrator *integrator, int marble,
                  const Samples *samples) {
    const bool is_point = has_point_filter(samples->aov.pass);
    intersect_pixels(hits, &integrator->marbles[marble].view.eye, &integrator->view,
                     samples->pixels, samples->offset,
                     is_point ? (PixelFilter){.width = POINT_WIDTH}
                              : (PixelFilter){integrator->marbles[marble].view.outline_width,
                                              -samples->offset.x, -samples->offset.y},
                     integrator->trace.context);
}

static void shade(Channels *sums, const Integrator *integrator, int marble, const MarbleHits *hits,
                  const Samples *samples) {
    const Aov aov = samples->aov;
    if (is_data(aov.pass)) {
        add_marble_data(sums, integrator, marble, hits, aov);
        return;
    }
    const LightSplit *split = samples->split;
    if (aov.has_alpha && !shows(aov, PASS_INTERIOR))
        RUN_KERNEL(integrator->trace.context->isa, add_plane, sums->open, NULL, hits->count);
    if (!shows(aov, PASS_REFLECTION) && !shows(aov, PASS_INTERIOR)) return;

    Channels *reflected = split ? split->reflected : sums;
    MarbleSums parts = {.reflection = shows(aov, PASS_REFLECTION) ? reflected : NULL};
    if (shows(aov, PASS_INTERIOR)) parts.direct = sums, parts.inner_reflections = reflected;
    TraceContext trace = integrator->trace;
    trace.lookout = split ? split->lookout : NULL;
    trace_marble(parts, hits, marble, integrator->marbles[marble].accelerator, trace);
    timer_lap(integrator->trace.context, TIMER_SHADE);
}

/* The shadow goes on behind the marbles, so that a compositor's own edge has no fringe. */
static bool sees_marbles(Aov aov) { return aov.pass != PASS_SHADOW; }

void integrate_marble(Channels *sums, const Integrator *integrator, int marble,
                      const Samples *samples) {
    if (!sees_marbles(samples->aov)) {
        integrate_background(sums, integrator, samples);
        return;
    }
    MarbleHits hits;
    enter(&hits, integrator, marble, samples);
    shade(sums, integrator, marble, &hits, samples);
}

void pick(Picked *picked, const Pixels *pixels, const float *shares) {
    int count = 0;
    for (int i = 0; i < pixels->count; i++) {
        picked->pixels.x[count] = pixels->x[i];
        picked->pixels.y[count] = pixels->y[i];
        picked->ranks[i] = count;
        count += shares[i] > 0;
    }
    for (int i = pixels->count; i % MAX_LANES != 0; i++) picked->ranks[i] = count;
    picked->pixels.count = count;
    pixels_pad(&picked->pixels);
    if (count > 0) memset(&picked->sums, 0, sizeof picked->sums);
}

static Extent extent_round(const float *places, int count) {
    float least = places[0], most = least;
    for (int i = 1; i < count; i++) {
        least = places[i] < least ? places[i] : least;
        most = places[i] > most ? places[i] : most;
    }
    return (Extent){(int)least, (int)most + 1};
}

/* A cap is cut off the nearer of two marbles, and the further one shows there. A cap that faces
 * away from the eye, as most do, hides nothing. */
static bool is_cut_off(const Cap *cap, const Integrator *integrator, int marble) {
    const MarbleCamera *eye = &integrator->marbles[marble].view.eye;
    const double facing = vec3_dot(cap->axis, eye->axes.z),
                 nearest = facing * cap->cosine +
                           sqrt(greater((1 - square(facing)) * (1 - square(cap->cosine)), 0));
    return integrator->marbles[cap->other].rank > integrator->marbles[marble].rank &&
           nearest > 1 / eye->distance;
}

/* Perspective, and a wide view's stretch, can make a cap look this much higher than it is. */
#define CAP_STRETCH 2.0

double depth_of_seams(const Integrator *integrator, int marble) {
    const Caps *caps = &integrator->trace.world->caps;
    double height = 0;
    for (int i = caps->starts[marble]; i < caps->starts[marble + 1]; i++) {
        if (is_cut_off(&caps->items[i], integrator, marble))
            height = greater(height, 1 - caps->items[i].cosine);
    }
    return CAP_STRETCH * height * integrator->marbles[marble].view.eye.radius;
}

/* A cap's edge shows only where it is seen nearly edge on, as a line that is filtered like the
 * outline. */
static void cut_caps_off(MarbleHits *hits, const Integrator *integrator, int marble, Pass pass) {
    const Caps *caps = &integrator->trace.world->caps;
    const MarbleView *view = &integrator->marbles[marble].view;
    const double per_width =
        view->eye.radius / (has_point_filter(pass) ? POINT_WIDTH : view->outline_width);
    for (int k = caps->starts[marble]; k < caps->starts[marble + 1]; k++) {
        const Cap *cap = &caps->items[k];
        if (!is_cut_off(cap, integrator, marble)) continue;
        for (int i = 0; i < hits->count; i++) {
            const double outside = cap->cosine - vec3_dot(span3_get(&hits->point, i), cap->axis);
            hits->coverage[i] = (float)clamp(0.5 + outside * per_width, 0, hits->coverage[i]);
        }
    }
}

void integrate_edge(Channels *marbles, Channels *background, const Integrator *integrator,
                    int bleeding, const Samples *samples) {
    const Pixels *pixels = samples->pixels;
    const Box box = {extent_round(pixels->x, pixels->count),
                     extent_round(pixels->y, pixels->count)};
    const Isa isa = integrator->trace.context->isa;
    Picked picked;
    const Samples some = {&picked.pixels, samples->offset, samples->aov, NULL};
    float left[SPAN], shares[SPAN] = {0};
    for (int i = 0; i < SPAN; i++) left[i] = 1;

    const int marble_count = sees_marbles(samples->aov) ? integrator->trace.world->count : 0;
    for (const int *marble = integrator->order; marble < integrator->order + marble_count;
         marble++) {
        if (*marble != bleeding && !boxes_meet(integrator->marbles[*marble].view.box, box))
            continue;
        MarbleHits hits;
        enter(&hits, integrator, *marble, samples);
        cut_caps_off(&hits, integrator, *marble, samples->aov.pass);
        for (int i = 0; i < pixels->count; i++) {
            const float coverage = hits.coverage[i];
            shares[i] = left[i] * coverage + (*marble == bleeding ? TRACE : 0);
            left[i] -= left[i] * coverage;
        }
        pick(&picked, pixels, shares);
        if (picked.pixels.count == 0) continue;
        if (picked.pixels.count < pixels->count) enter(&hits, integrator, *marble, &some);
        shade(&picked.sums, integrator, *marble, &hits, &some);
        RUN_KERNEL(isa, add_picked, marbles, &picked, shares, pixels->count);
    }
    pick(&picked, pixels, left);
    if (picked.pixels.count == 0) return;
    integrate_background(&picked.sums, integrator, &some);
    RUN_KERNEL(isa, add_picked, background, &picked, left, pixels->count);
}
