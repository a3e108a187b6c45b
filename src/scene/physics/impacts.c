/* The first phase of a step: event-driven collisions. Each body foresees its next event, the
 * earliest of all is carried out, and the bodies that it changed look ahead again (Lubachevsky,
 * "How to simulate billiards and similar systems"). */
#include "scene/physics/simulation.h"

/* Bodies bounce only if they meet faster than these, which are in units of the speed that gravity
 * adds in one step. A body that merely lies on another must not bounce, but two that roll into each
 * other side by side should click however gently they meet. */
#define LEAST_LEVEL_IMPACT 0.4
#define LEAST_UPRIGHT_IMPACT 4.0

/* A squeezed body could be hit without end ("inelastic collapse"). After the first of these counts
 * within one step it no longer bounces, and after the second it is left to the contacts. */
enum { MOST_BOUNCES = 48, MOST_IMPACTS = 256 };

/* The rim is foreseen as a plane, so a body may arrive to find it further off. Up to this many
 * radii count as a hit. */
#define NEAR_ENOUGH 0.01

static double least_impact(const Laws *laws, double normal_y) {
    return laws->gravity * STEP * mix(LEAST_LEVEL_IMPACT, LEAST_UPRIGHT_IMPACT, fabs(normal_y)) +
           1e-9;
}

/* The rest of a body's parabola within the step, as a straight line between its ends. */
typedef struct {
    Ball ball;
    Vec3 velocity;
} Course;

static Course course_from(const Body *body, double now) {
    return (Course){body_at(body, now), velocity_at(body, (now + STEP) / 2)};
}

/* Each of these three returns how long it is until the event, or infinity. */
static double time_to_stray(const Body *body, Course course) {
    const Vec3 off = vec3_subtract(course.ball.centre, body->anchor.centre);
    const double slack = square(LEASH * body->radius) - length_squared(off);
    if (slack <= 0) return 0;
    const double outward = vec3_dot(off, course.velocity),
                 speed_squared = length_squared(course.velocity);
    if ((2 * outward + speed_squared * STEP) * STEP < slack) return INFINITY;
    return (sqrt(square(outward) + speed_squared * slack) - outward) / speed_squared;
}

static double time_to_ground(const Simulation *simulation, Course course, int ground) {
    const Separation apart = separation_at(simulation, course.ball, ground, 0);
    const double approach = -vec3_dot(course.velocity, apart.normal);
    return approach > least_impact(&simulation->laws, apart.normal.y)
               ? greater(apart.gap, 0) / approach
               : INFINITY;
}

static double time_to_body(const Laws *laws, Course a, Course b) {
    const Vec3 off = vec3_subtract(a.ball.centre, b.ball.centre),
               velocity = vec3_subtract(a.velocity, b.velocity);
    const double inward = -vec3_dot(off, velocity), reach = a.ball.radius + b.ball.radius,
                 room = greater(length_squared(off) - square(reach), 0);
    if (inward <= 0 || 2 * inward * STEP < room) return INFINITY;
    const double discriminant = square(inward) - length_squared(velocity) * room;
    if (discriminant <= 0) return INFINITY;
    const double root = sqrt(discriminant), time = room / (inward + root);
    return root / reach > least_impact(laws, (off.y + velocity.y * time) / reach) ? time : INFINITY;
}

static void keep_earlier(Event *event, Event other) {
    if (other.time < event->time) *event = other;
}

static Event next_event(const Simulation *simulation, const Body *body, double now) {
    const Course course = course_from(body, now);
    Event event = {now + time_to_stray(body, course), .other = NOBODY};
    /* Of two bodies that bounce, one has at least half of their speed, and that one foresees it. */
    const bool is_slow =
        4 * length_squared(body->velocity) < square(least_impact(&simulation->laws, 0));
    if (is_slow || body->impacts >= MOST_IMPACTS) return event;

    for (int ground = FLOOR; ground >= (simulation->laws.rim > 0 ? RIM : FLOOR); ground--) {
        if (!body->is_guided)
            keep_earlier(
                &event, (Event){now + time_to_ground(simulation, course, ground), .other = ground});
    }
    for (int i = 0; i < body->neighbour_count; i++) {
        const int index = body->neighbours[i].body;
        const Body *other = &simulation->bodies[index];
        if (other->impacts >= MOST_IMPACTS) continue;
        const double time = time_to_body(&simulation->laws, course, course_from(other, now));
        keep_earlier(&event, (Event){now + time, index, other->changes});
    }
    return event;
}

/* Renews a body's event, and its place in the tournament. Node n has the children 2n and 2n + 1,
 * and holds the body whose event is the earliest below it. */
static void look_ahead(Simulation *simulation, int index, double now) {
    Body *bodies = simulation->bodies, *body = &bodies[index];
    const double before = body->event.time;
    body->event = next_event(simulation, body, now);
    if (body->event.time > STEP) body->event.time = INFINITY;
    if (body->event.time == before) return;
    for (size_t node = (size_t)(simulation->leaves + index) / 2; node > 0; node /= 2) {
        const int left = simulation->earliest[2 * node], right = simulation->earliest[2 * node + 1];
        simulation->earliest[node] =
            bodies[right].event.time < bodies[left].event.time ? right : left;
    }
}

/* Newton's restitution along the normal, and Coulomb's friction across it, which at most stops the
 * surfaces from slipping. For balls the two are independent, and each can only lose energy. */
static Vec3 impulse_of_impact(const Laws *laws, const Body *a, const Body *b, Vec3 normal,
                              double bounce, double now) {
    const Vec3 velocity = vec3_subtract(velocity_at(a, now), velocity_at(b, now));
    const double mass = 1 / (a->per_mass + b->per_mass),
                 push = (1 + bounce) * mass * greater(-vec3_dot(velocity, normal), 0);
    const Vec3 grip = vec3_scale(slip_between(a, b, velocity, normal), -mass / SURFACE_RESPONSE);
    return vec3_along(at_most(grip, laws->friction * push), normal, push);
}

/* Keeps a body where it is now, although its velocity has just changed from `before`. */
static void change_course(Body *body, Vec3 before, double now) {
    if (body->per_mass == 0) return;
    body->velocity = at_most(body->velocity, MOST_RADII_A_SECOND * body->radius);
    body->centre = vec3_along(body->centre, vec3_subtract(before, body->velocity), now);
    body->changes++;
    body->impacts++;
    body->is_touched = true;
}

static void collide(Simulation *simulation, Body *a, int other, double now) {
    const Laws *laws = &simulation->laws;
    const Separation apart = separation_at(simulation, body_at(a, now), other, now);
    if (other == RIM && apart.gap > NEAR_ENOUGH * a->radius) return;
    Body *b = body_or_ground(simulation, other);
    const double bounce = max_int(a->impacts, b->impacts) >= MOST_BOUNCES ? 0
                          : other < 0                                     ? laws->ground_bounce
                                                                          : laws->bounce;
    if (b->impacts == 0) disturb(simulation, other);
    const Vec3 before[] = {a->velocity, b->velocity};
    exchange(a, b, impulse_of_impact(laws, a, b, apart.normal, bounce, now), apart.normal);
    change_course(a, before[0], now);
    change_course(b, before[1], now);
    if (other >= 0) look_ahead(simulation, other, now);
}

void resolve_impacts(Simulation *simulation) {
    for (int i = 0; i < simulation->awake_count; i++)
        look_ahead(simulation, simulation->awake[i], 0);
    for (;;) {
        const int index = simulation->earliest[1];
        Body *body = &simulation->bodies[index];
        const Event event = body->event;
        if (event.time > STEP) return;
        if (event.other == NOBODY) {
            drop_anchor(simulation, index, body_at(body, event.time).centre);
        } else if (body_or_ground(simulation, event.other)->changes == event.changes) {
            collide(simulation, body, event.other, event.time);
        }
        look_ahead(simulation, index, event.time);
    }
}
