#include "render/tracer.h"

static void trace(Channels *sums, Rays *rays, const Tracer *tracer) {
    const Departure *departure = (const Departure *)tracer;
    const World *world = departure->world;
    const Marble *marble = &world->marbles[departure->marble];
    const Isa isa = tracer->context->isa;
    if (!rays->environment && departure->hides_backdrop)
        rays->environment = &marble->surface.glass.refraction;
    rays->size = (float)marble->ball.radius;
    if (marble->ball.radius != 1 || vec3_length(marble->ball.centre) != 0)
        RUN_KERNEL(isa, place_rays, rays, &marble->ball);

    if (world->tree) meet_neighbours(sums, rays, departure);
    if (world->stage.floor.is_on)
        RUN_KERNEL(isa, meet_floor, &sums->light, rays, &world->stage.floor, NULL);
    if (rays->environment) {
        RUN_KERNEL(isa, add_environment, &sums->light, rays);
    } else {
        RUN_KERNEL(isa, add_backdrop, &sums->backdrop, &world->stage.backdrop, departure->view,
                   rays);
    }
}

Departure departure_from(const World *world, int marble, const View *view, const Context *context) {
    return (Departure){{trace, context}, world, view, .marble = marble};
}
