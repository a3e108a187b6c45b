/* A table of tracks that is read gives every marble a finite place and a unit rotation. */
#include "fuzz.h"

#include "scene/tables/csv_motion.h"

FUZZ_TEXT(text) {
    const TracksFormat format = {"t.csv", true, 2, .usual_fps = 30, .most_marbles = 5};
    Motion *motion = NULL;
    marbler_error error;
    const bool is_read = motion_from_csv(&motion, text, &format, &error) == MARBLER_OK;
    for (int i = 0; is_read && i < motion->count; i++) {
        const Trajectory *trajectory = &motion->trajectories[i];
        const Ball ball = trajectory_ball(trajectory, 0.5);
        const Quaternion rotation = trajectory_rotation(trajectory, 0.5);
        REQUIRE(isfinite(vec3_length(ball.centre)));
        REQUIRE(!trajectory->sets_radius || ball.radius > 0);
        REQUIRE(!trajectory->sets_rotation || fabs(quaternion_dot(rotation, rotation) - 1) < 1e-6);
    }
    motion_release(motion);
}
