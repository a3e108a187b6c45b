/* Runs a simulation, and keeps only the waypoints that are needed to draw it. A ball that rolls
 * steadily needs few, and one at rest needs none. */
#include "base/error.h"
#include "scene/physics/simulation.h"

#include <stdlib.h>

/* Between waypoints, no point of a ball is further than this many radii from where it was
 * simulated. */
#define TOLERANCE 0.004

enum { MOST_WAYPOINTS = 6000000 };

/* The stretch of one ball's path since its last waypoint. */
typedef struct {
    int start, end;      /* in steps since second 0 */
    Vec3 centre;         /* at the end */
    Quaternion rotation; /* at the end */
    Vec3 first_move, first_turn;
    double unevenness; /* the most that any step has differed from the first, in radii */
    Vec3 turn;         /* of all the steps */
} Stretch;

typedef struct {
    Simulation simulation;
    Motion *motion;
    Stretch *stretches;
    Patience patience;
    int waypoints;
} Recording;

static void end_stretch(Recording *recording, int index) {
    Stretch *stretch = &recording->stretches[index];
    Trajectory *trajectory = &recording->motion->trajectories[index];
    if (trajectory->count > 0) {
        if (stretch->end == stretch->start) return;
        trajectory->waypoints[trajectory->count - 1].turn = float3_of(stretch->turn);
    }
    const Ball ball = {stretch->centre, recording->simulation.bodies[index].radius};
    recording->simulation.lacks_memory |= !trajectory_add(
        trajectory, waypoint_of((double)stretch->end / STEPS_A_SECOND, ball, stretch->rotation));
    recording->waypoints++;
    *stretch =
        (Stretch){stretch->end, stretch->end, stretch->centre, .rotation = stretch->rotation};
}

/* A path of n steps, which differ by up to u, strays at most n u / 4 from a steady one. */
static void record_step(Recording *recording, int index, int step) {
    const Body *body = &recording->simulation.bodies[index];
    Stretch *stretch = &recording->stretches[index];
    if (stretch->end < step - 1) { /* it has slept since */
        stretch->end = step - 1;
        end_stretch(recording, index);
    }
    const Vec3 move = vec3_subtract(body->centre, stretch->centre),
               turn = vec3_scale(body->spin, STEP);
    stretch->unevenness = greater(
        stretch->unevenness, vec3_length(vec3_subtract(move, stretch->first_move)) / body->radius +
                                 vec3_length(vec3_subtract(turn, stretch->first_turn)));
    if ((step - stretch->start) * stretch->unevenness > 4 * TOLERANCE)
        end_stretch(recording, index);
    if (stretch->start == stretch->end) {
        stretch->first_move = move;
        stretch->first_turn = turn;
        stretch->unevenness = 0;
    }
    stretch->end = step;
    stretch->centre = body->centre;
    stretch->rotation = body->rotation;
    stretch->turn = vec3_add(stretch->turn, turn);
}

static marbler_status check_progress(const Recording *recording, marbler_error *error) {
    const Patience *patience = &recording->patience;
    if (recording->simulation.lacks_memory) return NO_MEMORY(error);
    if (recording->waypoints > MOST_WAYPOINTS)
        return BAD_INPUT(error,
                         "so many marbles bounce for so long that their motion is past the limit "
                         "of %zu MiB; lower physics.bounce, or shorten animation.duration",
                         MOST_WAYPOINTS * sizeof(Waypoint) >> 20);
    return !patience->goes_on || patience->goes_on((size_t)recording->waypoints * sizeof(Waypoint),
                                                   patience->user)
               ? MARBLER_OK
               : FAIL(MARBLER_CANCELLED, error, "stopped while marbles were simulated");
}

static marbler_status settle(Recording *recording, marbler_error *error) {
    Simulation *simulation = &recording->simulation;
    while (!simulation_is_at_rest(simulation)) {
        if (simulation->steps == MOST_SETTLING_SECONDS * STEPS_A_SECOND) {
            warnings_add(&recording->motion->warnings,
                         "physics.settle: marbles still move after %d s; raise physics.drag or "
                         "physics.friction, or lower physics.bounce",
                         MOST_SETTLING_SECONDS);
            break;
        }
        simulation_step(simulation, 0);
        TRY(check_progress(recording, error));
    }
    return MARBLER_OK;
}

/* Every stretch ends with its beat, and so does the run. That is why the run's length changes no
 * waypoint. Bodies fall asleep only at a beat's end, after which they have left the list of those
 * awake, so that step looks at all of them. */
static void record_beat_end(Recording *recording, int step) {
    for (int i = 0; i < recording->simulation.count; i++) {
        const Body *body = &recording->simulation.bodies[i];
        if (body->is_guided || (!body->is_awake && recording->stretches[i].end < step - 1))
            continue;
        record_step(recording, i, step);
        end_stretch(recording, i);
    }
}

static marbler_status record(Recording *recording, marbler_error *error) {
    Simulation *simulation = &recording->simulation;
    if (simulation->experiment->settles) TRY(settle(recording, error));
    simulation_launch(simulation);
    bool has_guides = false;
    for (int i = 0; i < simulation->count; i++) {
        const Body *body = &simulation->bodies[i];
        recording->stretches[i] = (Stretch){.centre = body->centre, .rotation = body->rotation};
        has_guides |= body->is_guided;
        if (!body->is_guided) end_stretch(recording, i);
    }

    const int steps =
        STEPS_A_BEAT * (int)ceil(simulation->experiment->seconds * STEPS_A_SECOND / STEPS_A_BEAT);
    for (int step = 1; step <= steps && (has_guides || simulation->awake_count > 0); step++) {
        simulation_step(simulation, (double)step / STEPS_A_SECOND);
        if (step % STEPS_A_BEAT == 0) {
            record_beat_end(recording, step);
        } else {
            for (int i = 0; i < simulation->awake_count; i++) {
                const int index = simulation->awake[i];
                if (!simulation->bodies[index].is_guided) record_step(recording, index, step);
            }
        }
        TRY(check_progress(recording, error));
    }
    recording->motion->end =
        simulation->awake_count > 0 ? (double)steps / STEPS_A_SECOND : INFINITY;
    return check_progress(recording, error);
}

marbler_status record_motion(Motion **motion, const Experiment *experiment, Patience patience,
                             marbler_error *error) {
    Recording recording = {.motion = *motion = motion_create(experiment->count),
                           .stretches = calloc((size_t)experiment->count, sizeof(Stretch)),
                           .patience = patience};
    marbler_status status = recording.motion && recording.stretches
                                ? simulation_create(&recording.simulation, experiment, error)
                                : NO_MEMORY(error);
    if (status == MARBLER_OK) status = record(&recording, error);
    simulation_free(&recording.simulation);
    free(recording.stretches);
    return status;
}
