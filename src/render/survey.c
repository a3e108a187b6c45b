/* The passes of data. Each is kept in the light's planes. */
#include "render/integrator.h"

/* A marble's reflections and insides seem to lie this share of the way in from its surface to the
 * plane of its centre. */
#define APPARENT_DEPTH 0.5

static Vec3 vector_at(const Span3 *span, int i) {
    return (Vec3){span->x[i], span->y[i], span->z[i]};
}

static void add_normal(Channels *sums, int i, const World *world, Vec3 normal) {
    const Float3 in_scene = float3_of(rotate(world->to_scene, normal));
    sums->light.x[i] += in_scene.x;
    sums->light.y[i] += in_scene.y;
    sums->light.z[i] += in_scene.z;
}

void survey_marble(Channels *sums, const Integrator *integrator, int index, const Hits *hits,
                   Aov aov) {
    const Marble *marble = &integrator->world->marbles[index];
    const Context *context = integrator->context;
    if (aov.pass == PASS_VOLUME) {
        Transport transport;
        marble->inside.kind->transmit(&transport, marble, integrator->sights[index].shortcut, hits,
                                      context);
        RUN_KERNEL(context->isa, add_plane, sums->light.x, transport.opacity[0], hits->count);
    } else if (aov.pass == PASS_MASK) {
        if (aov.marble < 0 || aov.marble == index)
            RUN_KERNEL(context->isa, add_plane, sums->light.x, NULL, hits->count);
    } else if (aov.pass == PASS_NORMAL) {
        for (int i = 0; i < hits->count; i++)
            add_normal(sums, i, integrator->world, vector_at(&hits->point, i));
    } else {
        const Vec3 back = integrator->view.axes.z;
        const double centre = vec3_dot(
                         vec3_subtract(integrator->view.position, marble->ball.centre), back),
                     bulge =
                         marble->ball.radius * (aov.pass == PASS_FOCUS ? 1 - APPARENT_DEPTH : 1);
        for (int i = 0; i < hits->count; i++)
            sums->light.x[i] +=
                (float)(centre - bulge * vec3_dot(vector_at(&hits->point, i), back));
    }
}

/* The floor is there where it hides more than half of what is behind it. It blurs by its own depth
 * right out to its rim. */
void survey_stage(Channels *sums, const Integrator *integrator, const Rays *rays, Aov aov) {
    const Floor *floor = &integrator->world->stage.floor;
    float distances[SPAN], opacities[SPAN];
    if (floor->is_on)
        RUN_KERNEL(integrator->context->isa, find_floor, distances, opacities, rays, floor);
    for (int i = 0; i < rays->count; i++) {
        const bool is_floor =
            floor->is_on && (aov.pass == PASS_FOCUS || (!floor->is_catcher && opacities[i] > 0.5F));
        if (aov.pass == PASS_NORMAL) {
            sums->light.y[i] += (float)is_floor;
        } else {
            sums->light.x[i] +=
                is_floor ? (float)(distances[i] * -vec3_dot(vector_at(&rays->direction, i),
                                                            integrator->view.axes.z))
                         : NO_DEPTH;
        }
    }
}
