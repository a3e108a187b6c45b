#include "render/clashes.h"

#include "render/motion.h"
#include "scene/model/marble_list.h"
#include "scene/model/timeline.h"

#include <stdio.h>

/* Marbles that were meant to touch may overlap by this share of their radii, as places are typed
 * with few digits. */
#define TOUCHING 1e-3

/* In pairs of marbles: about a tenth of a second's work, and what it takes to place a marble or the
 * camera. */
#define MOST_WORK 3e7
#define PLACING_WORK 300

typedef struct {
    const Resolved *resolved;
    Ball balls[MAX_MARBLES];
    bool moves[MAX_MARBLES];
    int moving;
} Survey;

typedef struct {
    char chars[MAX_NAME];
} Name;

static Name name_of(const Resolved *resolved, int marble) {
    const int listed = resolved->scene->world.marbles;
    Name name = {"the marble"};
    if (marble < listed) snprintf(name.chars, MAX_NAME, "marbles.%d", marble);
    if (marble >= listed && scene_has_many(resolved->scene))
        snprintf(name.chars, MAX_NAME, "scattered marble %d", marble - listed);
    return name;
}

static void start_survey(Survey *survey, const Resolved *resolved) {
    survey->resolved = resolved;
    survey->moving = 0;
    for (int i = 0; i < resolved->count; i++) {
        survey->balls[i] = ball_at(resolved->marbles[i], 0);
        survey->moves[i] = ball_is_keyed(resolved->marbles[i]);
        survey->moving += survey->moves[i];
    }
}

static int stride_for(const Survey *survey, int frames) {
    const double each = (survey->moving + 1.0) * (survey->resolved->count + PLACING_WORK);
    return 1 + (int)fmin(frames * each / MOST_WORK, frames);
}

static marbler_status check_apart(const Survey *survey, int marble, int others, double seconds,
                                  marbler_error *error) {
    const Ball ball = survey->balls[marble];
    for (int other = 0; other < others; other++) {
        const double gap = gap_between(ball, survey->balls[other]);
        if (other == marble || gap >= -TOUCHING * (ball.radius + survey->balls[other].radius))
            continue;
        return BAD_INPUT(error,
                         "%s and %s overlap by %.3g at %.4g s; marbles may touch, but no more",
                         name_of(survey->resolved, min_int(marble, other)).chars,
                         name_of(survey->resolved, max_int(marble, other)).chars, -gap, seconds);
    }
    return MARBLER_OK;
}

static marbler_status check_camera(const Survey *survey, double seconds, marbler_error *error) {
    const marbler_scene *scene = survey->resolved->scene;
    const Vec3 camera =
        rotate(rotation_inverse(to_world_at(scene, seconds)), camera_at(scene, seconds).position);
    for (int i = 0; i < survey->resolved->count; i++) {
        if (gap_between((Ball){camera, 0}, survey->balls[i]) > 0) continue;
        const Path blame = scene_blame(scene, scene_param(PARAM_camera_position));
        return BAD_INPUT(error, "%.500s: at %.4g s the camera is inside %s; %s", blame.chars,
                         seconds, name_of(survey->resolved, i).chars,
                         seconds == 0 ? "move one of them"
                         : scene->tracks[PARAM_camera_position]
                             ? "add a keyframe that leads it round"
                             : "move one of them, or change camera.orbit");
    }
    return MARBLER_OK;
}

static marbler_status check_frame(Survey *survey, int frame, bool with_camera,
                                  marbler_error *error) {
    const Resolved *resolved = survey->resolved;
    const double seconds = seconds_at(resolved->scene, frame);
    for (int i = 0; i < resolved->count; i++) {
        if (survey->moves[i]) survey->balls[i] = ball_at(resolved->marbles[i], seconds);
    }
    for (int i = 0; i < resolved->count; i++) {
        if (survey->moves[i]) TRY(check_apart(survey, i, resolved->count, seconds, error));
    }
    return with_camera ? check_camera(survey, seconds, error) : MARBLER_OK;
}

marbler_status check_keyed_clashes(const Resolved *resolved, marbler_error *error) {
    const marbler_scene *scene = resolved->scene;
    Survey survey;
    start_survey(&survey, resolved);
    for (int i = 1; i < resolved->count; i++) TRY(check_apart(&survey, i, i, 0, error));
    if (!scene->tracks[PARAM_camera_position] && !scene->tracks[PARAM_camera_target] &&
        vec3_length(vec3_subtract(scene->world.camera_position, scene->world.camera_target)) == 0)
        return BAD_INPUT(error, "camera.target is where the camera is, so it looks nowhere");

    const bool camera_is_keyed = scene->tracks[PARAM_camera_position];
    const int frames = camera_is_keyed || survey.moving > 0 ? scene_frame_count(scene) : 0;
    for (int frame = 0; frame < frames; frame += stride_for(&survey, frames))
        TRY(check_frame(&survey, frame, camera_is_keyed, error));
    return MARBLER_OK;
}

/* Past the animation's end, a keyed camera that enters its one marble is held at the surface. */
marbler_status check_clashes(const Resolved *resolved, const int *frames, int count,
                             marbler_error *error) {
    if (resolved->count == 1 && resolved->scene->tracks[PARAM_camera_position]) return MARBLER_OK;
    Survey survey;
    start_survey(&survey, resolved);
    for (int i = 0; i < count; i += stride_for(&survey, count))
        TRY(check_frame(&survey, frames[i], true, error));
    return MARBLER_OK;
}
