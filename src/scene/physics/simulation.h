/* The state of a simulation, and the parts of its step.
 *
 * A step has two phases, since glass does two things that no one method does well:
 *
 *   1. *Impacts* (impacts.c). Bodies fly on exact parabolas, and bounce two at a time at the very
 *      moments when they meet. So nothing tunnels, and a knock travels along a row.
 *   2. *Contacts* (contacts.c). Bodies that meet too slowly to bounce press on each other instead,
 *      and all those forces are found together. So a heap bears its own weight.
 *
 * Neither phase adds energy, unless a guided body pushes. */
#pragma once

#include "scene/physics/physics.h"

#define STEP (1.0 / STEPS_A_SECOND)

/* Bodies are checked for rest once in so many steps. */
enum { STEPS_A_BEAT = STEPS_A_SECOND / 4 };

/* In place of a body's index. The floor and the rim together are the *ground*. */
enum { NOBODY = -1, FLOOR = -2, RIM = -3 };

/* What a body received at one contact in the last step, which is the next step's first guess. */
typedef struct {
    double push;   /* along the normal */
    Vec3 friction; /* across it */
    Vec3 drag;     /* an angular impulse, against rolling and twisting */
} Impulses;

typedef struct {
    int body;
    Impulses impulses; /* kept by only one of the two bodies */
} Neighbour;

/* The next thing that will happen to a body within the step. */
typedef struct {
    double time;      /* since the step began; infinite if nothing will */
    int other;        /* what it hits, or NOBODY if it strays from its anchor */
    unsigned changes; /* the other body's count of them, when this was foreseen */
} Event;

typedef struct {
    /* While impacts are found, these two describe the body's present parabola as of the step's
     * start: an impact rewrites them as if the body had always flown its new course. */
    Vec3 centre, velocity;
    Vec3 spin;
    double radius, per_mass, per_inertia; /* the inverses are 0 for what nothing can push */
    double fall;                          /* the acceleration that gravity gives it */
    Quaternion rotation;
    bool is_guided, is_awake;
    bool is_in_stream; /* see Start.spout */
    bool is_touched;   /* by anything, in this step */

    Ball anchor; /* it stays inside this, and its neighbours are those whose anchors overlap it */
    int bucket, next_in_bucket;
    Neighbour *neighbours;
    int neighbour_count, neighbour_room;

    Event event;
    unsigned changes; /* of its course */
    int impacts;      /* in this step */

    Impulses on_floor, on_rim;
    Vec3 free_velocity, free_spin; /* before contacts changed them */
    Vec3 lift;                     /* the move that would ease its overlaps */

    Vec3 last_centre; /* at the last beat */
    Quaternion last_rotation;
    int island; /* a body that it touches, on the way to the one that stands for them all */
    bool is_restless;
} Body;

typedef struct Contact Contact;

typedef struct {
    const Experiment *experiment;
    Laws laws;
    int steps; /* taken so far */
    int count;
    Body *bodies;
    Body ground;
    int *awake, awake_count; /* sleeping bodies cost nothing. Guided ones never sleep */
    double cell;             /* the side of a cell of the grid of anchors */
    int *buckets, bucket_count;
    int *earliest, leaves; /* a tournament tree over the bodies' events */
    Contact *contacts;
    int contact_count, contact_room;
    bool lacks_memory; /* then the simulation is no longer right */
} Simulation;

/* Starts with every body at rest, except in a stream. Free it even after a failure. */
marbler_status simulation_create(Simulation *simulation, const Experiment *experiment,
                                 marbler_error *error);
void simulation_free(Simulation *simulation);

/* Gives the bodies their starting velocities and spins. */
void simulation_launch(Simulation *simulation);

/* Moves on by STEP, by the end of which the guides have reached `seconds`. */
void simulation_step(Simulation *simulation, double seconds);

/* Whether every body that is not guided is asleep. */
bool simulation_is_at_rest(const Simulation *simulation);

/* ---- What the parts share ---- */

static inline double length_squared(Vec3 a) { return vec3_dot(a, a); }

/* A vector, shortened if it is longer than `most`. */
static inline Vec3 at_most(Vec3 a, double most) {
    return length_squared(a) > most * most ? vec3_scale(a, most / vec3_length(a)) : a;
}

static inline Body *body_or_ground(Simulation *simulation, int index) {
    return index < 0 ? &simulation->ground : &simulation->bodies[index];
}

static inline Vec3 velocity_at(const Body *body, double time) {
    return (Vec3){body->velocity.x, body->velocity.y - body->fall * time, body->velocity.z};
}

static inline Ball body_at(const Body *body, double time) {
    return (Ball){vec3_along(body->centre, velocity_at(body, time / 2), time), body->radius};
}

static inline void wake(Simulation *simulation, int index) {
    if (index < 0 || simulation->bodies[index].is_awake) return;
    simulation->bodies[index].is_awake = true;
    simulation->awake[simulation->awake_count++] = index;
}

/* A body that is about to leave its place wakes its neighbours too, since they may lie on it. */
static inline void disturb(Simulation *simulation, int index) {
    if (index < 0) return;
    const Body *body = &simulation->bodies[index];
    wake(simulation, index);
    for (int i = 0; i < body->neighbour_count; i++) wake(simulation, body->neighbours[i].body);
}

/* How a ball lies to something else. */
typedef struct {
    Vec3 normal; /* towards the ball */
    double gap;
} Separation;

/* `other` is a body's index, FLOOR or RIM. */
Separation separation_at(const Simulation *simulation, Ball ball, int other, double time);

/* The velocity with which the surface of `a` slides over that of `b`. */
static inline Vec3 slip_between(const Body *a, const Body *b, Vec3 velocity, Vec3 normal) {
    const Vec3 spins = vec3_along(vec3_scale(a->spin, a->radius), b->spin, b->radius);
    return vec3_add(vec3_along(velocity, normal, -vec3_dot(velocity, normal)),
                    vec3_cross(normal, spins));
}

/* An impulse across a solid ball's surface moves that surface 1 + 5/2 times as much as it moves the
 * centre, since the moment of inertia is 2/5 m r^2. */
#define SURFACE_RESPONSE 3.5

/* Gives `a` an impulse at its point of contact, and `b` the opposite. */
static inline void exchange(Body *a, Body *b, Vec3 impulse, Vec3 normal) {
    const Vec3 twist = vec3_cross(impulse, normal);
    a->velocity = vec3_along(a->velocity, impulse, a->per_mass);
    b->velocity = vec3_along(b->velocity, impulse, -b->per_mass);
    a->spin = vec3_along(a->spin, twist, a->radius * a->per_inertia);
    b->spin = vec3_along(b->spin, twist, b->radius * b->per_inertia);
}

/* A body may stray this many radii from its anchor's centre. */
#define LEASH 0.3

/* Two bodies are in contact up to this many radii apart, as a step may close such a gap. */
#define CONTACT_MARGIN 0.04

/* neighbours.c. The first returns false if memory runs out. */
bool grid_create(Simulation *simulation);
void drop_anchor(Simulation *simulation, int index, Vec3 centre);

/* impacts.c */
void resolve_impacts(Simulation *simulation);

/* contacts.c. The first leaves the bodies at the step's end. The second calls `join` for each two
 * bodies that were in contact there. */
void resolve_contacts(Simulation *simulation);
void for_each_contact(Simulation *simulation, void (*join)(Simulation *, int, int));
