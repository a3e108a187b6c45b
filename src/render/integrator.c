#include "render/integrator.h"

#include <stdlib.h>

/* It gives a pixel the marble's colour, and no alpha that 16 bits would hold. */
#define TRACE 1e-6F

marbler_status integrator_create(Integrator *integrator, const World *world, View view,
                                 const Context *context, marbler_error *error) {
    *integrator = (Integrator){world, context, view, calloc((size_t)world->count, sizeof(Sight)),
                               .order = calloc((size_t)world->count, sizeof(int))};
    if (!integrator->sights || !integrator->order ||
        !order_by_depth(integrator->order, world->marbles, world->count, view.position))
        return NO_MEMORY(error);
    for (int i = 0; i < world->count; i++)
        integrator->sights[i] = sight_of(&view, world->marbles[i].ball);
    return MARBLER_OK;
}

void integrator_free(Integrator *integrator) {
    free(integrator->sights);
    free(integrator->order);
}

void integrate_stage(Channels *sums, const Integrator *integrator, const Samples *samples) {
    const Stage *stage = &integrator->world->stage;
    const View *view = &integrator->view;
    const Aov aov = samples->aov;
    const Isa isa = integrator->context->isa;
    const int count = samples->pixels->count;
    if (aov.pass == PASS_VOLUME || aov.pass == PASS_MASK) return;
    if (!is_data(aov.pass) &&
        (!stage_has_light(stage) || (aov.has_alpha && !shows(aov, PASS_FLOOR)))) {
        RUN_KERNEL(isa, add_plane, sums->open, NULL, count);
        return;
    }

    Rays rays;
    RUN_KERNEL(isa, start_rays, &rays, view, count);
    RUN_KERNEL(isa, cast_rays, &rays.direction, view, &view->axes, samples->pixels,
               samples->offset);
    if (is_data(aov.pass)) {
        survey_stage(sums, integrator, &rays, aov);
        return;
    }
    Span3 unseen;
    if (!shows(aov, PASS_FLOOR)) unseen = (Span3){0};
    if (stage->floor.is_on)
        RUN_KERNEL(isa, meet_floor, shows(aov, PASS_FLOOR) ? &sums->light : &unseen, &rays,
                   &stage->floor, integrator->mirror);
    rays.environment = &stage->scenery;
    if (!stage->scenery.words) {
        RUN_KERNEL(isa, add_plane, sums->open, rays.weight.x, count);
    } else if (shows(aov, PASS_BACKGROUND)) {
        RUN_KERNEL(isa, add_environment, &sums->light, &rays);
    }
    timer_lap(integrator->context, TIMER_SHADE);
}

/* Most data is on a marble or it is not, so its filter is a point. */
static void enter(Hits *hits, const Integrator *integrator, int marble, const Samples *samples) {
    const Pass pass = samples->aov.pass;
    const bool is_point = pass == PASS_VOLUME || pass == PASS_DEPTH || pass == PASS_NORMAL;
    enter_marble(hits, &integrator->sights[marble], &integrator->view, samples->pixels,
                 samples->offset,
                 is_point ? (PixelFilter){.width = 1e-6F}
                          : (PixelFilter){1, -samples->offset.x, -samples->offset.y},
                 integrator->context);
}

static void shade(Channels *sums, const Integrator *integrator, int marble, const Hits *hits,
                  Aov aov) {
    if (is_data(aov.pass)) {
        survey_marble(sums, integrator, marble, hits, aov);
        return;
    }
    if (aov.has_alpha && !shows(aov, PASS_INTERIOR))
        RUN_KERNEL(integrator->context->isa, add_plane, sums->open, NULL, hits->count);
    if (!shows(aov, PASS_REFLECTION) && !shows(aov, PASS_INTERIOR)) return;

    Channels unseen;
    if (aov.pass != PASS_BEAUTY) unseen = (Channels){0};
    Departure departure =
        departure_from(integrator->world, marble, &integrator->view, integrator->context);
    departure.paces = integrator->paces;
    shade_marble((Sums){shows(aov, PASS_REFLECTION) ? sums : &unseen,
                        shows(aov, PASS_INTERIOR) ? sums : &unseen},
                 &integrator->world->marbles[marble], hits, integrator->sights[marble].shortcut,
                 &departure.tracer);
    timer_lap(integrator->context, TIMER_SHADE);
}

void integrate_marble(Channels *sums, const Integrator *integrator, int marble,
                      const Samples *samples) {
    Hits hits;
    enter(&hits, integrator, marble, samples);
    shade(sums, integrator, marble, &hits, samples->aov);
}

static void pick(Picked *picked, const Pixels *pixels, const float *shares) {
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

void integrate_layers(Channels *marbles, Channels *stage, const Integrator *integrator,
                      int bleeding, const Samples *samples) {
    const Pixels *pixels = samples->pixels;
    const Box box = {extent_round(pixels->x, pixels->count),
                     extent_round(pixels->y, pixels->count)};
    const Isa isa = integrator->context->isa;
    Picked picked;
    const Samples some = {&picked.pixels, samples->offset, samples->aov};
    float left[SPAN], shares[SPAN] = {0};
    for (int i = 0; i < SPAN; i++) left[i] = 1;

    for (const int *marble = integrator->order;
         marble < integrator->order + integrator->world->count; marble++) {
        if (*marble != bleeding && !boxes_meet(integrator->sights[*marble].box, box)) continue;
        Hits hits;
        enter(&hits, integrator, *marble, samples);
        for (int i = 0; i < pixels->count; i++) {
            /* An outline that is in focus must stay sharp to its last pixel. */
            const float coverage =
                samples->aov.pass == PASS_FOCUS ? (float)(hits.coverage[i] > 0) : hits.coverage[i];
            shares[i] = left[i] * coverage + (*marble == bleeding ? TRACE : 0);
            left[i] -= left[i] * coverage;
        }
        pick(&picked, pixels, shares);
        if (picked.pixels.count == 0) continue;
        if (picked.pixels.count < pixels->count) enter(&hits, integrator, *marble, &some);
        shade(&picked.sums, integrator, *marble, &hits, samples->aov);
        RUN_KERNEL(isa, add_picked, marbles, &picked, shares, pixels->count);
    }
    pick(&picked, pixels, left);
    if (picked.pixels.count == 0) return;
    integrate_stage(&picked.sums, integrator, &some);
    RUN_KERNEL(isa, add_picked, stage, &picked, left, pixels->count);
}
