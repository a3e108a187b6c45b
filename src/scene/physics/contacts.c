/* The second phase of a step: the steady forces between bodies that lie on each other or on the
 * ground. They are found by projected Gauss-Seidel, starting from those of the last step (Catto,
 * "Iterative Dynamics with Temporal Coherence").
 *
 * The bodies first fly freely to the step's end. A steady force that changes a velocity by dv over
 * the step then moves its body by dv STEP / 2. */
#include "scene/physics/simulation.h"

#include <stdlib.h>

enum { MOST_SWEEPS = 8, MOST_LIFT_SWEEPS = 24 };

/* Contacts that are next to each other in the list share a body, so each would wait for the one
 * before. A sweep goes in strides of this many, which lets the CPU work on several at once. */
enum { INTERLEAVE = 5 };

/* The sweeps end once none changes a speed by this share of what gravity adds in a step. */
#define CONVERGED 0.003

/* Overlaps of up to this many radii are left alone, which keeps resting bodies in contact. Of the
 * rest, a sweep undoes this share, and the sweeps go on while any is deeper than DEEP radii. */
#define SLOP 0.002
#define LIFT_RATE 0.6
#define DEEP 0.02

struct Contact {
    Body *a, *b;
    Impulses *kept; /* where they last from step to step */
    Impulses impulses;
    Separation apart;
    double least_speed;    /* of separation; negative while a gap is left to close */
    double mass, inertia;  /* the reduced ones of the pair */
    double rolling_radius; /* likewise */
};

static Vec3 relative_velocity(const Contact *contact) {
    return vec3_subtract(contact->a->velocity, contact->b->velocity);
}

static void add_contact(Simulation *simulation, Body *a, int other, Impulses *kept) {
    Body *b = body_or_ground(simulation, other);
    const Separation apart = separation_at(simulation, body_at(a, STEP), other, STEP);
    const double radius = other < 0 ? a->radius : a->radius * b->radius / (a->radius + b->radius);
    if (apart.gap > CONTACT_MARGIN * radius) {
        *kept = (Impulses){0};
        return;
    }
    if (simulation->contact_count == simulation->contact_room) {
        const int room = 2 * simulation->contact_room + 16;
        Contact *more = realloc(simulation->contacts, (size_t)room * sizeof *more);
        simulation->lacks_memory |= !more;
        if (!more) return;
        simulation->contacts = more;
        simulation->contact_room = room;
    }
    const double speed =
        vec3_dot(vec3_subtract(velocity_at(a, STEP), velocity_at(b, STEP)), apart.normal);
    simulation->contacts[simulation->contact_count++] =
        (Contact){a,
                  b,
                  kept,
                  *kept,
                  apart,
                  lesser(speed - 2 * apart.gap / STEP, 0),
                  1 / (a->per_mass + b->per_mass),
                  1 / (a->per_inertia + b->per_inertia),
                  radius};
}

static bool are_close(const Body *a, const Body *b) {
    const Vec3 off = vec3_subtract(body_at(a, STEP).centre, body_at(b, STEP).centre);
    return length_squared(off) <
           square(a->radius + b->radius + CONTACT_MARGIN * lesser(a->radius, b->radius));
}

/* A sleeper that is touched wakes, and joins the end of the list, so a whole heap wakes at once. A
 * contact belongs to its body of lower index, unless that is guided. */
static void find_contacts(Simulation *simulation) {
    simulation->contact_count = 0;
    for (int k = 0; k < simulation->awake_count; k++) {
        const int index = simulation->awake[k];
        Body *body = &simulation->bodies[index];
        if (body->is_guided) continue;
        for (int i = 0; i < body->neighbour_count; i++) {
            Neighbour *neighbour = &body->neighbours[i];
            const Body *other = &simulation->bodies[neighbour->body];
            const bool is_own = index < neighbour->body || other->is_guided;
            if (!is_own && other->is_awake) continue;
            if (!are_close(body, other)) {
                neighbour->impulses = (Impulses){0};
                continue;
            }
            wake(simulation, neighbour->body);
            if (is_own) add_contact(simulation, body, neighbour->body, &neighbour->impulses);
        }
        add_contact(simulation, body, FLOOR, &body->on_floor);
        if (simulation->laws.rim > 0) add_contact(simulation, body, RIM, &body->on_rim);
    }
}

static void exchange_spin(const Contact *contact, Vec3 impulse) {
    contact->a->spin = vec3_along(contact->a->spin, impulse, contact->a->per_inertia);
    contact->b->spin = vec3_along(contact->b->spin, impulse, -contact->b->per_inertia);
}

/* The normal has turned a little since the last step, so the friction is laid across it again. */
static void warm_start(Contact *contact) {
    Impulses *own = &contact->impulses;
    const Vec3 normal = contact->apart.normal;
    own->friction = vec3_along(own->friction, normal, -vec3_dot(own->friction, normal));
    exchange(contact->a, contact->b, vec3_along(own->friction, normal, own->push), normal);
    exchange_spin(contact, own->drag);
}

/* Makes one contact right, given all the others. Returns the square of the change in speed. */
static double relax(Contact *contact, const Laws *laws) {
    Body *a = contact->a, *b = contact->b;
    const Vec3 normal = contact->apart.normal, velocity = relative_velocity(contact);
    const Impulses before = contact->impulses;
    Impulses *own = &contact->impulses;
    own->push = greater(
        before.push + contact->mass * (contact->least_speed - vec3_dot(velocity, normal)), 0);
    if (own->push == 0 && before.push == 0) return 0;

    own->friction = at_most(vec3_along(before.friction, slip_between(a, b, velocity, normal),
                                       -contact->mass * (1 / SURFACE_RESPONSE)),
                            laws->friction * own->push);
    const Vec3 change =
        vec3_along(vec3_subtract(own->friction, before.friction), normal, own->push - before.push);
    exchange(a, b, change, normal);

    own->drag = at_most(vec3_along(before.drag, vec3_subtract(a->spin, b->spin), -contact->inertia),
                        laws->drag * contact->rolling_radius * own->push);
    exchange_spin(contact, vec3_subtract(own->drag, before.drag));
    return length_squared(change) * square(a->per_mass + b->per_mass);
}

static void solve(Simulation *simulation) {
    Contact *contacts = simulation->contacts;
    const double enough = square(CONVERGED * simulation->laws.gravity * STEP);
    for (int i = 0; i < simulation->contact_count; i++) warm_start(&contacts[i]);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        double most = 0;
        for (int first = 0; first < INTERLEAVE; first++) {
            for (int i = first; i < simulation->contact_count; i += INTERLEAVE)
                most = greater(most, relax(&contacts[i], &simulation->laws));
        }
        if (most <= enough) break;
    }
}

static Vec3 change_of_velocity(const Body *body) {
    return vec3_subtract(body->velocity, body->free_velocity);
}

/* Finds the moves that would ease overlaps. They change no velocity, so they cannot make a heap
 * jump. */
static void find_lifts(Simulation *simulation) {
    bool are_deep = true;
    for (int sweep = 0; sweep < MOST_LIFT_SWEEPS && are_deep; sweep++) {
        are_deep = false;
        for (int i = 0; i < simulation->contact_count; i++) {
            const Contact *contact = &simulation->contacts[i];
            Body *a = contact->a, *b = contact->b;
            const Vec3 normal = contact->apart.normal,
                       moved = vec3_along(
                           vec3_subtract(a->lift, b->lift),
                           vec3_subtract(change_of_velocity(a), change_of_velocity(b)), STEP / 2);
            const double depth =
                -contact->apart.gap - vec3_dot(moved, normal) - SLOP * contact->rolling_radius;
            if (depth <= 0) continue;
            are_deep |= depth > DEEP * contact->rolling_radius;
            a->lift = vec3_along(a->lift, normal, LIFT_RATE * depth * contact->mass * a->per_mass);
            b->lift = vec3_along(b->lift, normal, -LIFT_RATE * depth * contact->mass * b->per_mass);
        }
    }
}

/* How much of the contacts' impulses, and of the lifts, to apply. */
typedef struct {
    double impulses, lifts;
} Shares;

/* The true forces would add no energy, but ones that have not quite converged can. A share s of
 * them adds s (linear + s quadratic), so this takes the largest share that adds nothing. Lifts are
 * then paid for out of what has been lost. */
static Shares affordable_shares(const Simulation *simulation) {
    double linear = 0, quadratic = 0, lifting = 0;
    for (int i = 0; i < simulation->awake_count; i++) {
        const Body *body = &simulation->bodies[simulation->awake[i]];
        if (body->is_guided) continue;
        const Vec3 velocity = change_of_velocity(body),
                   spin = vec3_subtract(body->spin, body->free_spin);
        const double mass = 1 / body->per_mass, inertia = 1 / body->per_inertia,
                     weight = mass * simulation->laws.gravity;
        linear += mass * vec3_dot(body->free_velocity, velocity) +
                  inertia * vec3_dot(body->free_spin, spin) + weight * velocity.y * (STEP / 2);
        quadratic += (mass * length_squared(velocity) + inertia * length_squared(spin)) / 2;
        lifting += weight * body->lift.y;
    }
    const double lost = -linear - quadratic;
    if (lost < 0) return (Shares){linear < 0 ? -linear / quadratic : 0, lifting <= 0};
    return (Shares){1, lifting > lost ? lost / lifting : 1};
}

/* A guided body does work on what it pushes. */
static bool is_stirred(const Simulation *simulation) {
    for (int i = 0; i < simulation->contact_count; i++) {
        const Body *other = simulation->contacts[i].b;
        if (other->is_guided && length_squared(other->velocity) > 0) return true;
    }
    return false;
}

void resolve_contacts(Simulation *simulation) {
    find_contacts(simulation);
    for (int i = 0; i < simulation->awake_count; i++) {
        Body *body = &simulation->bodies[simulation->awake[i]];
        body->centre = body_at(body, STEP).centre;
        body->free_velocity = body->velocity = velocity_at(body, STEP);
        body->free_spin = body->spin;
        body->lift = (Vec3){0, 0, 0};
    }
    solve(simulation);
    find_lifts(simulation);

    const Shares shares = is_stirred(simulation) ? (Shares){1, 1} : affordable_shares(simulation);
    for (int i = 0; i < simulation->awake_count; i++) {
        Body *body = &simulation->bodies[simulation->awake[i]];
        const Vec3 change = vec3_scale(change_of_velocity(body), shares.impulses);
        body->centre =
            vec3_along(vec3_along(body->centre, change, STEP / 2), body->lift, shares.lifts);
        body->velocity = vec3_add(body->free_velocity, change);
        body->spin = vec3_along(body->free_spin, vec3_subtract(body->spin, body->free_spin),
                                shares.impulses);
    }
    for (int i = 0; i < simulation->contact_count; i++) {
        Contact *contact = &simulation->contacts[i];
        *contact->kept = contact->impulses;
        if (contact->impulses.push > 0) contact->a->is_touched = contact->b->is_touched = true;
    }
}

void for_each_contact(Simulation *simulation, void (*join)(Simulation *, int, int)) {
    for (int i = 0; i < simulation->contact_count; i++) {
        const Contact *contact = &simulation->contacts[i];
        if (contact->b != &simulation->ground)
            join(simulation, (int)(contact->a - simulation->bodies),
                 (int)(contact->b - simulation->bodies));
    }
}
