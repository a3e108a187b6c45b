/* A *trajectory* is where one marble is and how it has turned, as a list of waypoints in time. The
 * physics records trajectories, and a table of tracks is read into them. */
#pragma once

#include "base/quaternion.h"
#include "base/text.h"
#include "base/warnings.h"

#include <stdatomic.h>

/* The height of the plane that marbles rest on. */
#define FLOOR_HEIGHT (-1.0)

/* From one waypoint to the next, a marble moves and turns at a steady rate. */
typedef struct {
    double seconds;
    Float3 centre;
    float radius;
    float rotation[4]; /* a quaternion: x, y, z and w */
    Float3 turn;       /* on the way to the next waypoint: see quaternion_turned() */
} Waypoint;

static inline Ball waypoint_ball(const Waypoint *at) {
    return (Ball){vec3_of(at->centre), at->radius};
}

static inline Quaternion waypoint_rotation(const Waypoint *at) {
    return (Quaternion){{at->rotation[0], at->rotation[1], at->rotation[2]}, at->rotation[3]};
}

Waypoint waypoint_of(double seconds, Ball ball, Quaternion rotation);

typedef struct {
    Waypoint *waypoints; /* in order of time */
    int count, room;
    bool sets_radius;    /* in place of marble.radius */
    bool sets_rotation;  /* in place of marble.rotation, and not on top of it */
    char name[MAX_NAME]; /* as a table calls the marble */
} Trajectory;

/* False if memory runs out. */
bool trajectory_add(Trajectory *trajectory, Waypoint waypoint);

/* The waypoints on either side of a time, and how far it is from the one to the other. */
typedef struct {
    const Waypoint *from, *to;
    double share;
} Leg;

/* Before the first waypoint and after the last, both ends are that waypoint. */
Leg trajectory_leg(const Trajectory *trajectory, double seconds);

/* Before the first waypoint and after the last, the marble stands still at that waypoint. */
Ball trajectory_ball(const Trajectory *trajectory, double seconds);
Quaternion trajectory_rotation(const Trajectory *trajectory, double seconds);

/* The trajectories that one table or one simulation gave. Once made it never changes, so any number
 * of scenes and threads may hold it. */
typedef struct {
    atomic_int holds;
    Warnings warnings;
    double end; /* the last second that is known, which is infinite if all has come to rest */
    int count;
    Trajectory trajectories[];
} Motion;

/* Empty trajectories with one hold on them, or NULL if memory runs out. */
Motion *motion_create(int count);

/* The last release frees the motion. NULL is allowed. */
void motion_release(Motion *motion);

size_t motion_bytes(const Motion *motion);

/* ---- Rolling, for a path that comes without rotations ---- */

bool touches_floor(Ball ball);

/* The turn of a ball that rolls, without slipping, between two places on a level surface. */
Vec3 rolling_turn(Ball from, Ball to);

/* Sets the waypoints' rotations from their places and radii. The marble rolls between waypoints
 * that both touch the floor, and in the air it keeps the spin with which it last touched. */
void trajectory_roll(Trajectory *trajectory);
