/* Sets bodies up, takes them through a step, and puts to sleep those that have come to rest. */
#include "scene/physics/simulation.h"

#include "base/error.h"

#include <stdlib.h>

/* A body is at rest if no point of it has moved by this many radii in a beat. */
#define STILLNESS 0.01

/* The rim's nearest point is level with the ball's centre, or else on its top edge. */
static Separation separation_from_rim(const Laws *laws, Ball ball) {
    const Vec3 at = ball.centre;
    const double out = length_of(at.x, at.z), beyond = out - laws->rim,
                 above = greater(at.y - FLOOR_HEIGHT - laws->rim_height, 0),
                 distance = length_of(beyond, above);
    if (distance == 0) return (Separation){{0, 1, 0}, -ball.radius};
    const Vec3 outward = out > 0 ? (Vec3){at.x / out, 0, at.z / out} : (Vec3){1, 0, 0};
    return (Separation){vec3_along((Vec3){0, above / distance, 0}, outward, beyond / distance),
                        distance - ball.radius};
}

double gap_to_rim(const Laws *laws, Ball ball) { return separation_from_rim(laws, ball).gap; }

Separation separation_at(const Simulation *simulation, Ball ball, int other, double time) {
    if (other == FLOOR) return (Separation){{0, 1, 0}, ball.centre.y - ball.radius - FLOOR_HEIGHT};
    if (other == RIM) return separation_from_rim(&simulation->laws, ball);
    const Ball its = body_at(&simulation->bodies[other], time);
    const Vec3 off = vec3_subtract(ball.centre, its.centre);
    const double distance = vec3_length(off);
    return (Separation){distance > 0 ? vec3_scale(off, 1 / distance) : (Vec3){0, 1, 0},
                        distance - ball.radius - its.radius};
}

/* The density is such that a ball of radius 1 has a mass of 1. */
static Body body_of(const Start *start, const Laws *laws) {
    const double radius = start->ball.radius,
                 per_mass = start->is_guided ? 0 : 1 / (radius * radius * radius);
    return (Body){.centre = start->ball.centre,
                  .velocity = start->is_poured ? start->velocity : (Vec3){0, 0, 0},
                  .radius = radius,
                  .per_mass = per_mass,
                  .per_inertia = 2.5 * per_mass / square(radius),
                  .fall = start->is_guided || start->is_poured ? 0 : laws->gravity,
                  .rotation = NO_TURN,
                  .is_guided = start->is_guided,
                  .is_in_stream = start->is_poured,
                  .bucket = NOBODY,
                  .event.time = INFINITY,
                  .last_centre = start->ball.centre,
                  .last_rotation = NO_TURN};
}

marbler_status simulation_create(Simulation *simulation, const Experiment *experiment,
                                 marbler_error *error) {
    const int count = experiment->count;
    *simulation = (Simulation){experiment,
                               experiment->laws,
                               .bodies = calloc((size_t)count, sizeof(Body)),
                               .awake = calloc((size_t)count, sizeof(int)),
                               .earliest = calloc(2 * (size_t)count, sizeof(int)),
                               .leaves = count};
    if (!simulation->bodies || !simulation->awake || !simulation->earliest) return NO_MEMORY(error);
    simulation->count = count;
    for (int i = 0; i < count; i++) {
        simulation->bodies[i] = body_of(&experiment->starts[i], &experiment->laws);
        simulation->earliest[count + i] = i;
        wake(simulation, i);
    }
    for (size_t node = (size_t)count; node-- > 1;)
        simulation->earliest[node] = simulation->earliest[2 * node];
    if (!grid_create(simulation)) return NO_MEMORY(error);
    for (int i = 0; i < count; i++) drop_anchor(simulation, i, simulation->bodies[i].centre);
    return simulation->lacks_memory ? NO_MEMORY(error) : MARBLER_OK;
}

void simulation_free(Simulation *simulation) {
    for (int i = 0; i < simulation->count; i++) free(simulation->bodies[i].neighbours);
    free(simulation->bodies);
    free(simulation->awake);
    free(simulation->buckets);
    free(simulation->earliest);
    free(simulation->contacts);
}

void simulation_launch(Simulation *simulation) {
    for (int i = 0; i < simulation->count; i++) {
        const Start *start = &simulation->experiment->starts[i];
        Body *body = &simulation->bodies[i];
        if (start->is_guided || start->is_poured ||
            length_squared(start->velocity) + length_squared(start->spin) == 0)
            continue;
        body->velocity = vec3_add(body->velocity, start->velocity);
        body->spin = vec3_add(body->spin, start->spin);
        disturb(simulation, i);
    }
}

/* A guide that jumps, as a keyframe with the ease `step` does, hits nothing on the way. It is known
 * by being at one end of its way when half of the step has gone. */
static void follow_guide(Simulation *simulation, int index, double seconds) {
    const Experiment *experiment = simulation->experiment;
    Body *body = &simulation->bodies[index];
    const Ball to = experiment->guided_ball(experiment->guide, index, seconds);
    const Vec3 way = vec3_subtract(to.centre, body->centre);
    bool jumps = length_squared(way) > square(MOST_RADII_A_SECOND * STEP * to.radius);
    if (!jumps && length_squared(way) > square(LEASH * to.radius)) {
        const Vec3 middle =
            experiment->guided_ball(experiment->guide, index, seconds - STEP / 2).centre;
        const double share =
            vec3_dot(vec3_subtract(middle, body->centre), way) / length_squared(way);
        jumps = fabs(share - 0.5) > 0.499;
    }
    body->velocity =
        length_squared(way) < 1e-24 || jumps ? (Vec3){0, 0, 0} : vec3_scale(way, 1 / STEP);
    if (jumps || length_squared(body->velocity) > 0) disturb(simulation, index);
    if (!jumps && to.radius == body->radius) return;

    if (jumps) body->centre = to.centre;
    body->radius = to.radius;
    drop_anchor(simulation, index, body->centre);
    disturb(simulation, index);
}

/* The quaternion (axis tan(angle / 2), 1) turns by the angle. The tangent is its Taylor series. */
static Quaternion spun(Quaternion rotation, Vec3 spin) {
    const Vec3 half = vec3_scale(spin, STEP / 2);
    const double squared = length_squared(half),
                 tangent = 1 + squared * (1 / 3.0 + squared * (2 / 15.0 + squared * (17 / 315.0)));
    return quaternion_normalize(
        quaternion_after((Quaternion){vec3_scale(half, tangent), 1}, rotation));
}

/* ---- Sleep. An *island* is a group of bodies that touch, which sleeps only as a whole ---- */

static Body *island_of(Simulation *simulation, int index) {
    Body *bodies = simulation->bodies;
    while (bodies[index].island != index)
        index = bodies[index].island = bodies[bodies[index].island].island;
    return &bodies[index];
}

/* A guided body that stands still is like the ground, and joins no two islands. */
static void join_islands(Simulation *simulation, int a, int b) {
    Body *first = island_of(simulation, a), *second = island_of(simulation, b);
    first->is_restless |= second->is_restless;
    if (!second->is_guided) second->island = first->island;
}

static bool is_restless(const Body *body) {
    const Quaternion turn =
        quaternion_after(body->rotation, quaternion_inverse(body->last_rotation));
    const double moved =
        vec3_length(vec3_subtract(body->centre, body->last_centre)) / body->radius +
        2 * vec3_length(turn.v);
    const double speed = vec3_length(body->velocity) + body->radius * vec3_length(body->spin);
    return moved > STILLNESS || speed > body->fall * STEP + body->radius / 10 ||
           body->is_in_stream || (body->fall > 0 && !body->is_touched);
}

static void put_to_sleep(Simulation *simulation) {
    for (int i = 0; i < simulation->awake_count; i++) {
        Body *body = &simulation->bodies[simulation->awake[i]];
        body->island = simulation->awake[i];
        body->is_restless = is_restless(body);
        body->last_centre = body->centre;
        body->last_rotation = body->rotation;
    }
    for_each_contact(simulation, join_islands);
    int kept = 0;
    for (int i = 0; i < simulation->awake_count; i++) {
        const int index = simulation->awake[i];
        Body *body = &simulation->bodies[index];
        body->is_awake = body->is_guided || island_of(simulation, index)->is_restless;
        if (body->is_awake) simulation->awake[kept++] = index;
        if (!body->is_awake) body->velocity = body->spin = (Vec3){0, 0, 0};
    }
    simulation->awake_count = kept;
}

void simulation_step(Simulation *simulation, double seconds) {
    for (int i = 0; i < simulation->awake_count; i++) {
        Body *body = &simulation->bodies[simulation->awake[i]];
        body->is_touched = false;
        if (body->is_guided) follow_guide(simulation, simulation->awake[i], seconds);
    }
    resolve_impacts(simulation);
    resolve_contacts(simulation);
    for (int i = 0; i < simulation->awake_count; i++) {
        const int index = simulation->awake[i];
        Body *body = &simulation->bodies[index];
        body->rotation = spun(body->rotation, body->spin);
        body->impacts = 0;
        if (!body->is_in_stream) continue;
        body->is_in_stream =
            !body->is_touched && body->centre.y > simulation->experiment->starts[index].spout;
        if (!body->is_in_stream) body->fall = simulation->laws.gravity;
    }
    if (++simulation->steps % STEPS_A_BEAT == 0) put_to_sleep(simulation);
}

bool simulation_is_at_rest(const Simulation *simulation) {
    for (int i = 0; i < simulation->awake_count; i++) {
        if (!simulation->bodies[simulation->awake[i]].is_guided) return false;
    }
    return true;
}
