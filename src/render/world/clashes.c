/* Looks for clashes by testing, frame by frame, each moving marble against every other marble,
 * and the camera against all of them. If that would take too long, it tests every nth frame.
 * The physics keeps its own marbles apart, so only those that could crush them are tested. */
#include "render/world/clashes.h"

#include "render/world/motion.h"
#include "scene/model/timeline.h"

/* Work is counted in tests of one pair of marbles. A check may do MOST_WORK, which takes about a
 * tenth of a second. Finding where a marble or the camera is costs PLACING_WORK. */
#define MOST_WORK 3e7
#define PLACING_WORK 300

/* Rows up to this many seconds apart are taken for a simulator's samples, not for keyframes. */
#define LONGEST_SAMPLE_GAP 0.1001

typedef struct {
    const Resolved *resolved;
    Ball balls[MAX_MARBLES];
    bool moves[MAX_MARBLES];
    int moving;
} Placement;

static void start_placement(Placement *placement, const Resolved *resolved) {
    *placement = (Placement){.resolved = resolved};
    for (int i = 0; i < resolved->count; i++) {
        placement->balls[i] = ball_at(&resolved->marbles[i], 0);
        placement->moves[i] = ball_can_move(&resolved->marbles[i]);
        placement->moving += placement->moves[i];
    }
}

/* The step between the frames that are tested, which keeps a check within MOST_WORK. */
static int stride_for(const Placement *placement, int frames) {
    const double each = (placement->moving + 1.0) * (placement->resolved->count + PLACING_WORK);
    return 1 + (int)fmin(frames * each / MOST_WORK, frames);
}

static bool clash_at(const CompactMarble *a, const CompactMarble *b, double seconds) {
    return balls_clash(ball_at(a, seconds), ball_at(b, seconds));
}

/* A tracked marble that glances off another between two rows is drawn on the chord of its path,
 * which cuts through the other. That is no fault of the table, if the two are apart in both rows.
 */
static bool cuts_a_corner(const Resolved *resolved, int tracked, int passed, double seconds) {
    const CompactMarble *a = &resolved->marbles[tracked], *b = &resolved->marbles[passed];
    if (!a->trajectory || is_simulated(resolved, tracked) || is_simulated(resolved, passed))
        return false;
    const Leg leg = trajectory_leg(a->trajectory, seconds);
    return leg.from != leg.to && leg.to->seconds - leg.from->seconds <= LONGEST_SAMPLE_GAP &&
           !clash_at(a, b, leg.from->seconds) && !clash_at(a, b, leg.to->seconds);
}

/* Tests one marble against the first `others` marbles. */
static marbler_status check_apart(const Placement *placement, int marble, int others,
                                  double seconds, marbler_error *error) {
    const Resolved *resolved = placement->resolved;
    const Ball ball = placement->balls[marble];
    for (int other = 0; other < others; other++) {
        if (other == marble || !balls_clash(ball, placement->balls[other]) ||
            cuts_a_corner(resolved, marble, other, seconds) ||
            cuts_a_corner(resolved, other, marble, seconds))
            continue;
        const Trajectory *trajectory = resolved->marbles[marble].trajectory;
        return BAD_INPUT(error,
                         "%s and %s overlap by %.3g at %.4g s; marbles may sink into each other by "
                         "a tenth of the smaller radius, but no more%s",
                         marble_name(resolved, min_int(marble, other)).chars,
                         marble_name(resolved, max_int(marble, other)).chars,
                         -gap_between(ball, placement->balls[other]), seconds,
                         trajectory && !trajectory->sets_radius
                             ? "; the table has no radius, so check marble.radius"
                             : "");
    }
    return MARBLER_OK;
}

static marbler_status check_camera(const Placement *placement, double seconds,
                                   marbler_error *error) {
    const marbler_scene *scene = placement->resolved->scene;
    const Vec3 camera = rotate(rotation_inverse(to_world_at(scene, seconds)),
                               camera_at(placement->resolved, seconds).position);
    for (int i = 0; i < placement->resolved->count; i++) {
        if (gap_between((Ball){camera, 0}, placement->balls[i]) > 0) continue;
        const Path blame = scene_blame(scene, scene_param(PARAM_camera_position));
        return BAD_INPUT(error, "%.500s: at %.4g s the camera is inside %s; %s", blame.chars,
                         seconds, marble_name(placement->resolved, i).chars,
                         seconds == 0 ? "move one of them"
                         : scene->tracks[PARAM_camera_position]
                             ? "add a keyframe that leads it round"
                             : "move one of them, or change camera.orbit");
    }
    return MARBLER_OK;
}

static marbler_status check_frame(Placement *placement, int frame, bool with_camera,
                                  marbler_error *error) {
    const Resolved *resolved = placement->resolved;
    const double seconds = seconds_at(resolved->scene, frame);
    const int count = resolved->count;
    for (int i = 0; i < count; i++) {
        if (placement->moves[i]) placement->balls[i] = ball_at(&resolved->marbles[i], seconds);
    }
    for (int i = 0; i < count; i++) {
        if (placement->moves[i] && !is_simulated(resolved, i))
            TRY(check_apart(placement, i, count, seconds, error));
    }
    return with_camera ? check_camera(placement, seconds, error) : MARBLER_OK;
}

marbler_status check_keyed_clashes(const Resolved *resolved, marbler_error *error) {
    const marbler_scene *scene = resolved->scene;
    Placement placement;
    start_placement(&placement, resolved);
    for (int i = 1; i < resolved->count && !resolved->simulated; i++)
        TRY(check_apart(&placement, i, i, 0, error));
    if (!scene->tracks[PARAM_camera_position] && !scene->tracks[PARAM_camera_target] &&
        vec3_length(vec3_subtract(scene->world.camera_position, scene->world.camera_target)) == 0)
        return BAD_INPUT(error, "camera.target is where the camera is, so it looks nowhere");

    const bool camera_is_keyed = scene->tracks[PARAM_camera_position];
    const int frames = camera_is_keyed || placement.moving > 0 ? scene_frame_count(scene) : 0;
    for (int frame = 0; frame < frames; frame += stride_for(&placement, frames))
        TRY(check_frame(&placement, frame, camera_is_keyed, error));
    return MARBLER_OK;
}

/* A keyed camera with one marble needs no more tests. check_keyed_clashes() has covered the
 * animation, and after its end a camera that enters the marble is held at the surface. */
marbler_status check_clashes(const Resolved *resolved, const int *frames, int count,
                             marbler_error *error) {
    if (resolved->count == 1 && resolved->scene->tracks[PARAM_camera_position]) return MARBLER_OK;
    Placement placement;
    start_placement(&placement, resolved);
    for (int i = 0; i < count; i += stride_for(&placement, count))
        TRY(check_frame(&placement, frames[i], true, error));
    return MARBLER_OK;
}
