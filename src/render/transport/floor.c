/* The floor as rays see it: a matt surface, which also mirrors the marbles. It does not mirror the
 * environment, whose light is in its matt part already. */
#include "render/transport/floor.h"

/* A wide mirror lobe is traced as a hexagon of narrower cones round a middle one. */
enum { CONES = 7 };

/* Turns each ray aside by that angle, towards one corner of the hexagon. */
static void turn_rays(Rays *rays, double angle, int corner) {
    const double across = angle * cos(corner * PI / 3), up = angle * sin(corner * PI / 3);
    for (int i = 0; i < rays->count; i++) {
        const Vec3 turned = rotate(rotation_towards(span3_get(&rays->direction, i)),
                                   vec3_normalize((Vec3){across, up, 1}));
        span3_set(&rays->direction, i, (Vec3){turned.x, fabs(turned.y), turned.z});
    }
}

/* The hexagon's size gives the cones together the variance of the whole lobe. */
static bool trace_wide_lobe(Channels *mirrored, FloorBounce *bounce, const TraceContext *trace) {
    const double lobe = bounce->rays.spread, cone = greater(lobe / sqrt(CONES), WIDEST_SINGLE_CONE),
                 offset = 0.38 * sqrt(square(lobe) - square(cone));
    bool has_hit = false;
    for (int k = 0; k < CONES; k++) {
        Rays rays = bounce->rays;
        rays.spread = (float)cone;
        if (k > 0) turn_rays(&rays, offset, k);
        has_hit |= trace_neighbours(mirrored, &rays, &bounce->mirror, trace);
    }
    for (int i = 0; i < bounce->rays.count; i++) {
        span3_set_color(&mirrored->light, i,
                        color_scale(span3_color(&mirrored->light, i), 1.0 / CONES));
        span3_set_color(&bounce->mirror.shown, i,
                        color_scale(span3_color(&bounce->mirror.shown, i), 1.0 / CONES));
    }
    return has_hit;
}

void trace_floor(Span3 *light, Rays *rays, const TraceContext *trace) {
    const Isa isa = trace->context->isa;
    const float spread = trace->world->floor.material.spread;
    FloorBounce bounce;
    RUN_KERNEL(isa, shade_floor, light, rays, &bounce, trace);
    if (bounce.rays.count == 0) return;

    /* Only the camera's own rays show a mirror image well enough to need more than one cone. */
    const bool is_wide = spread > WIDEST_SINGLE_CONE && trace->marble == NO_MARBLE;
    TraceContext onward = *trace;
    onward.marble = NO_MARBLE;
    onward.shows_backdrop = false;
    bounce.rays.spread = rays->spread + spread;
    bounce.rays.environment = NULL;
    Channels mirrored;
    mirrored.light = bounce.mirror.shown = (Span3){0};
    if (is_wide ? trace_wide_lobe(&mirrored, &bounce, &onward)
                : trace_neighbours(&mirrored, &bounce.rays, &bounce.mirror, &onward))
        RUN_KERNEL(isa, add_mirror_images, light, rays, &bounce, &mirrored.light);
}
