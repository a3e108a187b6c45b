/* The data passes (AOVs): volume, mask, normal and depth. Each is summed in the planes that hold
 * light in other passes. */
#include "render/frame/integrator.h"
#include "render/transport/floor.h"

static void add_normal(Channels *sums, int i, const World *world, Vec3 normal) {
    const Float3 in_scene = float3_of(rotate(world->to_scene, normal));
    sums->light.x[i] += in_scene.x;
    sums->light.y[i] += in_scene.y;
    sums->light.z[i] += in_scene.z;
}

/* V is the cloud's own where the marble holds nothing else, and otherwise the opacity of all that
 * it holds, in the channel that gets through best. */
static void add_volume(Channels *sums, const MarbleSpan *span) {
    if (has_only_cloud(&span->marble->interior)) {
        CloudIntegral cloud;
        integrate_cloud(&cloud, span);
        RUN_KERNEL(span->context->isa, add_plane, sums->light.x, cloud.opacity[0],
                   span->hits->count);
        return;
    }
    Contents contents;
    measure_contents(&contents, *span);
    const Span3 *left = &contents.transmittance;
    for (int i = 0; i < span->hits->count; i++)
        sums->light.x[i] += 1 - color_peak((Color){{left->x[i], left->y[i], left->z[i]}});
}

void add_marble_data(Channels *sums, const Integrator *integrator, int index,
                     const MarbleHits *hits, Aov aov) {
    const Marble *marble = &integrator->trace.world->marbles[index];
    const Context *context = integrator->trace.context;
    if (aov.pass == PASS_VOLUME) {
        add_volume(sums, &(MarbleSpan){marble, &integrator->trace.light->marbles[index], hits,
                                       integrator->marbles[index].accelerator,
                                       integrator->trace.quality, .context = context});
    } else if (aov.pass == PASS_MASK) {
        if (aov.marble < 0 || aov.marble == index)
            RUN_KERNEL(context->isa, add_plane, sums->light.x, NULL, hits->count);
    } else if (aov.pass == PASS_NORMAL) {
        for (int i = 0; i < hits->count; i++)
            add_normal(sums, i, integrator->trace.world, span3_get(&hits->point, i));
    } else {
        const Vec3 back = integrator->view.axes.z;
        const double centre =
            vec3_dot(vec3_subtract(integrator->view.position, marble->ball.centre), back);
        for (int i = 0; i < hits->count; i++)
            sums->light.x[i] +=
                (float)(centre - marble->ball.radius * vec3_dot(span3_get(&hits->point, i), back));
    }
}

static void add_shadows(Channels *sums, const TraceContext *trace, const Rays *rays) {
    Span3 shadows;
    RUN_KERNEL(trace->context->isa, find_floor_shadows, &shadows, rays, trace);
    for (int i = 0; i < rays->count; i++)
        span3_set_color(&sums->light, i,
                        color_add(span3_color(&sums->light, i), span3_color(&shadows, i)));
}

/* The floor is there where it hides more than half of what is behind it. */
void add_background_data(Channels *sums, const Integrator *integrator, const Rays *rays, Aov aov) {
    if (aov.pass == PASS_SHADOW) {
        add_shadows(sums, &integrator->trace, rays);
        return;
    }
    const Floor *floor = &integrator->trace.world->floor;
    float distances[SPAN], opacities[SPAN];
    if (floor->is_on)
        RUN_KERNEL(integrator->trace.context->isa, find_floor, distances, opacities, rays, floor,
                   &integrator->trace.quality->floor);
    for (int i = 0; i < rays->count; i++) {
        const bool is_floor = floor->is_on && !floor->material.is_catcher && opacities[i] > 0.5F;
        if (aov.pass == PASS_NORMAL) {
            sums->light.y[i] += (float)is_floor;
        } else {
            sums->light.x[i] +=
                is_floor ? (float)(distances[i] * -vec3_dot(span3_get(&rays->direction, i),
                                                            integrator->view.axes.z))
                         : NO_DEPTH;
        }
    }
}
