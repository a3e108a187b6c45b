/* The floor as rays see it: a matt surface, which also mirrors the marbles. It does not mirror the
 * environment, whose light is in its matt part already. */
#include "render/transport/floor.h"

void trace_floor(Span3 *light, Rays *rays, const TraceContext *trace) {
    const Isa isa = trace->context->isa;
    FloorBounce bounce;
    RUN_KERNEL(isa, shade_floor, light, rays, &bounce, trace);
    if (bounce.rays.count == 0) return;

    TraceContext onward = *trace;
    onward.marble = NO_MARBLE;
    onward.shows_backdrop = false;
    bounce.rays.spread = rays->spread + trace->world->floor.material.spread;
    bounce.rays.environment = NULL;
    Channels mirrored;
    mirrored.light = bounce.mirror.shown = (Span3){0};
    if (trace_neighbours(&mirrored, &bounce.rays, &bounce.mirror, &onward))
        RUN_KERNEL(isa, add_mirror_images, light, rays, &bounce, &mirrored.light);
}
