/* Works out the camera and each marble's pose at one time, from keyframes and from speeds such
 * as camera.orbit, marble.spin and volume.speed.
 *
 * Most of the file is for animation.loop, in which every motion must end where it began and keep
 * about its speed. A motion that makes nearly whole turns is rounded to them. Any other is
 * replaced by a closed path of the same length. */
#include "render/world/motion.h"

#include "scene/model/timeline.h"

/* A motion within this share of a whole number of turns is sped up or slowed to make them. */
#define WHOLE_TURN_TOLERANCE 0.1

#define MOST_PITCH radians(8)

/* The height of a swing's ellipse is at most this share of that of a circle of the same length. */
#define FLATNESS 0.6

/* The displacement's precession is slower by this share at the loop's start, and faster half
 * way, so that the seam is never the loop's largest step. */
#define EASING 0.12

/* How far an orbit or a spin has turned: about the vertical, and up or down. Both are in
 * radians. */
typedef struct {
    double yaw, pitch;
} Swing;

static bool is_nearly_whole(double turns) {
    return fabs(turns - round(turns)) <= WHOLE_TURN_TOLERANCE * fabs(turns);
}

/* The swing at `progress`, from 0 to 1, through a loop that should make so many `turns`. If
 * those are not nearly whole, yaw and pitch sway round an ellipse of the same length instead.
 * With semi-axes a and b, that length is about 4 (a^p + b^p)^(1/p), by Roger Maertens's formula.
 * The sway starts at one end of the ellipse, where it is slowest. */
static Swing loop_swing(double turns, double progress, double most_pitch) {
    if (is_nearly_whole(turns)) return (Swing){2 * PI * round(turns) * progress, 0};
    const double p = log(2) / log(PI / 2), length = 2 * PI * fabs(turns),
                 b = fmin(FLATNESS * fabs(turns), most_pitch);
    const double a = pow(pow(length / 4, p) - pow(b, p), 1 / p);
    return (Swing){copysign(a, turns) * (1 - cos(2 * PI * progress)), b * sin(2 * PI * progress)};
}

/* How far the camera's sway may pitch. A camera above the floor dips at most half way to it. */
static double most_camera_pitch(const marbler_scene *scene) {
    const Vec3 camera = scene->world.camera_position, target = scene->world.camera_target;
    if (!scene->world.floor || camera.y <= -1) return MOST_PITCH;
    const double distance = vec3_length(vec3_subtract(camera, target)) + 1e-300;
    return fmin(MOST_PITCH, (asin(clamp((camera.y - target.y) / distance, -1, 1)) +
                             asin(clamp((target.y + 1) / distance, -1, 1))) /
                                2);
}

/* `gone` is the degrees turned so far, and `whole` those of a whole loop, or 0 without one. */
static Swing swing_of(double gone, double whole, double most_pitch) {
    return fabs(whole) < 1e-6 ? (Swing){radians(gone), 0}
                              : loop_swing(whole / 360, gone / whole, most_pitch);
}

static Swing orbit_at(const marbler_scene *scene, double seconds) {
    const double loop = loop_seconds(scene);
    return swing_of(scene_travel(scene, PARAM_camera_orbit, seconds),
                    loop > 0 ? scene_travel(scene, PARAM_camera_orbit, loop) : 0,
                    most_camera_pitch(scene));
}

/* A trajectory has all of its marble's turning in it. */
static Swing spin_at(const CompactMarble *marble, double seconds) {
    if (marble->trajectory) return (Swing){0, 0};
    const double loop = loop_seconds(marble->scene);
    return swing_of(marble_travel(marble, PARAM_spin, seconds),
                    loop > 0 ? marble_travel(marble, PARAM_spin, loop) : 0, MOST_PITCH);
}

/* A rotation by the angle `lean`, about an axis in the xy plane at the azimuth `side`. As `side`
 * goes round, this precesses like a coin that settles. It comes back exactly after one lap, and
 * all the way it turns at 2 sin(lean / 2) times the rate of `side`. */
static Rotation leaning(double lean, double side) {
    return rotation_after(rotation_about_z(side),
                          rotation_after(rotation_about_x(lean), rotation_about_z(-side)));
}

/* The precession about the z axis of `view`, after `side` has gone from `start` to `start +
 * gone`. It is no rotation when `gone` is 0. */
static Rotation precession(Rotation view, double lean, double start, double gone) {
    const Rotation since =
        rotation_after(rotation_inverse(leaning(lean, start)), leaning(lean, start + gone));
    return rotation_after(view, rotation_after(since, rotation_inverse(view)));
}

/* How far the displacement map has scrolled. In a loop of less than whole turns, the map stays
 * where it is and precesses instead, at the speed at which it would have scrolled. `view` is the
 * camera's axes at frame 0, in the marble's. */
static Scroll scroll_at(const CompactMarble *marble, double phase, Rotation view, double seconds) {
    const double loop = loop_seconds(marble->scene),
                 gone = marble_travel(marble, PARAM_volume_speed, seconds);
    const double whole = loop > 0 ? marble_travel(marble, PARAM_volume_speed, loop) : 0;
    if (fabs(whole) < 1e-9) return (Scroll){.turns = (float)fract(phase + gone)};
    if (is_nearly_whole(whole))
        return (Scroll){.turns = (float)fract(phase + gone * round(whole) / whole)};
    const double laps = ceil(fabs(whole) / 1.5), lean = 2 * asin(whole / laps / 2),
                 round_the_loop = 2 * PI * gone / whole;
    const double side = laps * (round_the_loop - EASING * sin(round_the_loop));
    /* The map is read twice. The two precessions are a quarter of a lap apart, so that their
     * combined speed is steady. */
    return (Scroll){(float)fract(phase), true, precession(view, lean, 0, side),
                    precession(view, lean, PI / 2, side)};
}

/* How far the marble's contents have moved. Smoke drifts through its noise along a line or, in a
 * loop, round a circle of the same length. */
static Progress progress_at(const CompactMarble *marble, double phase, Rotation view,
                            double seconds) {
    const double loop = loop_seconds(marble->scene),
                 gone = marble_travel(marble, PARAM_volume_speed, seconds),
                 whole = loop > 0 ? marble_travel(marble, PARAM_volume_speed, loop) : 0;
    Progress progress = {scroll_at(marble, phase, view, seconds),
                         {phase + gone, 0},
                         phase + gone,
                         seconds,
                         loop,
                         marble_travel(marble, PARAM_flakes_fall, seconds),
                         loop > 0 ? marble_travel(marble, PARAM_flakes_fall, loop) : 0};
    if (fabs(whole) < 1e-9) return progress;
    const double radius = whole / (2 * PI);
    progress.drift[0] = phase + radius * sin(gone / radius);
    progress.drift[1] = radius * (1 - cos(gone / radius));
    progress.turn = phase + loop_swing(whole, gone / whole, 0).yaw / (2 * PI);
    return progress;
}

Rotation to_world_at(const marbler_scene *scene, double seconds) {
    return rotation_about_y(-radians(scene_value_at(scene, PARAM_environment_rotation, seconds).x));
}

/* The camera after it has orbited its target. Its axes are turned and its position follows from
 * them, so that a camera straight above the target orbits too. A camera that is at its target
 * looks along -Z. */
static Camera camera_round(Vec3 target, Vec3 position, Swing orbit) {
    const Vec3 way = vec3_subtract(position, target);
    const double distance = vec3_length(way);
    const Rotation axes =
        rotation_after(rotation_about_y(orbit.yaw),
                       rotation_after(distance > 0 ? rotation_towards(way) : NO_ROTATION,
                                      rotation_about_x(-orbit.pitch)));
    return (Camera){vec3_along(target, axes.z, distance), axes};
}

Camera camera_at(const Resolved *resolved, double seconds) {
    const marbler_scene *scene = resolved->scene;
    const Rotation to_world = to_world_at(scene, seconds);
    const Vec3 target = scene_value_at(scene, PARAM_camera_target, seconds);
    Camera own = camera_round(target, scene_value_at(scene, PARAM_camera_position, seconds),
                              orbit_at(scene, seconds));
    if (resolved->followed)
        own.position = vec3_add(vec3_subtract(own.position, target),
                                followed_centre(resolved->followed, seconds));
    return (Camera){rotate(to_world, own.position), rotation_after(to_world, own.axes)};
}

Ball ball_in_world(const CompactMarble *marble, double seconds) {
    const Ball ball = ball_at(marble, seconds);
    return (Ball){rotate(to_world_at(marble->scene, seconds), ball.centre), ball.radius};
}

/* What turns a marble after its tilt, its turn and its spin. */
static Quaternion carried_at(const CompactMarble *marble, double seconds) {
    const Trajectory *trajectory = marble->trajectory;
    const Quaternion moved =
        trajectory ? trajectory_rotation(trajectory, seconds) : rolled_at(marble, seconds);
    if (trajectory && trajectory->sets_rotation) return moved;
    return quaternion_after(moved,
                            quaternion_unpack(marble_value_at(marble, PARAM_rotation, seconds)));
}

/* The spin is about the tilted axis. */
Quaternion rotation_at(const CompactMarble *marble, double seconds) {
    const Swing spin = spin_at(marble, seconds);
    const Rotation tilt =
        rotation_about_z(-radians(marble_value_at(marble, PARAM_tilt, seconds).x));
    return quaternion_after(
        carried_at(marble, seconds),
        quaternion_after(quaternion_about(tilt.x, spin.pitch), quaternion_about(tilt.y, spin.yaw)));
}

/* The rotation from the scene's axes to the marble's. The tilt and the turn are in degrees. */
static Rotation to_marble(double tilt, double turn, bool is_mirrored, Swing spin,
                          Quaternion carried) {
    const Rotation marble = rotation_after(
        rotation_after(rotation_about_z(-radians(tilt)), rotation_about_x(spin.pitch)),
        rotation_about_y(radians(turn) + spin.yaw));
    const Rotation mirror = {{1, 0, 0}, {0, 1, 0}, {0, 0, is_mirrored ? -1 : 1}};
    return rotation_after(mirror, rotation_inverse(rotation_after(rotation_of(carried), marble)));
}

Pose pose_at(const CompactMarble *marble, const MarbleParams *now, double seconds) {
    const marbler_scene *scene = marble->scene;
    const Swing still = {0, 0};
    const double *first_tilt = marble_field(marble, PARAM_tilt),
                 *first_turn = marble_field(marble, PARAM_turn);
    const Rotation first_view = rotation_after(
        to_marble(*first_tilt, *first_turn, now->mirror, still,
                  quaternion_unpack(marble_value_at(marble, PARAM_rotation, 0))),
        camera_round(scene->world.camera_target, scene->world.camera_position, still).axes);
    const Rotation turned = to_marble(now->tilt, now->turn, now->mirror, spin_at(marble, seconds),
                                      carried_at(marble, seconds));
    return (Pose){ball_in_world(marble, seconds),
                  rotation_after(turned, rotation_inverse(to_world_at(scene, seconds))),
                  progress_at(marble, now->volume_phase, first_view, seconds)};
}
