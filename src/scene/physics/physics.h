/* The mechanics of solid balls of one density on a floor. It knows nothing of scenes or pictures.
 *
 * Collisions amplify the least difference in rounding, so this folder uses only + - * / and sqrt,
 * which every CPU rounds alike, on one thread and in a fixed order. */
#pragma once

#include "scene/time/trajectory.h"

#include <marbler/marbler.h>

enum { STEPS_A_SECOND = 480 };

/* No ball goes faster than this many of its own radii a second. */
#define MOST_RADII_A_SECOND 20000.0

/* A step is too long for a heap whose gravity is more than this many radii a second squared. */
#define MOST_GRAVITY_IN_RADII 10000.0

/* How long balls are given to come to rest before second 0, if that is asked for. */
enum { MOST_SETTLING_SECONDS = 20 };

typedef struct {
    double gravity;
    double bounce;        /* the coefficient of restitution between two balls */
    double ground_bounce; /* the same against the floor and the rim */
    double friction;      /* Coulomb's coefficient */
    double drag;          /* the coefficient of rolling resistance */
    double rim;           /* the radius of a thin wall round the origin, or 0 for none */
    double rim_height;
} Laws;

/* One ball at second 0. */
typedef struct {
    Ball ball;
    Vec3 velocity;
    Vec3 spin;      /* in radians a second */
    double spout;   /* a poured ball has no weight until it sinks to this height or is touched */
    bool is_poured; /* then its velocity is that of the stream, and counts while balls settle too */
    bool is_guided; /* it goes where the guide says, and nothing can push it */
} Start;

typedef Ball GuideFn(const void *guide, int ball, double seconds);

/* All that a simulation depends on. */
typedef struct {
    Laws laws;
    const Start *starts;
    int count;
    GuideFn *guided_ball;
    const void *guide;
    bool settles;   /* the balls come to rest first, and only then get their velocities */
    double seconds; /* to simulate at least. A longer run begins with the very same motion */
} Experiment;

/* The distance from a ball to the rim, which is negative if they overlap. */
double gap_to_rim(const Laws *laws, Ball ball);

/* Is asked now and then whether to go on, and told how large the motion has grown. */
typedef struct {
    marbler_cost_fn *goes_on; /* NULL never stops */
    void *user;
} Patience;

/* Simulates, and records a trajectory for each ball that is not guided. Release the motion even
 * after a failure. */
marbler_status record_motion(Motion **motion, const Experiment *experiment, Patience patience,
                             marbler_error *error);
